"""The magics, in a real IPython shell and with the built program, whose path is the argument."""

import contextlib
import io
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from IPython.core.error import UsageError
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "grader/packaging/python"))
from cdplab import command

NO_HISTORY = Config({"HistoryManager": {"enabled": False}})
RACY = (ROOT / "solutions/03_parent_child/wrong/doubles_after_launch.cu").read_text()


class Magics(unittest.TestCase):
    def setUp(self):
        stack = contextlib.ExitStack()
        self.addCleanup(stack.close)
        self.folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        os.environ["IPYTHONDIR"] = str(self.folder / "ipython")
        os.environ["XDG_STATE_HOME"] = str(self.folder / "state")
        stack.callback(os.chdir, Path.cwd())
        subprocess.run(
            [command.PROGRAM, "init", self.folder / "labs", "--labs", "3", "--notebooks"],
            check=True,
            capture_output=True,
        )
        os.chdir(self.folder / "labs/labs/03_parent_child")
        self.shell = InteractiveShell.instance(config=NO_HISTORY)
        self.shell.run_line_magic("reload_ext", "cdplab")

    def run_cell(self, line, cell):
        with capture_output() as captured:
            self.shell.run_cell_magic("cdplab", line, cell)
        return captured

    def test_a_finding_has_the_line_of_the_cell(self):
        (shown,) = self.run_cell("check 3", "\nint broken\n").outputs
        self.assertRegex(shown.data["text/plain"], r"\.cdplab-cells/3\.cu:[34]")

    def test_the_page_is_framed_and_a_hint_follows_the_cell(self):
        (shown,) = self.run_cell("check parent_child", '// "><b>\n' + RACY).outputs
        self.assertIn("error[race]", shown.data["text/plain"])
        self.assertEqual(shown.data["text/html"].count("<"), 2)
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            self.shell.run_line_magic("cdplab", "hint parent_child")
        self.assertIn("the moment it is launched", " ".join(printed.getvalue().split()))

    def test_a_program_keeps_its_output_and_arguments(self):
        program = "#include <cstdio>\nint main(int, char** words) { puts(words[1]); }\n"
        self.assertEqual(self.run_cell("run -- 'two words'", program).stdout, "two words\n")

    def test_bad_usage_is_explained(self):
        self.assertIn("there is no lab", self.run_cell("check sort", "int a;").stderr)
        with self.assertRaises(UsageError):
            self.run_cell("grade", "int a;")

    def test_a_written_notebook_checks_its_skeleton_and_is_graded_when_filled_in(self):
        notebook = json.loads(Path("parent_child.ipynb").read_text())
        (cell,) = [each for each in notebook["cells"] if each["source"].startswith("%%cdplab")]
        with capture_output() as captured:
            self.shell.run_cell(cell["source"])
        self.assertIn("not-started", captured.outputs[0].data["text/plain"])

        solution = (ROOT / "solutions/03_parent_child/parent_child.cu").read_text()
        cell["source"] = "%%cdplab check parent_child\n" + solution
        (self.folder / "class/ana").mkdir(parents=True)
        (self.folder / "class/ana/week 3.ipynb").write_text(json.dumps(notebook))
        grade = [command.PROGRAM, "grade", "class", "--out", "out"]
        subprocess.run(grade, check=True, capture_output=True, cwd=self.folder)
        self.assertIn("ana,ana,10,", (self.folder / "out/grades.csv").read_text())


if __name__ == "__main__":
    command.PROGRAM = Path(sys.argv.pop()).resolve()
    unittest.main()
