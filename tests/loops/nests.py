"""Loops of every form. Each calls `body` with an index that stays in `low..high`."""

from .builder import I32, INDEX, TENSOR_ROWS, defining, returning, typed, types

_LARGEST = {"i8": 2**7 - 1, "i16": 2**15 - 1, I32: 2**31 - 1, "i64": 2**63 - 1}


def loop(b, form, name, low, high, body):
    """Emits a loop with the attribute `name`, and returns the name of its op."""
    _LOOPS[form](b, f"{{{name}}}", low, high, body)
    return form.split()[-1]


def _counter(b, low, high, may_end_at_limit):
    """Bounds of some integer type, and the way back from their counter to an index."""
    type_ = b.pick("counter", {"": 14, I32: 3, "i64": 1, "i16": 1, "i8": 1}) or INDEX
    places = {"": 8, "negative": 1, "at the type's end": 2 * may_end_at_limit * (type_ != INDEX)}
    place = b.pick("counter", places)
    low, high = b.cast(low, type_), b.cast(high, type_)
    if not place:
        return low, high, b.cast
    base = b.number(-5, type_)
    if place != "negative":
        base = b.arith("subi", b.number(_LARGEST[type_], type_), b.arith("maxsi", low, high))
    low, high = (b.arith("addi", bound, base) for bound in (low, high))
    return low, high, lambda counter: b.cast(b.arith("subi", counter, base))


def _step(b, type_):
    form = b.pick("step", {"": 14, "2": 2, "3": 1, "an argument": 2})
    if form == "an argument":
        return b.cast(b.argument("step"), type_)
    return b.number(int(form or 1), type_)


def _counted(b, op, header, python, attribute, body, suffix=""):
    names, inits = list(b.state), list(b.state.values())
    carried, results = ([b.fresh(value.type) for value in inits] for _ in range(2))
    pairs = ", ".join(f"{value} = {init}" for value, init in zip(carried, inits))
    arguments = f"iter_args({pairs}) {returning(results)}" if inits else ""
    b.assign(carried, inits)
    b.do(f"{defining(results)}{op}.for {header} {arguments} {suffix} {{", python)
    b.state = dict(zip(names, carried))
    with b.into([]) as lines:
        body()
        b.leave(f"{op}.yield", [b.state[name] for name in names], carried)
    b.nest(lines)
    b.do(f"}} {attribute}")
    b.assign(results, carried)
    b.state = dict(zip(names, results))


def plain_for(b, attribute, low, high, step, body, unsigned=""):
    counter, suffix = b.fresh(low.type), f": {low.type}" * (low.type != INDEX)
    header = f"{unsigned} {counter} = {low} to {high} step {step}"
    python = f"for {counter} in range({low}, {high}, {step}):"
    _counted(b, "scf", header, python, attribute, lambda: body(counter), suffix)


def _for(b, attribute, low, high, body):
    form = b.pick("counter", {"": 16, "unsigned": 1, "in tiles of 32": 2})
    if form == "unsigned":
        plain_for(b, attribute, low, high, _step(b, INDEX), body, "unsigned")
    elif form:
        bounds = [b.arith("muli", bound, 32) for bound in (low, high)]
        plain_for(b, attribute, *bounds, b.number(32), lambda i: body(b.arith("divui", i, 32)))
    else:
        low, high, as_index = _counter(b, low, high, may_end_at_limit=True)
        plain_for(b, attribute, low, high, _step(b, low.type), lambda i: body(as_index(i)))


def _affine_for(b, attribute, low, high, body):
    counter, step = b.fresh(INDEX), b.pick("step", {"": 6, "2": 1, "3": 1}) or 1
    same = "affine_map<(a) -> (a)>"
    upper = f"{same}({high})"
    if b.rng.chance(25):
        upper = f"min affine_map<(a) -> (a, 40)>({high})"
    header = f"{counter} = {same}({low}) to {upper} step {step}"
    python = f"for {counter} in range({low}, {high}, {step}):"
    _counted(b, "affine", header, python, attribute, lambda: body(counter))


def _while(b, attribute, first, before, after):
    """`before` takes the counter, and gives the condition and the counter to pass on. `after`
    takes that, and gives the next."""
    names, inits = list(b.state), [first, *b.state.values()]
    tested, passed, results = ([b.fresh(value.type) for value in inits] for _ in range(3))
    pairs = ", ".join(f"{value} = {init}" for value, init in zip(tested, inits))
    b.assign(tested, inits)
    header = f"{defining(results)}scf.while ({pairs}) : ({types(inits)}) {returning(inits)} {{"
    b.do(header, "while True:")
    with b.into([]) as lines:
        b.state = dict(zip(names, tested[1:]))
        condition, counter = before(tested[0])
        values = [counter, *(b.state[name] for name in names)]
        b.assign(passed, values)
        b.do(f"scf.condition({condition}) {typed(values)}", f"if not {condition}: break")
        b.do(f"}} do {{ ^bb0({', '.join(f'{value}: {value.type}' for value in passed)}):")
        b.state = dict(zip(names, passed[1:]))
        b.leave("scf.yield", [after(passed[0]), *(b.state[name] for name in names)], tested)
    b.nest(lines)
    b.do(f"}} attributes {attribute}")
    b.assign(results, passed)
    b.state = dict(zip(names, results[1:]))


def _stepping(b, body, as_index, step, sign="addi"):
    def after(counter):
        body(as_index(counter))
        return b.arith(sign, counter, step)

    return after


def _counted_while(b, attribute, low, high, body):
    is_alone = not b.has("nest")  # a do-while loop lies in a branch, which `across` cannot cross
    form = b.pick("while", {"<": 5, "<=": 1, "!=": 1, "downwards": 1, "do-while": 2 * is_alone})
    high = b.arith("maxsi", low, high) if form == "!=" else high
    low, high, as_index = _counter(b, low, high, may_end_at_limit=form == "!=")
    step = b.number(1, low.type) if form == "!=" else _step(b, low.type)
    last, after = b.arith("subi", high, 1), _stepping(b, body, as_index, step)
    if form == "do-while":

        def before(counter):
            following = after(counter)
            return b.compare("slt", following, high), following

        entered = b.compare("slt", low, high)
        b.branch(entered, lambda: _while(b, attribute, low, before, lambda i: i))
    elif form == "downwards":
        after = _stepping(b, body, as_index, step, "subi")
        _while(b, attribute, last, lambda i: (b.compare("sge", i, low), i), after)
    else:
        predicate, bound = {"<": ("slt", high), "<=": ("sle", last), "!=": ("ne", high)}[form]
        _while(b, attribute, low, lambda i: (b.compare(predicate, i, bound), i), after)


def _data_while(b, attribute, low, high, body):
    form = b.pick("while", {"until a sentinel": 3, "along links": 3, "until a result": 2})

    if form == "until a result":
        b.forms.add("hazard: the test needs the compute")

    def before(k):
        goes_on = b.compare("slt", k, high)
        if form == "until a sentinel":
            goes_on = b.arith("andi", goes_on, b.compare("ne", b.lookup("links", k), b.rows))
        elif form == "until a result":
            bits = b.arith("andi", b.load(b.sum, b.number(0)), 7)
            goes_on = b.arith("andi", goes_on, b.compare("ne", bits, 0))
        return goes_on, k

    def after(k):
        body(k)
        return b.lookup("links", k) if form == "along links" else b.arith("addi", k, 1)

    _while(b, attribute, low, before, after)


def parallel(b, form, count, body):
    """Emits a loop with the attribute `g`. If `body` returns a row, this returns all of them."""
    g, zero, one = b.fresh(INDEX), b.number(0), b.number(1)
    with b.into([]) as lines:
        row = body(g)
    python, closing = f"for {g} in range({count}):", "} {g}"
    if form == "scf.parallel":
        header, result = f"scf.parallel ({g}) = ({zero}) to ({count}) step ({one}) {{", None
    elif row is None:
        header, result = f"scf.forall ({g}) in ({count}) {{", None
    else:
        shared, result = b.fresh(TENSOR_ROWS), b.fresh(TENSOR_ROWS)
        empty = b.let(TENSOR_ROWS, f"tensor.empty({count}) : {TENSOR_ROWS}", f"new({count}, 4)")
        b.assign([result], [empty])
        header = f"{result} = scf.forall ({g}) in ({count}) shared_outs({shared} = {empty}) -> {TENSOR_ROWS} {{"
        insert = f"tensor.parallel_insert_slice {row} into {shared}[{g}, 0] [1, 4] [1, 1] : {row.type} into {TENSOR_ROWS}"
        lines.append((f"scf.forall.in_parallel {{ {insert} }}", f"{result}[{g}] = {row}"))
    if form == "scf.forall" and b.pick("around", {"": 2, "a mapping": 1}):
        closing = "} {g, mapping = [#gpu.block<x>]}"
        b.kept.append("#gpu.block<x>")
    b.do(header, python)
    b.nest(lines)
    b.do(closing)
    return result


_LOOPS = {
    "scf.for": _for,
    "affine.for": _affine_for,
    "counted scf.while": _counted_while,
    "data-dependent scf.while": _data_while,
}
