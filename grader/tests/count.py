"""Counts the single tests in a Meson log, where each program is only one entry."""

import json
import re
import sys
from collections import Counter
from pathlib import Path


def count_program(result: str, output: str) -> Counter[str]:
    """Reads the output of GoogleTest or unittest. Any other program counts as one test."""
    counts: Counter[str] = Counter()
    for name, mark in {"passed": "OK", "failed": "FAILED", "skipped": "SKIPPED"}.items():
        counts[name] = len(re.findall(rf"\[ +{mark} +\] \S+.* \(\d+ ms\)$", output, re.MULTILINE))
    if summary := re.search(r"^Ran (\d+) tests? in .*\n\n(.*)$", output, re.MULTILINE):
        for name, number in re.findall(r"(failures|errors|skipped)=(\d+)", summary[2]):
            counts["skipped" if name == "skipped" else "failed"] += int(number)
        counts["passed"] += max(0, int(summary[1]) - counts["failed"] - counts["skipped"])
    if result not in ("OK", "SKIP"):
        counts["failed"] = max(counts["failed"], 1)  # A crash prints no failure.
    elif not any(counts.values()):
        counts["passed" if result == "OK" else "skipped"] = 1
    return counts


def failures_in(output: str) -> list[str]:
    """What each failed GoogleTest printed, which is otherwise lost among those that passed."""
    tests = re.split(r"^(?=\[ RUN +\] )", output, flags=re.MULTILINE)
    up_to_verdict = re.compile(r".*?^\[ +FAILED +\] [^\n]* ms\)$", re.DOTALL | re.MULTILINE)
    return [failure[0] for failure in map(up_to_verdict.match, tests) if failure]


def main(log: Path) -> int:
    if not log.is_file():
        print("no tests ran", file=sys.stderr)
        return 1
    total: Counter[str] = Counter()
    for line in log.read_bytes().splitlines():
        entry = json.loads(line)
        output = entry.get("stdout", "") + entry.get("stderr", "")
        total += count_program(entry["result"], output)
        for failure in failures_in(output):
            print(failure)
    print(f"{total['passed']} passed, {total['failed']} failed, {total['skipped']} skipped")
    return 1 if total["failed"] or not any(total.values()) else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
