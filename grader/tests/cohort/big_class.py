#!/usr/bin/env python3
"""Invents a large, messy class in each platform's layout, grades it, and checks every mark.

Too slow for the test suite. Usage: big_class.py CDPLAB FOLDER [--students N] [--layout NAME]
The expected marks are those that `cdplab check` gives to the clean sources.
"""

import argparse
import csv
import io
import json
import random
import subprocess
import sys
import tarfile
import unicodedata
import zipfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
LABS = {"parent_child": ("03", 20), "dfs": ("04", 15)}  # Number, and the column's points.
LAYOUTS = ["canvas", "moodle", "blackboard", "brightspace", "git", "plain"]
GIVEN = ["Zoë", "Ivo", "Ngọc", "José", "Mary-Ann", "伟", "Søren", "Ayşe"]
FAMILY = ["O'Nuala-Réti", "Brandt", "van der Berg", "Müller", "Łęcki"]

Files = dict[str, bytes]


@dataclass
class Source:
    text: bytes
    score: float
    most: float


@dataclass
class Student:
    number: int
    given: str
    family: str
    files: Files
    answers: dict[str, Source]

    @property
    def login(self) -> str:
        return f"u_{self.number}-x"


def zipped(files: Files) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name: str, content: bytes) -> bytes:
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        header = tarfile.TarInfo(name)
        header.size = len(content)
        archive.addfile(header, io.BytesIO(content))
    return buffer.getvalue()


def sources_of(cdplab: str, lab: str) -> list[Source]:
    """The solution, then a few wrong answers."""
    folder = ROOT / "solutions" / f"{LABS[lab][0]}_{lab}"
    sources = []
    for file in [folder / f"{lab}.cu", *sorted(folder.glob("wrong/*.cu"))[:3]]:
        command = [cdplab, "check", lab, "--file", str(file), "--json", "--gpu=off"]
        result = json.loads(subprocess.run(command, capture_output=True, check=False).stdout)
        verdict = result["labs"][0]
        sources.append(Source(file.read_bytes(), verdict["score"], verdict["max_score"]))
    return sources


def messy(lab: str, text: bytes, solution: bytes, chance: random.Random) -> Files:
    folder = f"{LABS[lab][0]}_{lab}"
    skeleton = (ROOT / "labs" / folder / f"{lab}.cu").read_bytes()
    repository = {f"r/labs/{folder}/{lab}.cu": text, f"r/solutions/{folder}/{lab}.cu": solution}
    litter = {f"my lab/{lab}.cu": text, f"__MACOSX/my lab/._{lab}.cu": b"\0\5\26\7"}
    forms: list[Files] = [
        {f"{lab}.cu": text},
        {f"{lab.title()} (1).CU": text},
        {f"{lab}-2.cu.txt": b"\xef\xbb\xbf" + text.replace(b"\n", b"\r\n")},
        {f"{lab}.cu": text.decode().encode("utf-16")},
        {f"7_12_übung{LABS[lab][0]} $(true).cu": text, f"{lab}.cu": skeleton, "report.pdf": b"%PDF"},
        {f"repo{LABS[lab][0]}.zip": zipped(repository)},
        {f"mac{LABS[lab][0]}.zip": zipped(litter)},
        {f"deep{LABS[lab][0]}.zip": zipped({"in.tar.gz": tarred(f"./{lab}.cu", text)})},
    ]
    return chance.choice(forms)


def invent(count: int, sources: dict[str, list[Source]], distinct: bool) -> list[Student]:
    chance = random.Random(1)
    students = []
    for number in range(count):
        tag = "".join(chr(ord("a") + int(digit)) for digit in str(number))
        student = Student(number, chance.choice(GIVEN), chance.choice(FAMILY) + tag, {}, {})
        for lab in LABS if number % 20 != 7 else []:
            source = student.answers[lab] = chance.choice(sources[lab])
            text = source.text + (f"__device__ int of_{tag};\n".encode() if distinct else b"")
            student.files |= messy(lab, text, sources[lab][0].text, chance)
        students.append(student)
    return students


def entries(layout: str, student: Student) -> Files:
    """The student's part of the download, with an older attempt where a platform keeps them."""
    number, name = student.number, f"{student.given} {student.family}"
    files: Files = {}
    for i, (file, content) in enumerate(student.files.items()):
        if layout == "canvas":
            squashed = "".join(filter(str.isalnum, (student.family + student.given).lower()))
            late = "_LATE" if number % 9 == 0 else ""
            start = f"{squashed}{late}_{1000 + number}_{900000 + 10 * number + i}_"
        elif layout == "moodle":
            written = unicodedata.normalize("NFD", name.replace("'", ""))
            start = f"{written}_{1000 + number}_assignsubmission_file{['/', '_/', '_'][number % 3]}"
        elif layout == "blackboard":
            head = f"Week_4_{student.login}_attempt_2026-03-02-"
            files[head + "09-00-00_dfs.cu"] = b"__global__ void dfs() { old }"
            files[head + "16-05-09.txt"] = f"Name: {name} ({student.login})\r\n".encode()
            start = head + "16-05-09_"
        elif layout == "brightspace":
            head = f"{60000 + number}-8841 - {name} - Mar 2, 2026 "
            files[head + "1155 AM/dfs.cu"] = b"__global__ void dfs() { old }"
            start = head + "105 PM/"
        elif layout == "git":
            start = f"cdp-4-submissions/cdp-4-{student.login}/"
            files[start + ".git/HEAD"] = b"ref: refs/heads/main\n"
        else:
            start = f"{student.login}/"
        files[start + file] = content
    return files


def gradebook(layout: str, students: list[Student]) -> list[list[object]]:
    titles = [(f"Lab {int(number)}", points) for number, points in LABS.values()]
    rows: list[list[object]]
    if layout == "moodle":
        rows = [["Identifier", "Full name", "Grade", "Maximum Grade", "Last modified (grade)"]]
        for s in students:
            rows.append([f"Participant {1000 + s.number}", f"{s.given} {s.family}", "", 40, "-"])
    elif layout == "blackboard":
        columns = [f"{title} [Total Pts: {most} Score] |55{most}" for title, most in titles]
        rows = [["Last Name", "First Name", "Username", *columns]]
        rows += [[s.family, s.given, s.login, "", "Needs Grading" * bool(s.files)] for s in students]
    elif layout == "brightspace":
        columns = [f"{title} Points Grade <Numeric MaxPoints:{most}>" for title, most in titles]
        rows = [["Username", "Last Name", "First Name", *columns, "End-of-Line Indicator"]]
        rows += [[f"#{s.login}", s.family, s.given, "", "", "#"] for s in students]
    else:
        columns = [f"{title} (77{most})" for title, most in titles]
        rows = [["Student", "ID", "SIS Login ID", "Section", *columns, "Exam (1)"]]
        rows += [["    Points Possible", "", "", "", *(most for _, most in titles), 9]]
        for s in students:
            rows.append([f"{s.family}, {s.given}", 1000 + s.number, s.login, "A", "", "", 5])
    return rows


def expected_cells(layout: str, student: Student) -> list[float | None]:
    answers = student.answers.values()
    if not answers:
        return [None] * (1 if layout == "moodle" else len(LABS))
    if layout == "moodle":
        return [40 * sum(a.score for a in answers) / sum(a.most for a in answers)]
    return [LABS[lab][1] * a.score / a.most for lab, a in student.answers.items()]


def wrong_cells(layout: str, students: list[Student], out: Path) -> int:
    with next(out.glob("*-import.csv")).open(encoding="utf-8", newline="") as file:
        header, *rows = csv.reader(file)
    columns = [i for i, title in enumerate(header) if title.startswith(("Lab", "Grade"))]
    wrong = 0
    for student, row in zip(students, rows[-len(students) :], strict=True):
        for column, mark in zip(columns, expected_cells(layout, student), strict=True):
            cell = row[column]
            if cell != "" if mark is None else cell == "" or abs(float(cell) - mark) > 0.006:
                print(f"{layout}: {row} should have {mark}")
                wrong += 1
    return wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cdplab")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--students", type=int, default=400)
    parser.add_argument("--layout", choices=LAYOUTS, action="append")
    parser.add_argument("--distinct", action="store_true", help="no two sources are equal")
    options = parser.parse_args()
    sources = {lab: sources_of(options.cdplab, lab) for lab in LABS}
    students = invent(options.students, sources, options.distinct)
    wrong = 0
    earlier: list[str] = []  # The layouts have the same sources, which are graded once.
    for layout in options.layout or LAYOUTS:
        base = options.folder / layout
        base.mkdir(parents=True, exist_ok=True)
        files = {k: v for student in students for k, v in entries(layout, student).items()}
        (base / "in.zip").write_bytes(zipped(files))
        with (base / "roster.csv").open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows(gradebook(layout, students))
        command = [options.cdplab, "grade", "in.zip", "--roster", "roster.csv", "--out", "out"]
        command += ["--labs", ",".join(LABS)]
        subprocess.run(command + earlier, cwd=base, check=True)
        earlier = earlier or ["--from", str((base / "out").resolve())]
        wrong += wrong_cells(layout, students, base / "out")
    print(f"{wrong} wrong cells")
    return int(wrong > 0)


if __name__ == "__main__":
    sys.exit(main())
