"""Finds the cdplab program, and starts it."""

import os
import sys
from pathlib import Path

PROGRAM = Path(__file__).parent / "prefix/bin/cdplab"


def main() -> None:
    os.execv(PROGRAM, sys.argv)
