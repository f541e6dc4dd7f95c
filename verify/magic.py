"""`%load_ext verify.magic` adds `%%verify`, which checks the rest of its cell as a worksheet."""

import sys
from typing import Any

from verify.reader import FileError, read
from verify.report.findings import Sheet
from verify.worksheets.checking import check
from verify.worksheets.command import options_for, print_report


def verify(line: str, cell: str) -> None:
    """Check this cell as a Markdown worksheet. `%%verify --explain` shows the derivations."""
    explain = line.strip() == "--explain"
    if line.strip() and not explain:
        print("The only option of %%verify is --explain.", file=sys.stderr)
        return
    try:
        sheet = check("cell", read("\n" + cell), options_for(explain))  # line 1 holds %%verify
    except FileError as error:
        sheet = Sheet("cell", error=str(error))
    print_report([sheet], explain, every_claim=True)


def load_ipython_extension(shell: Any) -> None:
    shell.register_magic_function(verify, "cell")
