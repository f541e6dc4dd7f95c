"""The maths font of a web page: STIX Two Math, which the package ziamath ships."""

import io
import logging
from base64 import b64encode
from functools import lru_cache
from importlib.metadata import distribution

from fontTools import subset
from fontTools.ttLib import TTFont

_FILE = "ziamath/fonts/STIXTwoMath-Regular.ttf"
# A browser takes a variable's italic from a block of its own, and draws roots itself.
_IMPLIED = frozenset(
    map(chr, [*range(0x20, 0x7F), *range(0x1D434, 0x1D468), *range(0x1D6E2, 0x1D71C)])
) | set("ℎ√\N{NO-BREAK SPACE}")


def font_face(page: str) -> str:
    """CSS that embeds the glyphs which this page needs."""
    data = b64encode(_cut_down(frozenset(page) | _IMPLIED)).decode()
    return (
        '@font-face { font-family: "Printout Math"; ascent-override: 80%; descent-override: 25%; '
        f'line-gap-override: 0%; src: url("data:font/woff;base64,{data}"); }}'
    )


@lru_cache(16)
def _cut_down(characters: frozenset[str]) -> bytes:
    logging.getLogger("fontTools.subset").setLevel(logging.ERROR)
    font = TTFont(str(distribution("ziamath").locate_file(_FILE)), recalcTimestamp=False)
    # A prime is set as a superscript, and Chromium does not pick the glyph that is drawn for that.
    for table in font["cmap"].tables:
        if ord("′") in table.cmap:
            table.cmap[ord("′")] = "minute.ssty"
    options = subset.Options(hinting=False, layout_features=["kern", "ssty", "dtls", "flac"])
    options.name_IDs = [0, 1, 2, 4, 13, 14]  # with the copyright and the licence
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=sorted(map(ord, characters)))
    cutter.subset(font)
    font.flavor = "woff"
    font.save(written := io.BytesIO())
    return written.getvalue()
