"""Measures cdplab beside its peers, in one run, and prints the ratios as a table."""

import argparse
import json
import os
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measure import Command, Cost, bound, duration, row, run_in_turns, run_once, speed_row

ROOT = Path(__file__).resolve().parents[2]
WORKLOADS = Path(__file__).resolve().parent / "workloads"
CORE_LABS = ["01_nested_hello", "02_recursive_print", "03_parent_child", "04_dfs"]
CORES = len(os.sched_getaffinity(0))
ONE_CORE = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]


def name_of(lab: str) -> str:
    return lab.partition("_")[2]


def solution_of(lab: str) -> Path:
    return ROOT / "solutions" / lab / f"{name_of(lab)}.cu"


def nvcc_build(lab: str, answer_folder: Path, program: Path) -> Command:
    """What the lab's Meson target does."""
    includes = [f"-I{folder}" for folder in (answer_folder, ROOT / "labs" / "common")]
    main = ROOT / "labs" / lab / "main.cu"
    return ["nvcc", "-rdc=true", "-arch=sm_75", "-std=c++20", *includes, main, "-o", program]


def padding(student: int, functions: int = 1) -> str:
    """Code that differs for each student, so that no result can serve two of them."""
    return "".join(
        f"\n__device__ int extra_{index}(int x) {{ return x * {student + 2} + {index}; }}"
        for index in range(functions)
    )


class Bench:
    def __init__(self, options: argparse.Namespace, scratch: Path) -> None:
        self.cdplab: Path = options.cdplab
        self.rounds: int = options.rounds
        self.students: int = options.students
        self.scratch = scratch

    def check_command(self, lab: str, answer: Path) -> Command:
        return [self.cdplab, "check", name_of(lab), "--file", answer, "--no-cache", "--gpu=off"]

    def run_command(self, workload: str, size: int) -> Command:
        """Builds the workload first, so that the command finds it in the cache."""
        command: Command = [*ONE_CORE, self.cdplab, "run", WORKLOADS / workload, "--", str(size)]
        run_once(command)
        return command

    def write_class(self, students: int, only_right: bool) -> Path:
        folder = self.scratch / f"class-{students}-{only_right}"
        for lab in CORE_LABS:
            answers = [solution_of(lab), *sorted(solution_of(lab).parent.glob("right/*.cu"))]
            wrong = sorted(solution_of(lab).parent.glob("wrong/*.cu"))
            for student in range(students):
                pool = answers if only_right or student % 3 else wrong
                path = folder / f"s{student:04}" / f"{name_of(lab)}.cu"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(pool[student % len(pool)].read_text() + padding(student))
        return folder

    def grade_class(self, folder: Path, gpu: str) -> Cost:
        out = Path(tempfile.mkdtemp(dir=self.scratch)) / "results"
        labs = ",".join(map(name_of, CORE_LABS))
        flags = ["--labs", labs, "--no-cache", f"--gpu={gpu}", "--jobs", str(CORES)]
        cost = run_once([self.cdplab, "grade", folder, "--out", out, *flags])
        for student in json.loads((out / "results.json").read_text())["students"]:
            if gpu == "on" and any("gpu" not in lab["ran_on"] for lab in student["labs"]):
                raise SystemExit(f"The work of {student['id']} did not run on the GPU.")
        return cost

    def check(self) -> None:
        for lab in CORE_LABS:
            build = nvcc_build(lab, solution_of(lab).parent, self.scratch / lab)
            check = self.check_command(lab, solution_of(lab))
            ours, nvcc = run_in_turns([check, build], self.rounds)
            speed_row(f"`check {name_of(lab)}`", ours.seconds, "nvcc", nvcc.seconds, 5)
            row("Its memory", f"{ours.megabytes:.0f} MB", target=bound(ours.megabytes, 300, " MB"))

    def grade(self) -> None:
        folder = self.write_class(self.students, only_right=False)
        ours = self.grade_class(folder, "off")
        sample = [nvcc_build(lab, folder / "s0001", self.scratch / lab) for lab in CORE_LABS]
        nvcc = statistics.mean(cost.cpu_seconds for cost in run_in_turns(sample, 2))
        each = ours.seconds * CORES / (self.students * len(CORE_LABS))
        speed_row(f"`grade`, {self.students} x 4, per core and answer", each, "nvcc", nvcc, 15)
        tenth = self.write_class(self.students // 10, only_right=False)
        self.growth("students", 10, self.grade_class(tenth, "off"), ours)

    def gpu(self) -> None:
        folder = self.write_class(25, only_right=True)
        ours = self.grade_class(folder, "on")

        def build_and_run(student: Path, lab: str) -> None:
            program = self.scratch / f"{student.name}-{lab}"
            run_once(nvcc_build(lab, student, program))
            run_once([program])

        start = time.perf_counter()
        with ThreadPoolExecutor(CORES) as pool:
            work = [(student, lab) for student in folder.iterdir() for lab in CORE_LABS]
            list(pool.map(lambda pair: build_and_run(*pair), work))
        nvcc = time.perf_counter() - start
        speed_row("`grade --gpu=on`, 100 right answers", ours.seconds, "nvcc and run", nvcc, 5)

    def stencil(self) -> None:
        threads, native_rounds = 16384, 1000
        native = self.scratch / "native_stencil"
        run_once(["g++", "-O3", "-march=native", WORKLOADS / "native_stencil.cpp", "-o", native])
        commands = [self.run_command("stencil.cu", threads)]
        commands.append([*ONE_CORE, native, str(threads), str(native_rounds)])
        ours, limit = run_in_turns(commands, self.rounds)
        flags = ["--num-threads", "1", "--data-races", "--uninitialized"]
        peer = run_once([*ONE_CORE, "oclgrind-kernel", *flags, "stencil.sim"], WORKLOADS)
        speed_row("The stencil, all checks, one core", ours.seconds, "Oclgrind", peer.seconds, 50)
        once = limit.seconds / native_rounds
        slower = f"{ours.seconds / once:.0f}x slower"
        row("The same", duration(ours.seconds), f"native: {duration(once)}", slower)

    def tree(self) -> None:
        commands = [self.run_command("tree.cu", depth) for depth in (1, 8, 10)]
        idle, small, large = run_in_turns(commands, self.rounds)
        each_small = (small.seconds - idle.seconds) / 21_845
        each = (large.seconds - idle.seconds) / 349_525
        ratio = each / each_small
        row(
            "The tree at depth 10, per grid",
            f"{duration(each)}; {1 / each:,.0f} launches a second",
            f"depth 8: {duration(each_small)}",
            f"{ratio:.2f}x the time",
            bound(ratio, 1.5, "x"),
        )
        row("Its memory", f"{large.megabytes:.0f} MB", target=bound(large.megabytes, 1000, " MB"))

    def scaling(self) -> None:
        for what, workload, size, factor in [
            ("threads", "stencil.cu", 65_536, 8),
            ("output", "output.cu", 50_000, 10),
        ]:
            commands = [self.run_command(workload, n) for n in (size, size * factor)]
            self.growth(what, factor, *run_in_turns(commands, self.rounds))
        lab, commands = CORE_LABS[2], []
        for lines in (200, 2000):
            answer = self.scratch / f"lines{lines}.cu"
            answer.write_text(solution_of(lab).read_text() + padding(0, lines))
            commands.append(self.check_command(lab, answer))
        self.growth("source lines", 10, *run_in_turns(commands, self.rounds))

    @staticmethod
    def growth(what: str, factor: int, small: Cost, large: Cost) -> None:
        longer, larger = large.seconds / small.seconds, large.megabytes / small.megabytes
        row(
            f"{factor} times the {what}",
            f"{duration(large.seconds)}, {large.megabytes:.0f} MB",
            f"{duration(small.seconds)}, {small.megabytes:.0f} MB",
            f"{longer:.1f}x the time, {larger:.1f}x the memory",
            bound(max(longer, larger), round(1.2 * factor, 1), "x"),
        )

    def step(self) -> None:
        """A step back from a run's end is the dearest, since it makes the whole run twice."""
        steps = 4
        for lab, case in [("10_quicksort", "shuffled"), ("12_mandelbrot", "whole")]:
            words: Command = [name_of(lab), "--file", solution_of(lab), "--case", case]
            scripts = ["run\n", "run\n" + "reverse-step\n" * steps]
            feed = ["sh", "-c", 'printf %s "$0" | "$@"']
            check: Command = [self.cdplab, "check", *words, "--gpu=off"]
            run_once(check)
            checked, ended, stepped = run_in_turns(
                [check, *([*feed, script, self.cdplab, "debug", *words] for script in scripts)],
                self.rounds,
            )
            seconds = max(stepped.seconds - ended.seconds, 1e-4) / steps
            work = f"A step back in {name_of(lab)}, case {case}"
            speed_row(work, seconds, "check --case", checked.seconds, 1)


def main() -> None:
    usual = ["check", "grade", "stencil", "tree", "scaling", "step"]
    parser = argparse.ArgumentParser(prog="./cdplab bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(usual)} (the default), or gpu")
    parser.add_argument("--rounds", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--students", type=int, default=400, help="at least 10")
    parser.add_argument("--cdplab", type=Path, default=ROOT / "cdplab", help="the program to time")
    options = parser.parse_args()
    if not set(options.parts) <= {*usual, "gpu"}:
        parser.error(f"the parts are {', '.join(usual)} and gpu")
    if options.students < 10 or options.rounds < 1:
        parser.error("it takes at least 10 students and 1 round")
    row("Work", "cdplab", "Beside", "Ratio", "Target")
    row(*["---"] * 5)
    with tempfile.TemporaryDirectory(prefix="cdplab-bench-") as scratch:
        bench = Bench(options, Path(scratch))
        for part in options.parts or usual:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
