"""Runs the examples of every page, in order, in a scratch folder that holds corpora/.

A `console` block has `$ command` lines, continued by `> ` lines or after a backslash, each followed
by all that it prints. A `pycon` block is a doctest. In both, `...` stands for any text.
Run one page with, for instance, `pytest tests/test_docs.py -k guide`.
"""

import doctest
import os
import re
import shutil
import subprocess
import sys
import warnings
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "corpora/README.md"])
BLOCK = re.compile(r"^```(console|pycon)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ ((?:.*\\\n)*.*\n(?:>(?: .*)?\n)*)((?:(?!\$ ).*\n)*)", re.MULTILINE)
LINK = re.compile(r"\]\((?![a-z]+:)([^)#\s]+)")

every_page = pytest.mark.parametrize("page", PAGES, ids=lambda p: p.relative_to(ROOT).as_posix())


def tidy(output):
    return "\n".join(line.rstrip() for line in output.splitlines()).strip("\n") + "\n"


def check_console(block):
    assert block.startswith("$ ")
    path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
    for command, expected in COMMAND.findall(block):
        done = subprocess.run(
            ["bash", "-c", re.sub(r"(?m)^> ?", "", command)],
            env=os.environ | {"PATH": path, "LC_ALL": "C.UTF-8"},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        shown = f"$ {command}{done.stdout}"
        if "no installed font can draw" in done.stdout:
            warnings.warn(f"Not checked, for want of a Chinese font: {command}", stacklevel=1)
            continue
        assert done.returncode == 0 or "Error" in expected, shown
        same = doctest.OutputChecker().check_output
        assert same(tidy(expected), tidy(done.stdout), doctest.ELLIPSIS), f"{shown}not\n{expected}"


def check_pycon(block, names):
    examples = doctest.DocTestParser().get_doctest(block, names, "example", None, 0)
    report = []
    runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
    outcome = runner.run(examples, out=report.append, clear_globs=False)
    assert outcome.attempted and not outcome.failed, "".join(report)
    names.update(examples.globs)


@every_page
def test_examples(page, tmp_path, monkeypatch):
    shutil.copytree(ROOT / "corpora", tmp_path / "corpora")
    monkeypatch.chdir(tmp_path)
    names = {}
    for kind, block in BLOCK.findall(page.read_text(encoding="utf-8")):
        if kind == "console":
            check_console(block)
        else:
            check_pycon(block, names)


@every_page
def test_links(page):
    targets = LINK.findall(page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_guide_to_the_code_names_real_files():
    guide = (ROOT / "CONTRIBUTING.md").read_text(encoding="utf-8")
    paths = re.findall(r"`([a-z_/]+(?:\.py|/))`", guide)
    homes = (ROOT, ROOT / "maxent_tag")
    assert paths
    assert [path for path in paths if not any((home / path).exists() for home in homes)] == []
