"""Gives the entry the blocks of memory that outlast a call: the store, an arena and the weights."""

from dataclasses import replace

from ...program.interface import Convention
from ...transforms.context import TransformContext
from ...transforms.rewriting.weights import inline_weights
from .bare_metal import is_bare_metal
from .frames import plan_arena
from .kept_buffers import describe_store, keep_in_store
from .weights import pass_weights


class Blocks:
    def __init__(self, context: TransformContext) -> None:
        """Reads the entry while it still has the user's signature."""
        self.context = context
        self.applies = not is_bare_metal(context)
        self.store = describe_store(context.entry, context.source) if self.applies else None
        if self.store and context.request.cpu and self.store.bytes() is None:
            self.store = None  # an export's C code cannot size it, so each call prepares

    def add_to(self, convention: Convention) -> Convention:
        context, phase, entry = self.context, self.context.phase, self.context.entry
        if self.store is not None:
            phase(keep_in_store, entry)
        # `check` finds more faults if each buffer has memory of its own.
        is_planned = self.applies and not context.request.checking
        arena_bytes = phase(plan_arena, entry) if is_planned else 0
        weights = context.source.weights
        file = (
            weights.file
            if weights and self.applies and phase(pass_weights, entry, weights)
            else None
        )
        phase(inline_weights, context.module, weights)
        return replace(convention, store=self.store, arena_bytes=arena_bytes, weights=file)
