"""A Pygments lexer for schedules. Unlike the parser, it takes any text, also half a line."""

from typing import ClassVar

from pygments.lexer import RegexLexer, words
from pygments.token import Comment, Keyword, Name, Number, Operator, Punctuation, String, Text

_NAME = r"[^\W\d]\w*"
_SPACE = r"[^\S\n]"


class ScheduleLexer(RegexLexer):
    """For transform-interp's schedule language."""

    name = "transform-interp schedule"
    aliases: ClassVar[list[str]] = ["sched", "transform-interp"]
    filenames: ClassVar[list[str]] = ["*.sched"]
    tokens: ClassVar[dict[str, list[tuple[object, ...]]]] = {
        "root": [
            (r"[\s\ufeff\u200b\x1a]+", Text.Whitespace),
            (r"#[^\n]*", Comment.Single),
            (r'"([^"\\\n]|\\.)*"?', String.Double),
            (r"[0-9]+(_[0-9]+)*", Number.Integer),
            # `version` and `try` are keywords only here, and may otherwise be names.
            (rf"version(?={_SPACE}+[0-9])|try(?=\s*(\{{|#|\Z))", Keyword),
            (words(("import", "param", "require", "def", "return"), suffix=r"\b"), Keyword),
            (words(("if", "else", "for"), suffix=r"\b"), Keyword),
            (words(("and", "or", "not", "in"), suffix=r"\b"), Operator.Word),
            (words(("true", "false"), suffix=r"\b"), Keyword.Constant),
            (r"target(?=\.[^.])", Name.Builtin),
            (rf"{_NAME}(?={_SPACE}*\()", Name.Function),
            (_NAME, Name),
            (r"\.\.|//|[=!<>]=|[-+*%<>=]", Operator),
            (r"[()\[\]{},:.]", Punctuation),
        ]
    }
