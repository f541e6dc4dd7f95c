"""How Jupyter shows a result or a verdict."""

from importlib import import_module


class Displayed:
    def _repr_markdown_(self) -> str:
        # Jupyter asks the object itself, but printing is a higher layer: so it is found by name.
        shown: str = import_module("verify.report.printouts.display").markdown(self)
        return shown
