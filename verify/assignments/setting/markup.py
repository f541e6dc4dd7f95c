"""A part of a source file as plain Markdown, with its macros expanded."""

import re
from pathlib import Path

from verify.assignments.texts import Text
from verify.language.names import text_name
from verify.report.document import Heading, Listing
from verify.report.printouts.transcript import Break, Formula

_PLAIN = {
    r"\\(?:texttt|url)\{([^{}]*)\}": r"`\1`",
    r"\\(?:emph|textbf|textit|underline)\{([^{}]*)\}": r"**\1**",
    r"\\(?:noindent|(?:small|med|big)skip|par|(?:new|clear)page|[hv]fill|centering)\b ?": "",
    r"\\[hv]space\*?\{[^{}]*\}|\\\\|\\[ ,;]": " ",
    r"\\l?dots\b": "…",
    r"\\([%&#_])": r"\1",
}
_VERBATIM = re.compile(r"(?s:```.*?```|\$\$.*?\$\$)|`[^`]*`|(?<!\\)\$[^$]*\$")
_MARKUP = re.compile(r"\\[a-zA-Z]+|</?[a-zA-Z][^<>]*>|\[//\]:")
_ENVIRONMENT = re.compile(r"\\begin\{(?!(?:itemize|enumerate|description|center|quote)\})[^{}]*\}")


def as_markdown(text: Text, folder: Path) -> str:
    pieces = []
    for part in text.parts(folder):
        if isinstance(part, Formula):
            dollars, formula = "$" * (1 + part.is_displayed), part.written
            pieces += [f"{dollars}{formula}{dollars}"] * bool(formula)
        elif isinstance(part, str):
            pieces.append(_plain(part))
        elif isinstance(part.block, Listing):
            pieces.append(f"\n\n```\n{part.block.text}\n```\n\n")
        else:
            is_heading = isinstance(part.block, Heading)
            pieces.append(f"\n\n**{part.block.text}**\n\n" if part.block and is_heading else "\n\n")
    return re.sub(r"[ ]*\n\n\s*\n|[ ]*\n\n ", "\n\n", "".join(pieces)).strip()


def as_a_title(words: str) -> str:
    """A heading holds no formula and no style."""
    plain = _plain(re.sub(r"\$([^$]*)\$", lambda found: text_name(found[1]), words))
    return " ".join(re.sub(r"\*\*|`", "", plain).split())


def _plain(words: str) -> str:
    for pattern, replacement in _PLAIN.items():
        words = re.sub(pattern, replacement, words)
    return words


def masked(markdown: str) -> str:
    """With formulas and code blanked out, but for a full stop that ends one."""

    def blank(found: re.Match[str]) -> str:
        ends = found[0].startswith("$") and found[0].rstrip("$ ").endswith(".")
        return "§" * (len(found[0]) - ends) + "." * ends

    return _VERBATIM.sub(blank, markdown)


def unknown_in(text: Text, folder: Path) -> str:
    """Markup whose text would be printed, though it may be meant to hide that."""
    breaks = (part for part in text.parts(folder) if isinstance(part, Break) and not part.block)
    environments = (_ENVIRONMENT.match(text.content, part.offset) for part in breaks)
    found = next(filter(None, environments), _MARKUP.search(masked(as_markdown(text, folder))))
    return found[0] if found else ""
