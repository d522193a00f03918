#!/usr/bin/env python3
"""Compares `cdplab profile` with what a card gave for the programs of a folder."""

import argparse
import csv
import itertools
import json
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

EXACT = [
    "global_load_requests",
    "global_load_sectors",
    "global_store_requests",
    "global_store_sectors",
    "shared_excess_wavefronts",
    "flops",
]


@dataclass
class Outcome:
    row: dict[str, str]
    estimate: float
    wrong_counters: list[str]

    @property
    def measured(self) -> float:
        return float(self.row["microseconds"])

    @property
    def factor(self) -> float:
        return max(self.estimate / self.measured, self.measured / self.estimate)


def seconds_for(cdplab: str, command: str, folder: Path, row: dict[str, str], *flags: str) -> float:
    words = [
        cdplab,
        command,
        str(folder / row["program"]),
        *flags,
        "--",
        row["variant"],
        row["input"],
    ]
    start = time.perf_counter()
    subprocess.run(words, check=command == "profile", capture_output=True)
    return time.perf_counter() - start


def compare(cdplab: str, folder: Path, row: dict[str, str], flags: list[str]) -> Outcome:
    with tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch) / "profile.json"
        seconds_for(cdplab, "profile", folder, row, "--report", str(file), *flags)
        report = json.loads(file.read_text())
    wrong = [
        name
        for name in EXACT
        if row[name] and abs(report["counters"][name] - int(row[name])) > 0.02 * int(row[name])
    ]
    outcome = Outcome(row, report["estimate_microseconds"], wrong)
    print(
        f"{row['program']:16} {row['variant']:17} {row['input']:>9} {outcome.measured:8.1f} "
        f"{outcome.estimate:8.1f}  {report['bound']:17}",
        *wrong,
        flush=True,
    )
    return outcome


def summarize(outcomes: list[Outcome]) -> None:
    counted = [each for each in outcomes if each.row["flops"]]
    pairs = [
        (a, b)
        for a, b in itertools.permutations(outcomes, 2)
        if all(a.row[key] == b.row[key] for key in ("program", "input"))
        and b.measured >= 1.5 * a.measured
    ]
    print(
        f"counters within 2%: {sum(not each.wrong_counters for each in counted)} of {len(counted)}"
    )
    for factor in (2, 1.5):
        near = sum(each.factor <= factor for each in outcomes)
        print(f"times within a factor of {factor}: {near} of {len(outcomes)}")
    errors = [abs(each.estimate / each.measured - 1) for each in outcomes]
    print(f"median error: {statistics.median(errors):.0%}")
    print(
        f"pairs in the right order: {sum(a.estimate < b.estimate for a, b in pairs)} of {len(pairs)}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("times", type=Path, help="what record.py printed, beside the programs")
    parser.add_argument("--cdplab", default="./cdplab")
    parser.add_argument("--card", help="the card's file, if it is no H100")
    parser.add_argument(
        "--beside-run", action="store_true", help="also time `profile` against `run`"
    )
    options = parser.parse_args()
    folder = options.times.parent
    with options.times.open() as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    flags = ["--card", options.card] if options.card else []
    summarize([compare(options.cdplab, folder, row, flags) for row in rows])
    if options.beside_run:
        # The first run of each program builds it.
        for row in {row["program"]: row for row in rows}.values():
            seconds_for(options.cdplab, "run", folder, row)
        profile, run = (
            sum(seconds_for(options.cdplab, command, folder, row) for row in rows)
            for command in ("profile", "run")
        )
        print(f"time of profile beside run: {profile / run:.2f}")


if __name__ == "__main__":
    main()
