"""Solves one pool of tests/data/reach with icepool, and prints the seconds and the means as JSON.

    python3 benches/pool_peer.py SCENARIO VARIANT

Its clock leaves out its start-up. A process solves one pool once, so icepool's caches start empty.

Each is the quickest of the ways that were tried: `highest`, multiset expressions, evaluators in either order, and
a recursion over the faces that remembers its results.
"""

import json
import sys
import time
from collections.abc import Callable
from functools import cache, partial
from typing import Any

import icepool  # type: ignore[import-untyped]

# The fewest explosions that bring the means within 1e-9 of the truth.
EXPLOSIONS = 10

Means = dict[str, float]


@cache
def on_top_face(dice: int, faces: int) -> Any:
    return dice @ (icepool.d(faces) == faces)


def best_ten() -> Means:
    return {"orders": float(icepool.d(10).highest(20, 10).mean())}


def danger_dice(actions: int, dangers: int) -> Means:
    @cache
    def from_face(face: int, action: int, danger: int) -> Any:
        if face == 0 or action == 0:
            return icepool.Die([0])

        def settle(own: int, against: int) -> Any:
            if own > against:
                return face if face < 6 else 5 + own - against
            return from_face(face - 1, action - own, danger - against)

        return icepool.map(settle, on_top_face(action, face), on_top_face(danger, face))

    return means_of_result(from_face(6, actions, dangers))


class Result(icepool.MultisetEvaluator):  # type: ignore[misc]
    def initial_state(self, order: Any, *_: object) -> int:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0

    def next_state(self, result: int, _order: Any, face: int, own: int, against: int) -> int:
        if own <= against:
            return result
        return face if face < 6 else 5 + own - against


def few_danger_dice(actions: int, dangers: int) -> Means:
    """With so few dice an evaluator is the quicker."""
    return means_of_result(Result()(icepool.d(6).pool(actions), icepool.d(6).pool(dangers)))


def means_of_result(result: Any) -> Means:
    return {
        "result": float(result.mean()),
        "botch": float(result.probability("<=", 1)),
        "five": float(result.probability(5)),
    }


class Lead(icepool.MultisetEvaluator):  # type: ignore[misc]
    """The hits of `a` less those of `b`. At most one side has any."""

    def initial_state(self, order: Any, *_: object) -> int:
        if order != icepool.Order.Ascending:
            raise icepool.UnsupportedOrder
        return 0

    def next_state(self, lead: int, _order: Any, face: int, a: int, b: int) -> int:
        if face == 0 or not (a or b):
            return lead
        if a and b:
            return 0
        return max(lead, 0) + a if a else min(lead, 0) - b


def face_to_face(a_dice: int, a_value: int, b_dice: int, b_value: int) -> Means:
    def pool(dice: int, value: int) -> Any:
        """A miss is 0, and a critical is above every face."""
        return icepool.Die([*range(1, value), 21] + [0] * (20 - value)).pool(dice)

    return means_of_lead(Lead()(pool(a_dice, a_value), pool(b_dice, b_value)))


def over_twenty() -> Means:
    a, b = icepool.Die([*range(2, 21), 20]), icepool.d(20)
    return means_of_lead(a.cmp(b))


def means_of_lead(lead: Any) -> Means:
    return {
        "a_hits": float(lead.clip(0, None).mean()),
        "b_hits": -float(lead.clip(None, 0).mean()),
        "a_wins": float(lead.probability(">", 0)),
        "b_wins": float(lead.probability("<", 0)),
        "nothing": float(lead.probability(0)),
    }


def roll_and_keep(rolled: int, kept: int) -> Means:
    score = icepool.d(10).explode(depth=EXPLOSIONS).highest(rolled, kept)
    return {"score": float(score.mean()), "thirty": float(score.probability(">=", 30))}


POOLS: dict[tuple[str, str], Callable[[], Means]] = {
    ("best-ten", "baseline"): best_ten,
    ("danger-dice", "baseline"): partial(danger_dice, 11, 11),
    ("danger-dice", "small"): partial(few_danger_dice, 4, 3),
    ("face-to-face", "baseline"): partial(face_to_face, 3, 12, 2, 10),
    ("face-to-face", "five each"): partial(face_to_face, 5, 14, 5, 12),
    ("face-to-face", "over twenty"): over_twenty,
    ("roll-and-keep", "baseline"): partial(roll_and_keep, 6, 3),
    ("roll-and-keep", "ten keep five"): partial(roll_and_keep, 10, 5),
}


def main() -> None:
    solve = POOLS[sys.argv[1], sys.argv[2]]
    start = time.perf_counter()
    means = solve()
    print(json.dumps({"seconds": time.perf_counter() - start, "means": means}))


if __name__ == "__main__":
    main()
