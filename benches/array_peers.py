"""The baseline of zonal-command in NumPy and in Numba, with the tallies of the plain Rust loop.

`python array_peers.py numpy|numba GAMES` prints the seconds taken and the means found, as JSON.
Imports and Numba's compiling are not timed. compare.py runs this, and checks the means.
"""

import json
import sys
import time

import numba
import numpy as np
from numpy.typing import NDArray

TURNS = 24
POINTS = np.array([1, 2, 3, 3, 4, 5], dtype=np.uint8)
UNITS = (4, 5, 4)
ORDERS_FOR_THE_ATTACK = 12
ZONES = ("left", "centre", "right")

# The rows of the tally. The first holds the spread, with three bits for each zone.
GAME_MEASURES = (
    *(f"drought.{zone}" for zone in ZONES),
    *("longest_stall", "worst_drought", "total_used", "stalls", "attack_time"),
)
Tally = NDArray[np.int64]


def with_numpy(games: int, dice: np.random.Generator, tally: Tally) -> None:
    """Plays a turn of many games at once, in bytes, few enough to stay in the cache."""
    side_by_side = 1 << 16
    for start in range(0, games, side_by_side):
        count = min(side_by_side, games - start)
        waits, longest = np.zeros((2, 4, count), dtype=np.uint8)
        total_used, stalls, attack_orders, turns_short = np.zeros((4, count), dtype=np.uint8)
        for _ in range(TURNS):
            points = POINTS.take(dice.integers(0, 6, count, dtype=np.uint8))
            left, centre = np.zeros((2, count), dtype=np.uint8)
            for point, zone in enumerate(dice.integers(0, 3, (5, count), dtype=np.uint8)):
                has_point = points > point
                left += (has_point & (zone == 0)).view(np.uint8)
                centre += (has_point & (zone == 1)).view(np.uint8)
            right = points - left - centre
            tally[0] += np.bincount(left.astype(np.uint16) * 64 + (centre * 8 + right), minlength=512)
            used = [np.minimum(orders, units) for orders, units in zip((left, centre, right), UNITS, strict=True)]
            used.append(used[0] + used[1] + used[2])
            stalled = (np.stack(used) == 0).view(np.uint8)
            waits += 1
            waits *= stalled
            np.maximum(longest, waits, out=longest)
            total_used += used[3]
            stalls += stalled[3]
            attack_orders += used[0]
            turns_short += (attack_orders < ORDERS_FOR_THE_ATTACK).view(np.uint8)
        for row, values in enumerate((*longest, longest[:3].max(axis=0), total_used, stalls, turns_short + 1), 1):
            tally[row] += np.bincount(values, minlength=512)


@numba.njit()
def with_numba(games: int, dice: np.random.Generator, tally: Tally) -> None:
    """Plays one game at a time. Scaling `random()` is Numba's quickest die."""
    waits = np.zeros(4, dtype=np.int64)
    longest = np.zeros(4, dtype=np.int64)
    for _ in range(games):
        waits[:] = 0
        longest[:] = 0
        total_used = stalls = attack_orders = turns_short = 0
        for _turn in range(TURNS):
            spread = 0
            for _point in range(POINTS[int(dice.random() * 6)]):
                spread += 1 << (3 * int(dice.random() * 3))
            tally[0, spread] += 1
            left, centre, right = min(spread >> 6, UNITS[0]), min(spread >> 3 & 7, UNITS[1]), min(spread & 7, UNITS[2])
            side = left + centre + right
            for at, used in enumerate((left, centre, right, side)):
                waits[at] = (waits[at] + 1) * (used == 0)
                longest[at] = max(longest[at], waits[at])
            total_used += side
            stalls += side == 0
            attack_orders += left
            turns_short += attack_orders < ORDERS_FOR_THE_ATTACK
        for at in range(4):
            tally[1 + at, longest[at]] += 1
        tally[5, max(longest[0], longest[1], longest[2])] += 1
        tally[6, total_used] += 1
        tally[7, stalls] += 1
        tally[8, turns_short + 1] += 1


def main() -> None:
    play = with_numba if sys.argv[1] == "numba" else with_numpy
    dice = np.random.Generator(np.random.SFC64(1))
    tally = np.zeros((1 + len(GAME_MEASURES), 512), dtype=np.int64)
    play(1, dice, tally.copy())
    start = time.perf_counter()
    play(int(sys.argv[2]), dice, tally)
    seconds = time.perf_counter() - start
    values = np.arange(512)
    means = {name: np.average(values, weights=counts) for name, counts in zip(GAME_MEASURES, tally[1:], strict=True)}
    for at, zone in enumerate(ZONES):
        means[f"orders.{zone}"] = np.average(values >> (6 - 3 * at) & 7, weights=tally[0])
    print(json.dumps({"seconds": seconds, "means": means}))


if __name__ == "__main__":
    main()
