"""Solves `worst_drought` and `attack_time` for the zonal baseline with icepool, and checks the answers.

It prints the seconds that solving took, by its own clock, which leaves out its start-up.

Each chain has as few states as friction's: a turn is merged down to what the measure reads before
it is chained, the zones share one maximum, and the attack's total stops at the 12 that it needs.
"""

import csv
import sys
import time
from pathlib import Path
from typing import Any

import icepool  # type: ignore[import-untyped]

EXPECTED = Path(__file__).resolve().parent.parent / "tests" / "data" / "expected" / "zonal-command.csv"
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


def main() -> None:
    start = time.perf_counter()
    orders = orders_in_a_turn()
    means = {"worst_drought": float(worst_drought(orders).mean()), "attack_time": float(attack_time(orders).mean())}
    seconds = time.perf_counter() - start
    check("icepool", means)
    print(seconds)


if __name__ == "__main__":
    main()
