"""The order in which to analyze functions, so that a call can use what is known of its callee."""

from mlir import ir

from ..ir import ops


class CallGraph:
    """`order` lists the functions that have bodies, callees first.

    `address_taken` holds the functions whose address is taken. `unknown_callers` adds a function of
    each recursive cycle. Some call of those cannot rely on an analysis of the function's body.
    """

    def __init__(self, module: ir.Operation) -> None:
        self.functions = ops.functions(module)
        self.order: list[ir.Operation] = []
        self.unknown_callers: set[ir.Operation] = set()
        self.address_taken: set[ir.Operation] = set()
        self._finished: dict[ir.Operation, bool] = {}
        for function in self.functions.values():
            self._visit(function)

    def callee(self, call: ir.Operation) -> ir.Operation:
        return self.functions[ops.callee_name(call)]

    def _visit(self, function: ir.Operation) -> None:
        if function in self._finished or not ops.has_body(function):
            return
        self._finished[function] = False
        for op in ops.walk(function):
            if (other := self.functions.get(ops.referenced_function(op) or "")) is not None:
                if op.name == "func.constant":
                    self.address_taken.add(other)
                if other in self.address_taken or self._finished.get(other) is False:
                    self.unknown_callers.add(other)
                self._visit(other)
        self._finished[function] = True
        self.order.append(function)
