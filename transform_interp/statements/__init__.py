"""The built-ins. Each statement has a file with its signature, checks, rewrite and forwarding."""

from .bufferize import bufferize
from .canonicalize import canonicalize
from .functions import length, maximum, minimum
from .fuse import fuse
from .generalize import generalize
from .match import match
from .multibuffer import multibuffer
from .peel import peel
from .pipeline import pipeline
from .print import print_
from .stage import stage
from .tile import tile
from .unroll import unroll
from .vectorize import vectorize

_IN_REFERENCE_ORDER = [
    *(match, tile, fuse, stage, vectorize, peel, unroll, generalize, canonicalize),
    *(bufferize, multibuffer, pipeline, print_, minimum, maximum, length),
]
BUILTINS = {builtin.signature.name: builtin for builtin in _IN_REFERENCE_ORDER}
