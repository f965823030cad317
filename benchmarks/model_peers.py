"""The ways to run a workload. Each function returns calls, of which the fastest counts."""

import hashlib
import logging
import sys
import warnings
from functools import partial
from importlib import metadata
from pathlib import Path

import torch

from transform_interp.support.files import cache_folder, digest_of_code


def ours(workload, options):
    settings = {"schedule": options.schedule} if options.schedule else {}
    settings["params"] = dict(options.param)
    model = torch.compile(workload.model, backend="transform_interp", options=settings)
    return [partial(model, *workload.inputs)]


def eager(workload, options):
    return [partial(workload.model, *workload.inputs)]


def inductor(workload, options):
    torch._inductor.config.freezing = True  # Dynamo reads it too, so it cannot be an option
    return [partial(torch.compile(workload.model), *workload.inputs)]


def onnxruntime(workload, options):
    import onnxruntime as ort

    settings = ort.SessionOptions()
    settings.graph_optimization_level = ort.GraphOptimizationLevel.ORT_ENABLE_ALL
    settings.intra_op_num_threads, settings.inter_op_num_threads = options.threads, 1
    settings.log_severity_level = 3
    # Its threads spin during a call, as by default, but not during the next contender's.
    settings.add_session_config_entry("session.force_spinning_stop", "1")
    calls = []
    for path in sorted(exported(workload, options.model).glob("*.onnx")):
        try:
            session = ort.InferenceSession(path, settings, ["CPUExecutionProvider"])
        except Exception as error:  # its optimizer may write a graph that it cannot load
            print(f"cannot load {path.name}: {str(error)[:200]}", file=sys.stderr)
            continue
        feed = {
            each.name: workload.inputs[int(each.name[1:])].numpy() for each in session.get_inputs()
        }
        calls.append(partial(session.run, None, feed))
    return calls


def exported(workload, name):
    """A folder with the model from each of PyTorch's exporters, also after ORT's own optimizer."""
    versions = [metadata.version(each) for each in ("torch", "transformers", "onnxruntime")]
    code = digest_of_code(Path(__file__).with_name("model_workloads.py"))
    key = hashlib.sha256(repr((name, versions, code)).encode()).hexdigest()[:16]
    folder = cache_folder() / "onnx" / key
    if not folder.exists():
        partly = folder.with_suffix(".partial")
        partly.mkdir(parents=True, exist_ok=True)
        for exporter in ("dynamo", "script"):
            path = partly / f"{exporter}.onnx"
            if attempt(partial(export, workload, path, exporter == "dynamo"), path):
                fused = path.with_stem(f"{exporter}_fused")
                attempt(partial(fuse, workload.config, path, fused), fused)
        if not any(partly.glob("*.onnx")):
            raise RuntimeError(f"neither exporter can write {name} as ONNX")
        partly.rename(folder)
    return folder


def attempt(write, path):
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the results are checked
            write()
    except Exception as error:
        print(f"no {path.name}: {str(error)[:200]}", file=sys.stderr)
        path.unlink(missing_ok=True)
    return path.exists()


def export(workload, path, dynamo):
    logging.getLogger("torch.onnx").setLevel(logging.ERROR)
    names = [f"x{number}" for number in range(len(workload.inputs))]
    options = {"input_names": names, "dynamo": dynamo, "verbose": False, "opset_version": 18}
    torch.onnx.export(workload.model, workload.inputs, path, **options)


def fuse(config, source, destination):
    from onnxruntime.transformers import optimizer

    if not hasattr(config, "num_attention_heads"):
        return
    kind = config.model_type if config.model_type in optimizer.MODEL_TYPES else "bert"
    sizes = config.num_attention_heads, config.hidden_size
    optimizer.optimize_model(str(source), kind, *sizes, opt_level=0).save_model_to_file(
        str(destination)
    )


WAYS = {way.__name__: way for way in (ours, eager, inductor, onnxruntime)}
