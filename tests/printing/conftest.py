import io
import os
import shutil
import subprocess

import pytest


def program(*names):
    """CI sets VERIFY_REQUIRE_TOOLS, so that a test is never skipped there."""
    for name in names:
        if path := shutil.which(name):
            return path
    stop = pytest.fail if os.environ.get("VERIFY_REQUIRE_TOOLS") else pytest.skip
    return stop(f"{' or '.join(names)} is not on the PATH")


@pytest.fixture(scope="session")
def pdflatex():
    """Compiles a file, and gives the log."""
    command = [program("pdflatex"), "-interaction=nonstopmode", "-halt-on-error"]

    def run(path):
        done = subprocess.run([*command, path.name], cwd=path.parent, capture_output=True)
        log = path.with_suffix(".log").read_text("latin-1")
        assert done.returncode == 0, log[-2000:]
        return log

    return run


@pytest.fixture(scope="module")
def browser():
    path = program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=path)
        yield chromium
        chromium.close()


@pytest.fixture(scope="session")
def text_of_pdf():
    from pypdf import PdfReader

    return lambda data: "\n".join(page.extract_text() for page in PdfReader(io.BytesIO(data)).pages)


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder. Each test's files are modules of their own name."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    return tmp_path
