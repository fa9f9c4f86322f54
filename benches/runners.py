"""Builds friction and its peers, and runs each once: a command in, its time and checked answers out."""

import csv
import json
import math
import os
import subprocess
import sys
import time
import venv
from dataclasses import dataclass
from pathlib import Path

BENCHES = Path(__file__).resolve().parent
ROOT = BENCHES.parent
WORK = ROOT / "target" / "peers"
REPORT = WORK / "report"
PYTHON = WORK / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


@dataclass(frozen=True)
class Rule:
    """A case of a built-in scenario or one in tests/data/reach, and its name among the plain loops."""

    plain: str
    scenario: str
    variant: str
    side: str
    turns: float
    """In a game, or in an average game."""

    def source(self) -> str | Path:
        file = ROOT / "tests" / "data" / "reach" / f"{self.scenario}.toml"
        return file if file.exists() else self.scenario

    def games(self, turns: int) -> int:
        """How many games make so many turns."""
        return int(turns / self.turns)


def output_of(*command: object) -> str:
    return subprocess.run(
        [str(part) for part in command], check=True, cwd=ROOT, stdout=subprocess.PIPE, text=True
    ).stdout


def rows_of(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def expected(scenario: str, variant: str, side: str) -> list[dict[str, str]]:
    rows = rows_of(ROOT / "tests" / "data" / "expected" / f"{scenario}.csv")
    return [row for row in rows if (row["variant"], row["side"]) == (variant, side)]


def checked_play(who: str, output: str) -> float:
    """The seconds taken, if every variant of zonal-attack has its figures, and they are right."""
    answer = json.loads(output)
    rows = rows_of(ROOT / "tests" / "data" / "expected" / "zonal-attack.csv")
    truths = {(row["variant"], row["measure"]): float(row["exact"]) for row in rows}
    for variant in {row["variant"] for row in rows}:
        for measure, figure in answer["figures"][variant].items():
            if figure is None or abs(figure - truths[variant, measure]) > 1e-9:
                sys.exit(f"{who} is wrong about {measure} in {variant}: {figure}, not {truths[variant, measure]}")
    return float(answer["seconds"])


def checked_pool(who: str, scenario: str, variant: str, output: str) -> float:
    """The seconds taken, if every figure that is known of the pool is there, and right."""
    answer = json.loads(output)
    rows = [row for row in expected("reach", variant, "") if row["scenario"] == scenario]
    if not rows:
        sys.exit(f"nothing is known of {scenario}, {variant}")
    for row in rows:
        figure = answer["means"].get(row["measure"])
        if figure is None or abs(figure - float(row["exact"])) > 1e-9:
            sys.exit(f"{who} is wrong about {row['measure']} in {scenario}, {variant}: {figure}, not {row['exact']}")
    return float(answer["seconds"])


class Runners:
    def __init__(self) -> None:
        if not PYTHON.exists():
            venv.create(WORK, with_pip=True)
        output_of(
            PYTHON, "-m", "pip", "install", "-q", "--disable-pip-version-check", "-r", BENCHES / "requirements.txt"
        )
        benches = (f"--bench={name}" for name in ("plain", "solver", "best_play", "pools", "reading"))
        targets = ("--bin=friction", *benches, "--features=workbench")
        built = output_of("cargo", "build", "--release", *targets, "--message-format=json-render-diagnostics")
        messages = map(json.loads, built.splitlines())
        self.programs: dict[str, str] = {m["target"]["name"]: m["executable"] for m in messages if m.get("executable")}
        # The standard deviation over games of each rule's measures, as friction last found it.
        self.deviations: dict[Rule, dict[str, float]] = {}

    def command(self, *arguments: object) -> list[str]:
        return [self.programs["friction"], *map(str, arguments), "--quiet", "--out", str(REPORT)]

    def friction(self, *arguments: object) -> float:
        """The seconds from the start of the process to its end, with its report written."""
        start = time.perf_counter()
        output_of(*self.command(*arguments))
        return time.perf_counter() - start

    def simulate(self, rule: Rule, games: int, threads: int = 1) -> float:
        """The seconds for each turn."""
        seconds = self.friction(*simulation(rule, games, threads))
        self.check_report(rule, games)
        return seconds / (games * rule.turns)

    def plain(self, rule: Rule, games: int) -> float:
        return self.peer(rule, games, self.programs["plain"], rule.plain)

    def array(self, rule: Rule, games: int, library: str) -> float:
        return self.peer(rule, games, PYTHON, BENCHES / "array_peers.py", library)

    def bits(self, rule: Rule, games: int) -> float:
        return float(json.loads(output_of(self.programs["plain"], "bits", games))["seconds"]) / (games * rule.turns)

    def solver(self) -> float:
        answer = json.loads(output_of(self.programs["solver"]))
        truths = {row["measure"]: float(row["exact"]) for row in expected("zonal-command", "baseline", "")}
        if any(abs(mean - truths[measure]) > 1e-9 for measure, mean in answer["means"].items()):
            sys.exit(f"the solver is wrong: {answer}")
        return float(answer["seconds"])

    def icepool(self) -> float:
        return float(output_of(PYTHON, BENCHES / "icepool_peer.py"))

    def pool(self, scenario: str, variant: str) -> float:
        file = ROOT / "tests" / "data" / "reach" / f"{scenario}.toml"
        return checked_pool("friction", scenario, variant, output_of(self.programs["pools"], file, variant))

    def pool_peer(self, scenario: str, variant: str) -> float:
        output = output_of(PYTHON, BENCHES / "pool_peer.py", scenario, variant)
        return checked_pool("icepool", scenario, variant, output)

    def reading(self, scenario: str, figure: str) -> float:
        return float(json.loads(output_of(self.programs["reading"], scenario))[figure])

    def best_play(self) -> float:
        return checked_play("friction", output_of(self.programs["best_play"]))

    def value_iteration(self) -> float:
        return checked_play("NumPy", output_of(PYTHON, BENCHES / "best_play_peer.py"))

    def peer(self, rule: Rule, games: int, *command: object) -> float:
        """The seconds for each turn, by the peer's own clock, which leaves out its start-up."""
        answer = json.loads(output_of(*command, games))
        self.check(str(command[-1]), rule, games, answer["means"])
        return float(answer["seconds"]) / (games * rule.turns)

    def check_report(self, rule: Rule, games: int) -> None:
        rows = [row for row in rows_of(REPORT / "summary.csv") if row["simulated"]]
        widths = {row["measure"]: float(row["high"]) - float(row["low"]) for row in rows}
        self.deviations[rule] = {measure: width / (2 * 1.96) * math.sqrt(games) for measure, width in widths.items()}
        self.check("friction", rule, games, {row["measure"]: float(row["simulated"]) for row in rows})

    def check(self, who: str, rule: Rule, games: int, means: dict[str, float]) -> None:
        """Stops if a mean is over six standard errors from the truth, which chance all but never does."""
        rows = [row for row in expected(rule.scenario, rule.variant, rule.side) if row["measure"] in means]
        if len(rows) < 10:
            sys.exit(f"{who} gave too few of the measures of {rule.plain}")
        for row in rows:
            measure, truth = row["measure"], float(row.get("exact") or row["simulated"])
            error = math.hypot(self.deviations[rule][measure] / math.sqrt(games), float(row.get("standard_error", 0)))
            if abs(means[measure] - truth) > 6 * error + 1e-9:
                sys.exit(f"{who} is wrong about {measure} in {rule.plain}: {means[measure]}, not {truth}")

    def megabytes(self, *arguments: object) -> float:
        """Peak resident memory, watched in Linux's /proc. (`wait4` would count Python's own as well.)"""
        peak = 0
        with subprocess.Popen(self.command(*arguments), cwd=ROOT, stdout=subprocess.DEVNULL) as process:
            while process.poll() is None:
                status = Path(f"/proc/{process.pid}/status").read_text().splitlines()
                peak = max([peak, *(int(line.split()[1]) for line in status if line.startswith("VmHWM"))])
                time.sleep(0.0005)
        if process.returncode:
            sys.exit(f"friction failed: {arguments}")
        return peak * 1024 / 1e6


def simulation(rule: Rule, games: int, threads: int = 1) -> list[object]:
    """The arguments that simulate one case, with every tally of a report."""
    side = ["--side", rule.side] if rule.side else []
    only = ["--engine=simulate", "--no-charts", "--no-sweeps", f"--games={games}", f"--threads={threads}"]
    return ["run", rule.source(), "--variant", rule.variant, *side, *only]
