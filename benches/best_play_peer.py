"""Value iteration in NumPy for each variant of zonal-attack, under best play and under random play.

It prints the seconds taken and each variant's `length` and `at_random`, as JSON. Imports and a first
run are not timed. compare.py runs this, and checks the figures.
"""

import json
import os
import time
from collections import defaultdict
from collections.abc import Callable
from itertools import product

# These are read when NumPy is imported.
os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", MKL_NUM_THREADS="1")

import numpy as np
from numpy.typing import NDArray

VARIANTS = ("baseline", "pull", "reroll", "own orders", "borrow", "couriers")
POINTS = (1, 2, 3, 3, 4, 5)
UNITS = (4, 5, 4)
NEED = 8
ZONES = range(3)
# A sweep takes a fifth or more off the error, so this leaves under 1e-9.
LAST_CHANGE = 2e-10

Floats = NDArray[np.float64]
Indices = NDArray[np.intp]
Orders = tuple[int, ...]


def one_point(variant: str, commander: int, is_first: bool, rerolled: bool) -> list[tuple[int | None, bool, float]]:
    """Where a point may go, whether the reroll is then spent, and how likely that is."""
    if variant == "pull":
        home = (1, 3, 6)[commander]
        zones = [(die + (die < home) - (die > home) - 1) // 2 for die in range(1, 7)]
        return [(zone, False, zones.count(zone) / 6) for zone in set(zones)]
    if variant == "reroll" and not rerolled:
        return [(commander, False, 1 / 3), *((zone, True, 2 / 9) for zone in ZONES)]
    if variant == "own orders" and is_first:
        return [(commander, False, 1.0)]
    if variant == "couriers":
        arrives = [(6 - abs(zone - commander)) / 18 for zone in ZONES]
        return [(None, False, 1 - sum(arrives)), *((zone, False, arrives[zone]) for zone in ZONES)]
    return [(zone, rerolled, 1 / 3) for zone in ZONES]


def moved(orders: Orders, source: int | None, target: int | None) -> Orders:
    return tuple(count - (zone == source) + (zone == target) for zone, count in enumerate(orders))


def spreads(variant: str, commander: int) -> dict[Orders, float]:
    """The chance of each spread of orders in a turn."""
    counts = [points + (variant == "couriers") for points in POINTS]
    so_far: dict[tuple[Orders, bool], float] = {((0, 0, 0), False): 1.0}
    chances: dict[Orders, float] = defaultdict(float)
    for point in range(1, max(counts) + 1):
        ways = [one_point(variant, commander, point == 1, rerolled) for rerolled in (False, True)]
        before, so_far = so_far, defaultdict(float)
        for (orders, rerolled), chance in before.items():
            for zone, spent, odds in ways[rerolled]:
                so_far[moved(orders, None, zone), spent] += chance * odds
        for (orders, _), chance in so_far.items():
            chances[orders] += chance * counts.count(point) / len(counts)
    return chances


def successors(outcomes: list[Orders]) -> Indices:
    """For each spread, the state that follows each state. The last state is the end of the game."""
    used = np.minimum(outcomes, UNITS)
    left, centre, right = (np.minimum(used[:, [zone]] + np.arange(NEED + 1), NEED) for zone in ZONES)
    states = (left[:, :, None, None] * (NEED + 1) + centre[:, None, :, None]) * (NEED + 1) + right[:, None, None, :]
    return np.asarray(states.reshape(len(outcomes), -1), dtype=np.intp)


def loans(outcomes: list[Orders], commander: int) -> list[list[int]]:
    """For each spread, those that the commander can make of it by borrowing."""
    place = {orders: index for index, orders in enumerate(outcomes)}
    return [
        [
            place[moved(orders, lender, commander)]
            for lender in ZONES
            if lender == commander or (abs(lender - commander) == 1 and orders[lender] > 0)
        ]
        for orders in outcomes
    ]


def iterate(after_riding: Callable[[Floats], Floats], ride: Callable[[Floats], Floats]) -> float:
    """Sweeps the turns left from each commander's position and state, and gives those of the start."""
    turns = np.zeros((3, (NEED + 1) ** 3))
    while True:
        before, turns = turns, 1 + ride(after_riding(turns))
        turns[:, -1] = 0
        if (turns - before).max() < LAST_CHANGE:
            return float(turns[1, 0])


def solve(variant: str) -> dict[str, float]:
    by_commander = [spreads(variant, commander) for commander in ZONES]
    outcomes = sorted(set().union(*by_commander))
    chances = np.array([[spread.get(orders, 0.0) for orders in outcomes] for spread in by_commander])
    following = successors(outcomes)

    def plain(odds: Floats) -> Callable[[Floats], Floats]:
        return lambda turns: np.stack([odds[zone] @ turns[zone].take(following) for zone in ZONES])

    best = at_random = plain(chances)
    if variant == "borrow":
        options = [loans(outcomes, commander) for commander in ZONES]
        # A random loan only changes the odds of each spread.
        blurred = np.zeros_like(chances)
        for zone, index in product(ZONES, range(len(outcomes))):
            blurred[zone, options[zone][index]] += chances[zone, index] / len(options[zone][index])
        columns = [np.array([(row * 3)[: max(map(len, rows))] for row in rows]).T for rows in options]

        def borrowing(turns: Floats) -> Floats:
            ahead = (turns[zone].take(following)[columns[zone]].min(axis=0) for zone in ZONES)
            return np.stack([odds @ least for odds, least in zip(chances, ahead, strict=True)])

        best, at_random = borrowing, plain(blurred)

    def ride_best(ahead: Floats) -> Floats:
        left, right = np.minimum(ahead[:2], ahead[1:])
        return np.stack([left, np.minimum(left, right), right])

    rides = np.array([[1 / 2, 1 / 2, 0], [1 / 3, 1 / 3, 1 / 3], [0, 1 / 2, 1 / 2]])
    return {"length": iterate(best, ride_best), "at_random": iterate(at_random, lambda ahead: rides @ ahead)}


def main() -> None:
    solve(VARIANTS[0])
    start = time.perf_counter()
    figures = {variant: solve(variant) for variant in VARIANTS}
    print(json.dumps({"seconds": time.perf_counter() - start, "figures": figures}))


if __name__ == "__main__":
    main()
