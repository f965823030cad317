"""Keeps finished trials in a database, through Optuna's storage.

A database may hold many studies. Each has a subject, which is everything that its times depend on.
A finished trial is written in one transaction, so a kill at any moment leaves the study intact.
"""

import contextlib
import hashlib
import json
import os
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from dataclasses import asdict, fields, replace
from pathlib import Path
from typing import Any

import optuna
from optuna.distributions import CategoricalDistribution
from optuna.exceptions import OptunaError
from optuna.storages import RDBStorage
from optuna.trial import TrialState
from sqlalchemy.engine import make_url
from sqlalchemy.exc import NoSuchModuleError, SQLAlchemyError

from ...support.errors import InputError, MachineError, printable, suggestion
from ...support.files import check_output
from .records import OK, Failure, Trial
from .space import Params

STUDY_FORMAT = 1
_PREFIX = "transform-interp-"
_STORAGE_ERRORS = (SQLAlchemyError, OptunaError, sqlite3.Error, OSError, RuntimeError)

Subject = dict[str, Any]


def name_of(subject: Subject) -> str:
    return _PREFIX + hashlib.sha256(json.dumps(subject, sort_keys=True).encode()).hexdigest()[:16]


class Database:
    def __init__(self, where: str) -> None:
        if "://" in where:
            self._open_url(where)
        else:
            self._open_file(Path(where))

    def _open_url(self, text: str) -> None:
        try:
            url = make_url(text)
        except (SQLAlchemyError, ValueError):
            raise InputError("the study is neither a file nor a valid database URL") from None
        if url.get_backend_name() == "sqlite" and url.database not in (None, "", ":memory:"):
            self._open_file(Path(url.database or ""))
            return
        self.label = url.render_as_string(hide_password=True)
        with self.guarded("open"):
            try:
                self.storage = RDBStorage(text, engine_kwargs={"pool_pre_ping": True})
            except NoSuchModuleError:
                cause = f"SQLAlchemy knows no kind of database called {url.drivername!r}"
                advice = suggestion(url.drivername, ("postgresql", "mysql", "mariadb", "sqlite"))
                raise InputError(f"{self.label}: {cause}{advice}") from None
            except ImportError as error:
                missing = error.__cause__ or error
                raise InputError(
                    f"{self.label}: install the database's driver, or name the one that you have, "
                    f"as in postgresql+psycopg2://: {missing}"
                ) from None

    def _open_file(self, path: Path) -> None:
        self.label = str(path)
        check_output(path)
        if not os.path.exists(path) or not os.path.getsize(path):
            self._create(path.resolve())
        try:
            with contextlib.closing(sqlite3.connect(path, timeout=30)) as connection:
                tables = {name for (name,) in connection.execute("select name from sqlite_master")}
        except sqlite3.OperationalError as error:
            raise MachineError(f"{path}: cannot open the study: {error}") from None
        except sqlite3.DatabaseError as error:
            raise InputError(f"{path}: this is not a study: {error}") from None
        if tables and "studies" not in tables:
            raise InputError(f"{path}: this is not a study, but another program's database")
        with self.guarded("open"):
            self.storage = _sqlite(path.absolute())

    def _create(self, path: Path) -> None:
        """Create the file atomically, as Optuna cannot finish a half-created set of tables."""
        temporary = path.with_name(f".{secrets.token_hex(8)}.tmp")
        try:
            with self.guarded("create"):
                _sqlite(temporary).engine.dispose()
                if not path.exists() or not path.stat().st_size:
                    temporary.replace(path)
        finally:
            temporary.unlink(missing_ok=True)

    @contextlib.contextmanager
    def guarded(self, verb: str) -> Iterator[None]:
        try:
            yield
        except _STORAGE_ERRORS as error:
            cause: BaseException = error
            while cause.__cause__ is not None:
                cause = cause.__cause__
            reason = printable(str(cause).strip().partition("\n")[0])
            raise MachineError(f"{self.label}: cannot {verb} the study: {reason}") from None

    def subjects(self) -> dict[str, Subject]:
        """The subject of each study that transform-interp wrote, by the study's name."""
        with self.guarded("read"):
            studies = [s for s in self.storage.get_all_studies() if "about" in s.user_attrs]
        ours = {s.study_name: s.user_attrs["about"] for s in studies}
        ours = {name: about for name, about in ours.items() if name.startswith(_PREFIX)}
        if newer := [about["format"] for about in ours.values() if about["format"] > STUDY_FORMAT]:
            raise InputError(
                f"{self.label}: holds a study of format {newer[0]}, but this release reads up to "
                f"{STUDY_FORMAT}; upgrade transform-interp"
            )
        return {name: about["subject"] for name, about in ours.items()}

    def close(self) -> None:
        self.storage.remove_session()
        self.storage.engine.dispose()


def _sqlite(path: Path) -> RDBStorage:
    # The path stays out of the URL, in which `?` and `%` have meanings.
    connect = {"creator": lambda: sqlite3.connect(path, timeout=30, check_same_thread=False)}
    return RDBStorage("sqlite:///study", engine_kwargs=connect)


class Study:
    def __init__(self, database: Database, subject: Subject) -> None:
        self.database, self.name = database, name_of(subject)
        with database.guarded("open"):
            self._study = optuna.create_study(
                storage=database.storage, study_name=self.name, load_if_exists=True
            )
            self._attrs = self._study.user_attrs
            stored = self._study.get_trials(deepcopy=False)
        if "about" not in self._attrs:
            self._set_attr("about", {"format": STUDY_FORMAT, "subject": subject})
        known = {field.name for field in fields(Trial)}
        records = (trial.user_attrs["trial"] for trial in stored if "trial" in trial.user_attrs)
        trials = (Trial(**{k: v for k, v in record.items() if k in known}) for record in records)
        self.trials = [replace(trial, number=number) for number, trial in enumerate(trials)]
        for number, (status, reason) in self._attrs.get("retracted", {}).items():
            self._fail(int(number), status, reason)

    def add(self, trial: Trial, axes: Mapping[str, tuple[Any, ...]]) -> Trial:
        trial = replace(trial, number=len(self.trials))
        # For Optuna's own tools, which cannot show a default that lies outside its domain.
        shown: Params = {n: trial.params[n] for n in axes if trial.params[n] in axes[n]}
        with self.database.guarded("write to"):
            self._study.add_trial(
                optuna.trial.create_trial(
                    state=TrialState.COMPLETE if trial.status == OK else TrialState.FAIL,
                    value=trial.seconds,
                    params=shown,
                    distributions={name: CategoricalDistribution(axes[name]) for name in shown},
                    user_attrs={"trial": asdict(trial)},
                )
            )
        self.trials.append(trial)
        return trial

    def retract(self, trial: Trial, failure: Failure, permanently: bool = True) -> None:
        """Mark as failed a trial that passed once, and failed when it was run again."""
        verdict = failure.status, f"when it was run again, {failure.reason}"
        if permanently:
            earlier = self._attrs.get("retracted", {})
            self._set_attr("retracted", {**earlier, str(trial.number): verdict})
        self._fail(trial.number, *verdict)

    def _fail(self, number: int, status: str, reason: str) -> None:
        untimed = replace(self.trials[number], seconds=None, seconds_by_shape=[])
        self.trials[number] = replace(untimed, status=status, reason=reason)

    @property
    def final(self) -> dict[str, Any]:
        """The stored result of the last final comparison."""
        return self._attrs.get("final", {})

    @final.setter
    def final(self, content: dict[str, Any]) -> None:
        self._set_attr("final", content)

    def _set_attr(self, key: str, content: object) -> None:
        with self.database.guarded("write to"):
            self._study.set_user_attr(key, content)
        self._attrs[key] = content
