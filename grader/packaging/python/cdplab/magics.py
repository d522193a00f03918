"""`%%cdplab` runs a command on the code in its cell, and `%cdplab` runs any other."""

import html
import os
import shlex
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from IPython.core.error import UsageError
from IPython.core.magic import Magics, line_cell_magic, magics_class
from IPython.display import display

from cdplab import command

# Findings name these files, so their replay commands work in a terminal too.
CELLS = Path(".cdplab-cells")
USAGE = "begin the cell with %%cdplab check LAB, %%cdplab profile [LAB] or %%cdplab run"


def lab_in(words: list[str]) -> str | None:
    return words[1] if len(words) > 1 and not words[1].startswith("-") else None


def cell_file(lab: str | None) -> Path:
    return CELLS / f"{Path(lab or 'program').name}.cu"


def arguments_for_cell(words: list[str], page: Path) -> list[str]:
    """The command line for a cell, with what follows `--` still last."""
    lab = lab_in(words)
    if words[:1] not in ([["check"], ["profile"]] if lab else [["run"], ["profile"]]):
        raise UsageError(USAGE)
    source = str(cell_file(lab))
    inputs = [lab, "--file", source] if lab else [source, "-I", "."]
    return [words[0], *inputs, "--html", str(page), *words[2 if lab else 1 :]]


def run_command(arguments: list[str], *, shows_output: bool) -> subprocess.CompletedProcess[str]:
    """Standard output appears as it is written, if it is shown. Stopping the cell stops cdplab."""
    with (
        tempfile.TemporaryFile("w+", errors="replace") as errors,
        subprocess.Popen(
            ["cdplab", *arguments],
            executable=command.PROGRAM,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            errors="replace",
            env=os.environ | {"NO_COLOR": "1"},
        ) as process,
    ):
        kept = []
        try:
            for line in process.stdout or ():
                if shows_output:
                    print(line, end="")
                else:
                    kept.append(line)
        except KeyboardInterrupt:
            process.send_signal(signal.SIGINT)
            process.communicate()
        status = process.wait()
        errors.seek(0)
        return subprocess.CompletedProcess(arguments, status, "".join(kept), errors.read())


def framed(page: str) -> str:
    """The page runs its own scripts, and cannot reach the notebook's."""
    # Otherwise a link within the page would load the notebook's address into the frame.
    page = page.replace("<title>", '<base href="about:srcdoc"><title>', 1)
    return (
        f'<iframe sandbox="allow-scripts" title="cdplab" srcdoc="{html.escape(page)}" '
        'style="width: 100%; height: 44rem; border: 0; resize: vertical"></iframe>'
    )


@magics_class
class CdplabMagics(Magics):
    @line_cell_magic
    def cdplab(self, line: str, cell: str | None = None) -> None:
        """%%cdplab check LAB, %%cdplab profile [LAB], %%cdplab run; %cdplab hint LAB."""
        words = shlex.split(line)
        if cell is None:
            self.run_line(words)
        else:
            self.run_cell(words, cell)

    def run_line(self, words: list[str]) -> None:
        lab = lab_in(words)
        if words[:1] == ["hint"] and lab and cell_file(lab).exists():
            words += ["--file", str(cell_file(lab))]
        print(run_command(words, shows_output=True).stderr, end="", file=sys.stderr)

    def run_cell(self, words: list[str], cell: str) -> None:
        lab = lab_in(words)
        with tempfile.TemporaryDirectory() as folder:
            page = Path(folder, "page.html")
            arguments = arguments_for_cell(words, page)
            CELLS.mkdir(exist_ok=True)
            # The empty line stands for the magic's own, so that line numbers are the cell's.
            cell_file(lab).write_text("\n" + cell, encoding="utf-8")
            ran = run_command(arguments, shows_output=lab is None)
            text = ran.stdout + ran.stderr
            if not page.exists():
                print(text, end="", file=sys.stderr)
                return
            display({"text/html": framed(page.read_text("utf-8")), "text/plain": text}, raw=True)
