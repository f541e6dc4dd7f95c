"""`verify check` and `%%verify`, as users run them."""

import json
import time

import pytest
from IPython.core.interactiveshell import InteractiveShell

from verify import magic
from verify.cli import main
from verify.worksheets import checking

LET = "Let $a, b \\in \\mathbb{R}$.\n\n"
TRUE, FALSE = "$$(a + b)^2 = a^2 + 2ab + b^2$$\n", "$$(a + b)^2 = a^2 + b^2$$\n"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*texts, options=()):
        names = [f"{number}.md" for number in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            (tmp_path / name).write_text(text, "utf-8")
        return main(["check", *options, *names]), capsys.readouterr().out

    return run


@pytest.mark.parametrize(
    ("text", "verdicts", "status"),
    [
        (TRUE, ["proved"], 0),
        (FALSE + TRUE + FALSE, ["refuted", "proved", "refuted"], 1),
        ("Assume $a$ is tiny.\n" + FALSE, ["unreadable", "suspect"], 1),
        ("$$c = 1$$", ["unreadable"], 2),
        ("", [], 2),
        ("$$a / a = 1$$", ["conditional"], 3),
    ],
)
def test_verdicts_and_status(check, text, verdicts, status):
    code, output = check(LET + text, options=["--json"])
    assert ([claim["verdict"] for claim in json.loads(output)["claims"]], code) == (
        verdicts,
        status,
    )


def test_many_files_keep_their_order(check):
    _, output = check(LET + TRUE, LET + FALSE, "", LET + TRUE, options=["--json", "missing.md"])
    sheets = [json.loads(line) for line in output.splitlines()]
    assert [sheet["file"] for sheet in sheets] == ["missing.md", "0.md", "1.md", "2.md", "3.md"]
    assert "no such file" in sheets[0]["error"]
    assert sheets[2]["claims"][0]["counterexample"].keys() == {"a", "b"}


def test_the_report_is_plain_text_in_a_pipe(check):
    _, output = check(LET + "[red]\x1b[2J " + FALSE + FALSE)
    assert "\x1b" not in output
    assert r"[red]\x1b[2J $$" in output
    assert "follows from the failing claim at line 3" in output
    assert output.endswith("2 claims: 2 refuted\n")


def test_context_and_explain(check, tmp_path):
    (tmp_path / "sheet.md").write_text("# Problem\n" + LET + FALSE)
    status, output = check("# Answer\n" + TRUE, options=["--explain", "--context", "sheet.md"])
    assert status == 0
    assert "sheet.md:2: declaration" in output


def test_an_internal_error_costs_one_claim(check, monkeypatch):
    deciders = iter([lambda *_, **__: 1 / 0, checking.decide])
    monkeypatch.setattr(checking, "decide", lambda *a, **k: next(deciders)(*a, **k))
    assert check(LET + TRUE + TRUE)[1].endswith("1 proved, 1 undecided\n")


def test_watching_checks_again(check, monkeypatch, tmp_path):
    actions = iter([lambda: (tmp_path / "0.md").write_text(LET + TRUE), lambda: None])

    def interrupt():
        raise KeyboardInterrupt

    monkeypatch.setattr(time, "sleep", lambda _: next(actions, interrupt)())
    status, output = check(LET + FALSE, options=["--watch"])
    assert status == 130
    assert output.index("1 refuted") < output.index("1 proved")


def test_the_cell_magic(capsys, monkeypatch, tmp_path):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    shell = InteractiveShell()
    shell.run_cell(f"%load_ext {magic.__name__}")
    shell.run_cell("%%verify\n" + LET + FALSE)
    assert "cell:4: refuted" in capsys.readouterr().out
