"""Solves `worst_drought` and `attack_time` for the zonal baseline with icepool and friction in turn.

It checks both sets of answers and prints the times, which leave out the start-up of each program.

Each chain has as few states as friction's: a turn is merged down to what the measure reads before
it is chained, the zones share one maximum, and the attack's total stops at the 12 that it needs.
"""

import csv
import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from typing import Any

import icepool  # type: ignore[import-untyped]

ROOT = Path(__file__).resolve().parent.parent
EXPECTED = ROOT / "tests" / "data" / "expected" / "zonal-command.csv"
ROUNDS = 7
TURNS = 24
BASE = 3
LEFT_UNITS = 4
ATTACK_NEEDS = 12

Stalls = tuple[bool, bool, bool]
Droughts = tuple[int, int, int, int]
Attack = tuple[int, int]


def orders_in_a_turn() -> Any:
    points = icepool.Die([-2, -1, 0, 0, 1, 2]).map(lambda swing: max(0, BASE + swing))
    return points @ icepool.one_hot(3)


def lengthen(droughts: Droughts, stalls: Stalls) -> Droughts:
    left = droughts[0] + 1 if stalls[0] else 0
    centre = droughts[1] + 1 if stalls[1] else 0
    right = droughts[2] + 1 if stalls[2] else 0
    return left, centre, right, max(droughts[3], left, centre, right)


def worst_drought(orders: Any) -> Any:
    stalls = orders.map(lambda zones: tuple(count == 0 for count in zones), star=False).simplify()
    return icepool.map(lengthen, (0, 0, 0, 0), stalls, star=False, repeat=TURNS).marginals[3]


def press_on(attack: Attack, used: int) -> Attack:
    total = min(attack[0] + used, ATTACK_NEEDS)
    return total, attack[1] + (total < ATTACK_NEEDS)


def attack_time(orders: Any) -> Any:
    used = orders.marginals[0].map(lambda count: min(count, LEFT_UNITS)).simplify()
    return icepool.map(press_on, (0, 1), used, star=False, repeat=TURNS).marginals[1]


def check(who: str, means: dict[str, float]) -> None:
    with EXPECTED.open(encoding="utf-8", newline="") as file:
        truths = {row["measure"]: float(row["exact"]) for row in csv.DictReader(file) if row["variant"] == "baseline"}
    for measure, mean in means.items():
        if abs(mean - truths[measure]) > 1e-9:
            sys.exit(f"{who} is wrong about {measure}: {mean}, not {truths[measure]}")


def time_icepool() -> float:
    start = time.perf_counter()
    orders = orders_in_a_turn()
    means = {"worst_drought": float(worst_drought(orders).mean()), "attack_time": float(attack_time(orders).mean())}
    seconds = time.perf_counter() - start
    check("icepool", means)
    return seconds


def time_friction() -> list[float]:
    """The seconds for each of several runs in one process. Each also checks and lowers the rule."""
    command = ["cargo", "bench", "--quiet", "--bench=solver"]
    answer = json.loads(subprocess.run(command, check=True, cwd=ROOT, stdout=subprocess.PIPE, text=True).stdout)
    check("friction", answer["means"])
    return [float(seconds) for seconds in answer["seconds"]]


def main() -> None:
    rounds = [(time_friction(), time_icepool()) for _ in range(ROUNDS)]
    theirs = [seconds for _, seconds in rounds]
    print("\n| Solver, one thread | friction | icepool | Times as fast |\n|---|---|---|---|")
    for label, ours in (
        ("The first run in a process", [runs[0] for runs, _ in rounds]),
        ("Later runs, as in a sweep", [median(runs[1:]) for runs, _ in rounds]),
    ):
        ratios = [their / our for our, their in zip(ours, theirs, strict=True)]
        ratio = f"**{median(ratios):.0f}** ({min(ratios):.0f} to {max(ratios):.0f})"
        print(f"| {label} | {median(ours) * 1000:.2f} ms | {median(theirs) * 1000:.0f} ms | {ratio} |")


if __name__ == "__main__":
    main()
