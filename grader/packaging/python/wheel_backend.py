"""Builds the wheel with meson-python, on a machine that has only g++.

The C++ libraries are conda-forge's, unpacked into a temporary folder. auditwheel then copies them
into the wheel.
"""

import asyncio
import importlib.metadata
import os
import platform
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import conda_forge
import mesonpy

build_sdist = mesonpy.build_sdist

# From PyPI or the system instead.
TOOLS = ("gxx", "meson", "ninja")
# Later builds of these need a newer libstdc++ than Ubuntu 22.04 has.
OLD_ENOUGH = ["icu<74", "fmt<10.2"]


def library_specs() -> list[str]:
    """The packages of environment.yml that are marked for no special purpose."""
    listed = Path("environment.yml").read_text().partition("dependencies:")[2]
    lines = re.findall(r"^ +- (\S+) *(.*)$", listed, re.MULTILINE)
    return [
        spec
        for spec, comment in lines
        if not re.fullmatch(r"# \w+", comment) and not spec.startswith(TOOLS)
    ]


def use_libraries(prefix: Path) -> None:
    runtime = importlib.metadata.distribution("nvidia-cuda-runtime")
    os.environ.update(
        CDPLAB_CUDA=str(runtime.locate_file("nvidia/cu13")),
        CPLUS_INCLUDE_PATH=f"{prefix}/include",
        LDFLAGS=f"-Wl,-rpath-link,{prefix}/lib",
        PKG_CONFIG=f"{prefix}/bin/pkg-config",
        PKG_CONFIG_PATH=f"{prefix}/lib/pkgconfig:{prefix}/share/pkgconfig",
    )


def run_module(*words: str | Path, **variables: str) -> None:
    subprocess.run([sys.executable, "-m", *words], check=True, env=os.environ | variables)


def build_wheel(
    wheel_directory: str,
    config_settings: dict[str, str] | None = None,
    metadata_directory: str | None = None,
) -> str:
    if platform.system() != "Linux" or shutil.which("g++") is None:
        sys.exit("cdplab needs Linux and g++. On Debian or Ubuntu, run: sudo apt install g++")
    with tempfile.TemporaryDirectory() as folder:
        prefix, repaired = Path(folder, "libraries"), Path(folder, "repaired")
        asyncio.run(conda_forge.install(prefix, library_specs() + OLD_ENOUGH))
        use_libraries(prefix)
        built = Path(folder, mesonpy.build_wheel(folder, config_settings, metadata_directory))
        repair = ["auditwheel", "repair", "--wheel-dir", str(repaired), str(built)]
        run_module(*repair, LD_LIBRARY_PATH=f"{prefix}/lib")
        # It holds a program and no extension module, so it suits every version of Python.
        retag = ["wheel", "tags", "--python-tag=py3", "--abi-tag=none", "--remove"]
        run_module(*retag, *repaired.iterdir())
        (wheel,) = repaired.iterdir()
        shutil.copy(wheel, wheel_directory)
    return wheel.name
