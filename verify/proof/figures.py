"""A figure that an author attaches to a result."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    caption: str
    draw: Callable[..., None]
    """Takes Matplotlib axes for each panel. It is called only when the figure is printed."""
