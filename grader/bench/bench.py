"""Measures cdplab beside its peers, in one run, and prints the ratios as a table."""

import argparse
import csv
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
PROGRAMS = Path(__file__).resolve().parent / "profile" / "seen"
RELEASE_COMMIT = "27515a0"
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


def nvcc_build_alone(answer: Path, program: Path) -> Command:
    """The least that nvcc could do for an answer: it gets an empty `main`, and nothing else."""
    source = program.with_suffix(".cu")
    source.write_text(f"#include <cstdio>\n{answer.read_text()}\nint main() {{}}\n")
    includes = [f"-I{ROOT / 'labs' / folder}" for folder in ("common", *CORE_LABS)]
    return ["nvcc", "-rdc=true", "-arch=sm_75", "-std=c++20", *includes, source, "-o", program]


def flat_runs() -> list[list[str]]:
    """The program, variant and input of each run that has counters, and so no device launches."""
    with (PROGRAMS / "h100.tsv").open() as file:
        rows = [
            each for each in csv.DictReader(file, delimiter="\t") if each["global_load_requests"]
        ]
    return [[each["program"], each["variant"], each["input"]] for each in rows]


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
        self.answers: Path | None = options.answers
        self.release: Path | None = options.release
        self.scratch = scratch

    def check_command(self, lab: str, answer: Path) -> Command:
        return [self.cdplab, "check", name_of(lab), "--file", answer, "--no-cache", "--gpu=off"]

    def run_command(self, workload: str, size: int) -> Command:
        """Builds the workload first, so that the command finds it in the cache."""
        command: Command = [*ONE_CORE, self.cdplab, "run", WORKLOADS / workload, "--", str(size)]
        run_once(command)
        return command

    def answers_to(self, lab: str, only_right: bool) -> list[Path]:
        if self.answers and not only_right:
            return sorted((self.answers / name_of(lab)).glob("*.cu"))
        stored = solution_of(lab).parent.glob("right/*.cu" if only_right else "*/*.cu")
        return [solution_of(lab), *sorted(stored)]

    def write_class(self, students: int, only_right: bool) -> Path:
        folder = self.scratch / f"class-{students}-{only_right}"
        for lab in CORE_LABS:
            pool = self.answers_to(lab, only_right)
            for student in range(students):
                path = folder / f"s{student:04}" / f"{name_of(lab)}.cu"
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(pool[student % len(pool)].read_text() + padding(student))
        return folder

    def grade_class(self, folder: Path, gpu: str) -> Cost:
        out = Path(tempfile.mkdtemp(dir=self.scratch)) / "results"
        labs = ",".join(map(name_of, CORE_LABS))
        jobs, pin = (CORES, []) if gpu == "on" else (1, ONE_CORE)
        flags = ["--labs", labs, "--no-cache", f"--gpu={gpu}", "--jobs", str(jobs)]
        cost = run_once([*pin, self.cdplab, "grade", folder, "--out", out, *flags])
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

    def groups(self) -> None:
        answer = WORKLOADS / "groups_answer.cu"
        check = self.check_command("03_parent_child", answer)
        build = nvcc_build_alone(answer, self.scratch / "groups")
        ours, nvcc = run_in_turns([check, build], self.rounds)
        speed_row("`check` with cooperative groups", ours.seconds, "nvcc", nvcc.seconds, 3)

    def foundations(self) -> None:
        for lab in ("f1_vector_add", "f3_matmul", "f6_scan"):
            build = nvcc_build(lab, solution_of(lab).parent, self.scratch / lab)
            check = self.check_command(lab, solution_of(lab))
            ours, nvcc = run_in_turns([check, build], self.rounds)
            ratio = ours.seconds / nvcc.seconds
            row(
                f"`check {name_of(lab)}`",
                f"{duration(ours.seconds)}, {ours.megabytes:.0f} MB",
                f"nvcc: {duration(nvcc.seconds)}",
                f"{ratio:.2f}x the time",
                bound(ratio, 1.5, "x"),
            )

    def grade(self) -> None:
        folder = self.write_class(self.students, only_right=False)
        ours = self.grade_class(folder, "off")
        sample = [
            [*ONE_CORE, *nvcc_build_alone(solution_of(lab), self.scratch / lab)]
            for lab in CORE_LABS
        ]
        nvcc = statistics.mean(cost.seconds for cost in run_in_turns(sample, 2))
        each = ours.seconds / (self.students * len(CORE_LABS))
        speed_row(f"`grade`, {self.students} x 4, per answer", each, "nvcc", nvcc, 22)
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

    def built_release(self) -> Path:
        if self.release is None:
            archive, folder = self.scratch / "release.tar", self.scratch / "release"
            folder.mkdir()
            run_once(["git", "-C", ROOT, "archive", "-o", archive, RELEASE_COMMIT])
            run_once(["tar", "-xf", archive, "-C", folder])
            self.release = folder / "cdplab"
        return self.release

    def programs(self) -> None:
        ratios = []
        for program, *words in flat_runs():
            commands: list[Command] = [
                [*ONE_CORE, cdplab, "run", PROGRAMS / program, "--", *words]
                for cdplab in (self.cdplab, self.built_release())
            ]
            run_in_turns(commands, 1)  # This builds the program.
            ours, release = run_in_turns(commands, min(self.rounds, 3))
            ratios.append(release.seconds / ours.seconds)
        mean = statistics.geometric_mean(ratios)
        row(
            f"`run` on {len(ratios)} textbook kernels",
            "",
            "0.2.0",
            f"{mean:.1f}x faster ({min(ratios):.1f}x to {max(ratios):.1f}x)",
            f"3x: {'met' if mean >= 3 else 'missed'}",
        )

    def matmul(self) -> None:
        native = self.scratch / "native_matmul"
        run_once(["g++", "-O3", "-march=native", WORKLOADS / "native_matmul.cpp", "-o", native])
        command: Command = [*ONE_CORE, self.cdplab, "run", PROGRAMS / "matmul.cu", "--"]
        run_once([*command, "by-columns", "16"])
        commands: list[Command] = [[*command, "by-columns", "1024"], [*ONE_CORE, native, "1024"]]
        ours, limit = run_in_turns(commands, 1)
        ratio = ours.seconds / limit.seconds
        row(
            "A plain 1024 x 1024 product",
            duration(ours.seconds),
            f"native: {duration(limit.seconds)}",
            f"{ratio:.1f}x slower",
            bound(ratio, 15, "x"),
        )
        row("Its memory", f"{ours.megabytes:.0f} MB", target=bound(ours.megabytes, 1000, " MB"))

    def stencil(self) -> None:
        """Each is timed at two sizes, so that what it takes to start does not count."""
        few, many, most = 256, 16_384, 1 << 20
        commands = [self.run_command("stencil.cu", threads) for threads in (few, most)]
        small, large = run_in_turns(commands, self.rounds)
        ours = (large.seconds - small.seconds) / (most - few)
        setup = (WORKLOADS / "stencil.sim").read_text()
        (self.scratch / "small.sim").write_text(setup.replace(f"{many} 1 1", f"{few} 1 1"))
        peer = [
            *ONE_CORE,
            "oclgrind-kernel",
            "--num-threads",
            "1",
            "--data-races",
            "--uninitialized",
        ]
        small, large = (
            run_once([*peer, file], WORKLOADS)
            for file in (self.scratch / "small.sim", "stencil.sim")
        )
        theirs = (large.seconds - small.seconds) / (many - few)
        speed_row("The stencil, per added thread", ours, "Oclgrind", theirs, 450)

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
    usual = ["check", "groups", "foundations", "grade", "programs", "matmul"]
    usual += ["stencil", "tree", "scaling", "step"]
    parser = argparse.ArgumentParser(prog="./cdplab bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(usual)} (the default), or gpu")
    parser.add_argument("--rounds", type=int, default=5, help="runs to take the median of")
    parser.add_argument("--students", type=int, default=400, help="at least 10")
    parser.add_argument("--cdplab", type=Path, default=ROOT / "cdplab", help="the program to time")
    parser.add_argument("--release", type=Path, help="0.2.0's launcher; by default it is built")
    parser.add_argument("--answers", type=Path, help="a folder of answers for each lab, to grade")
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
