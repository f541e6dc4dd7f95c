"""Checking a sheet that is given as text."""

from verify.reader import read
from verify.worksheets.checking import Options, check


def checked(text, format="markdown"):
    return check("sheet", read(text, format), Options())


def verdicts_of(sheet):
    return " ".join(finding.verdict for finding in sheet.findings)


def verdicts(text, format="markdown"):
    return verdicts_of(checked(text, format))
