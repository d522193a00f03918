"""Installs packages of conda-forge into a folder, on a machine that has no conda.

Usage: conda_forge.py FOLDER PACKAGE...
"""

import asyncio
import sys
from pathlib import Path

import rattler


async def install(prefix: Path, specs: list[str]) -> None:
    """Afterwards the folder holds these packages and what they need, and no others."""
    machine = rattler.VirtualPackage.detect()
    packages = await rattler.solve(["conda-forge"], specs, virtual_packages=machine)
    await rattler.install(packages, prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(Path(sys.argv[1]), sys.argv[2:]))
