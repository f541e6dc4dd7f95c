"""Authors' figures, drawn with Matplotlib in one style, and the same on every run."""

import inspect
import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from verify.proof.errors import Place, explained
from verify.proof.results import Figure
from verify.report.extras import require

if TYPE_CHECKING:
    import matplotlib.figure

_INCHES = (3.2, 2.5)
_COLOURS = ["#1f62a8", "#d1600f", "#1a8a55", "#a23b8f", "#6b6b6b"]
_STYLE = {
    "font.family": ["STIXGeneral", "DejaVu Sans"],
    "mathtext.fontset": "stix",
    "font.size": 9.5,
    "axes.titlesize": 10,
    "axes.prop_cycle": f"cycler(color={_COLOURS})",
    "axes.formatter.min_exponent": 3,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 3,
    "legend.frameon": False,
    "legend.fontsize": 9,
    "svg.hashsalt": "verify",
    "pdf.fonttype": 42,
}
_UNDATED: dict[str, dict[str, Any]] = {
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
    "pdf": {"CreationDate": None},
    "png": {},
}


@contextmanager
def _styled(figure: Figure) -> Iterator[None]:
    """Also makes any error in the author's drawing a message about their line."""
    import matplotlib.style

    code = figure.draw.__code__
    try:
        with matplotlib.style.context(["default", _STYLE]):
            yield
    except Exception as error:
        raise explained(error, Place(code.co_filename, code.co_firstlineno)) from error


@dataclass(frozen=True)
class Panel:
    figure: Figure
    canvas: "matplotlib.figure.Figure"

    def rendered(self, format: Literal["svg", "pdf", "png"]) -> bytes:
        with _styled(self.figure):
            self.canvas.savefig(
                written := io.BytesIO(),
                format=format,
                dpi=130,
                metadata=_UNDATED[format],
            )
        # A layout starts from the one before, so a second would differ in its last digits.
        self.canvas.set_layout_engine("none")
        return written.getvalue()


def panels(figure: Figure) -> list[Panel]:
    """Raises `MissingExtra` without Matplotlib. Panels are apart, for a phone to stack."""
    require("matplotlib", "A figure")
    import matplotlib.figure

    with _styled(figure):
        canvases = [
            matplotlib.figure.Figure(_INCHES, layout="constrained")
            for _ in inspect.signature(figure.draw).parameters
        ]
        figure.draw(*(canvas.add_subplot() for canvas in canvases))
    return [Panel(figure, canvas) for canvas in canvases]
