"""Holds the times of each problem against its targets."""

import statistics

from .problems import PROBLEMS, rate

DEPTH_1 = "depth 1"
# The least speed of our best kernel, relative to the best of each group.
TARGETS = {
    "matmul": {"cuBLAS": 0.95, "Triton": 1.0, DEPTH_1: 1.3},
    "attention": {"Triton": 1.0, "PyTorch": 0.8},
    "rows": {"copy": 0.85},
}


def group_of(kernel):
    is_shallow = (
        PROBLEMS[kernel["problem"]].family == "matmul" and kernel["params"].get("depth") == 1
    )
    return DEPTH_1 if is_shallow else kernel["schedule"]


def ratios(row):
    """For each target: the quartiles of our speed over the peer's within a round, and a verdict."""
    targets, final = TARGETS[PROBLEMS[row["problem"]].family], row["final"]
    by_speed = sorted(final, key=lambda name: statistics.median(final[name]))
    best = {row["contenders"][name]["group"]: final[name] for name in by_speed}
    ours = next((times for group, times in best.items() if group not in targets), None)
    found = {}
    for group, target in targets.items():
        found[group] = {"target": target, "quartiles": None, "met": None}
        if ours and group in best:
            quartiles = statistics.quantiles(peer / own for peer, own in zip(best[group], ours))
            found[group] |= {"quartiles": quartiles, "met": quartiles[1] >= target}
    return found


def title(row):
    return f"{row['problem']} {'x'.join(map(str, row['sizes']))}"


def lines(row):
    yield title(row)
    medians = {name: statistics.median(times) for name, times in row["final"].items()}
    for name in sorted(medians, key=medians.get):
        speed, notes = (
            rate(row["problem"], row["sizes"], medians[name]),
            row["contenders"][name]["notes"],
        )
        yield f"  {medians[name] * 1e6:9.1f} us {speed:>13}  {'; '.join([name, *notes])}"
    for group, ratio in row["ratios"].items():
        if ratio["quartiles"] is None:
            yield f"  ours over {group}: not run"
        else:
            low, median, high = ratio["quartiles"]
            verdict = f"target {ratio['target']}: {'met' if ratio['met'] else 'MISSED'}"
            yield f"  ours over {group}: {median:.2f} (quartiles {low:.2f} to {high:.2f}), {verdict}"
