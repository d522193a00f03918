"""The cdplab command, and its magics for notebooks: `%load_ext cdplab`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from IPython.core.interactiveshell import InteractiveShell


def load_ipython_extension(shell: "InteractiveShell") -> None:
    # Here, because the command must work without IPython.
    from cdplab.magics import CdplabMagics

    shell.register_magics(CdplabMagics)
