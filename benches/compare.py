"""Times friction in turn with its peers, and prints the tables of docs/performance.md.

    python3 benches/compare.py [--rounds N] [peers] [chits] [zones] [threads] [solver] [pools] [reading] [choices]
                               [whole] [scaling] [memory]

It builds friction, and installs NumPy, Numba and icepool under target/. A wrong answer stops it.
"""

import argparse
import sys
from collections.abc import Callable
from functools import partial
from statistics import median

from runners import BENCHES, REPORT, Rule, Runners, rows_of, simulation

ZONAL = Rule("zonal", "zonal-command", "baseline", "", 24)
RIDING = Rule("riding", "zonal-command", "riding commander", "", 24)
LEADERLESS = Rule("leaderless", "activation-chart", "leaderless", "Islemen", 8)
CARDS = Rule("cards", "command-cards", "baseline", "", 24)
BATTLE = Rule("battle", "zonal-battle", "baseline", "French", 18.302)
CHITS_60 = Rule("chits-60", "chits-60", "baseline", "", 24)
CHITS_120 = Rule("chits-120", "chits-120", "baseline", "", 24)
THREE_ZONES = Rule("", "three-zones", "baseline", "", 24)
THIRTY_ZONES = Rule("", "thirty-zones", "baseline", "", 24)

Timing = Callable[[], float]


def heading(*columns: str) -> None:
    print(f"\n| {' | '.join(columns)} |\n|{'---|' * len(columns)}")


def duration(seconds: float) -> str:
    if seconds < 1e-6:
        return f"{seconds * 1e9:.2f} ns"
    return f"{seconds * 1e6:.2f} µs" if seconds < 1e-3 else f"{seconds * 1e3:,.1f} ms"


def in_turn(label: str, rounds: int, first: Timing, second: Timing) -> None:
    """Prints a row: the median of each timing, and of the second over the first, with that ratio's range."""
    pairs = [(first(), second()) for _ in range(rounds)]
    firsts, seconds = zip(*pairs, strict=True)
    ratios = [b / a for a, b in pairs]
    ratio = f"**{median(ratios):.2f}** ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| {label} | {duration(median(firsts))} | {duration(median(seconds))} | {ratio} |", flush=True)


def peers(run: Runners, rounds: int) -> None:
    heading("One thread", "friction, a turn", "Peer, a turn", "Times as fast")
    ours, theirs = 240_000_000, 24_000_000
    zonal = partial(run.simulate, ZONAL, ZONAL.games(ours))
    rules = {"Zonal baseline": ZONAL, "State": RIDING, "Many units": LEADERLESS, "Cards": CARDS, "A battle": BATTLE}
    for label, rule in rules.items():
        friction = partial(run.simulate, rule, rule.games(ours))
        in_turn(f"{label}, against plain Rust", rounds, friction, partial(run.plain, rule, rule.games(theirs)))
    for library in ("NumPy", "Numba"):
        peer = partial(run.array, ZONAL, ZONAL.games(theirs), library.lower())
        in_turn(f"Zonal baseline, against {library}", rounds, zonal, peer)
    in_turn("Zonal baseline, against its random bits alone", rounds, zonal, partial(run.bits, ZONAL, ZONAL.games(ours)))


def chits(run: Runners, rounds: int) -> None:
    heading("A chit for each unit, one thread", "friction, a turn", "Peer, a turn", "Times as fast")
    games = CHITS_60.games(12_000_000)
    for units, rule in ((60, CHITS_60), (120, CHITS_120)):
        friction, plain = partial(run.simulate, rule, games), partial(run.plain, rule, games)
        in_turn(f"{units} units, against plain Rust", rounds, friction, plain)
    heading("Twice the chits", "60, a turn", "120, a turn", "Times the time")
    for label, play in (("friction", run.simulate), ("Plain Rust", run.plain)):
        in_turn(label, rounds, partial(play, CHITS_60, games), partial(play, CHITS_120, games))


def zones(run: Runners, rounds: int) -> None:
    heading("Ten times the zones, one thread", "Three, a turn", "Thirty, a turn", "Times the time")
    three, thirty = (partial(run.simulate, rule, rule.games(120_000_000)) for rule in (THREE_ZONES, THIRTY_ZONES))
    in_turn("A die for each zone", rounds, three, thirty)


def threads(run: Runners, rounds: int) -> None:
    heading("Threads", "Two, a turn", "One, a turn", "Times as fast")
    two, one = (partial(run.simulate, ZONAL, 40_000_000, count) for count in (2, 1))
    in_turn("Zonal baseline", rounds, two, one)


def solver(run: Runners, rounds: int) -> None:
    heading("Exact odds, one thread", "friction", "icepool", "Times as fast")
    in_turn("`worst_drought` and `attack_time`, zonal baseline", rounds, run.solver, run.icepool)


def pools(run: Runners, rounds: int) -> None:
    heading("Pools of dice, one thread", "friction", "icepool", "Times as fast")
    cases = {
        "The best ten of 20d10": ("best-ten", "baseline"),
        "Danger dice, 4 against 3": ("danger-dice", "small"),
        "Danger dice, 11 against 11": ("danger-dice", "baseline"),
        "Face to face, one d20 each": ("face-to-face", "over twenty"),
        "Face to face, three d20s against two": ("face-to-face", "baseline"),
        "Face to face, five d20s each": ("face-to-face", "five each"),
        "Six exploding d10s, keep three": ("roll-and-keep", "baseline"),
        "Ten exploding d10s, keep five": ("roll-and-keep", "ten keep five"),
    }
    for label, case in cases.items():
        in_turn(label, rounds, partial(run.pool, *case), partial(run.pool_peer, *case))


def reading(run: Runners, rounds: int) -> None:
    heading("Checking and lowering every variant", "The TOML alone", "friction", "Times the time")
    for name in ("zonal-command", "command-cards", "zonal-battle"):
        in_turn(f"`{name}`", rounds, partial(run.reading, name, "toml_seconds"), partial(run.reading, name, "seconds"))


def choices(run: Runners, rounds: int) -> None:
    heading("Best play, one thread", "friction", "NumPy", "Times as fast")
    in_turn("`control`, six variants of `zonal-attack`", rounds, run.best_play, run.value_iteration)


def whole(run: Runners, rounds: int) -> None:
    def plain_for_as_many_turns() -> float:
        games = 0
        for path in (REPORT / "summary.csv", *REPORT.glob("sweep*.csv")):
            # Each case or cell has a row for each measure, so the rows of one measure count it once.
            rows = rows_of(path)
            games += sum(int(row["games"]) for row in rows if row["measure"] == rows[0]["measure"])
        return run.plain(ZONAL, games) * games * ZONAL.turns

    heading("Whole run", "friction, two threads", "Plain Rust, as many turns", "Times as fast")
    run.simulate(ZONAL, 1_000_000)
    default = partial(run.friction, "run", "zonal-command", "--threads=2")
    in_turn("`friction run zonal-command`", rounds, default, plain_for_as_many_turns)


def scaling(run: Runners, rounds: int) -> None:
    heading("Ten times the", "Before", "After", "Times the time")
    quick = ("--engine=simulate", "--no-charts", "--threads=1")
    army = BENCHES / "scaling.toml"
    sweep = ("sweep", army, "--set=zones.army.units=4", "--games=40000", *quick)
    growths: dict[str, Callable[[int], list[object]]] = {
        "Games, from 4 million": lambda times: simulation(ZONAL, 4_000_000 * times),
        "Turns, from 24": lambda times: [*simulation(ZONAL, 4_000_000), f"--set=turns={24 * times}"],
        "Units, from 100": lambda times: ["run", army, f"--set=zones.army.units={100 * times}", *quick],
        "Sweep cells, from 100": lambda times: [*sweep, f"--vary=chance=1..{100 * times}"],
    }
    for label, arguments in growths.items():
        in_turn(label, rounds, partial(run.friction, *arguments(1)), partial(run.friction, *arguments(10)))


def memory(run: Runners, _rounds: int) -> None:
    if sys.platform != "linux":
        print("\nMemory is measured only on Linux.")
        return
    heading("Memory, two threads", "Peak")
    print(f"| `friction run zonal-command` | {run.megabytes('run', 'zonal-command', '--threads=2'):.0f} MB |")
    for label, turns in (("million", 10**6), ("billion", 10**9)):
        games = ZONAL.games(turns) + 1
        print(f"| Zonal baseline, a {label} turns | {run.megabytes(*simulation(ZONAL, games, 2)):.0f} MB |")
        run.check_report(ZONAL, games)


def main() -> None:
    every = (peers, chits, zones, threads, solver, pools, reading, choices, whole, scaling, memory)
    tables = {table.__name__: table for table in every}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("tables", nargs="*", help="default: all")
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    if options.rounds < 1 or not set(options.tables) <= set(tables):
        parser.error(f"give at least one round, and tables from: {', '.join(tables)}")
    run = Runners()
    for name in options.tables or tables:
        tables[name](run, options.rounds)


if __name__ == "__main__":
    main()
