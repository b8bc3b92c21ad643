"""No command writes over what it reads, or leaves a mess behind."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

EVENTS = "yes a\nno b\n"
TRAIN = "train --format events"


def contents():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def command(arguments, **streams):
    line = [sys.executable, "-m", "maxent_tag", *arguments.split()]
    return subprocess.run(line, stderr=subprocess.PIPE, text=True, check=False, **streams)


@pytest.fixture
def files(tmp_path, monkeypatch):
    """`in`, which is also `hard.svg` and `soft.svg`, and `other`."""
    monkeypatch.chdir(tmp_path)
    for name in ("in", "other"):
        Path(name).write_text(EVENTS, "utf-8")
    os.link("in", "hard.svg")
    Path("soft.svg").symlink_to("in")
    return contents()


@pytest.mark.parametrize("name", ["hard.svg", "soft.svg"])
@pytest.mark.parametrize(
    "arguments",
    [
        "tag in -o",
        "tag -t 好 --dict in -o",
        "tag other -m in -o",
        "train in -o",
        "train other --dev in -o",
        "train other --lexicon in -o",
        "train other --fold in -o",
        "train other --format columns --template in -o",
        "train in -o model --plot",
        "train other --dev in -o model --plot",
        "train other --init in -o model --plot",
        "eval in --plot",
        "eval other --predicted in --plot",
        "eval other -m in --plot",
        "solve in --plot",
    ],
)
def test_an_output_may_not_be_an_input_under_any_name(cli, files, arguments, name):
    result = cli(*arguments.split(), name)
    assert result.exit_code == 2 and "the same file as in." in result.stderr
    assert contents() == files


def test_a_corpus_on_standard_input_is_not_replaced(files):
    with Path("in").open("rb") as stream:
        assert "standard input" in command(f"{TRAIN} - -o in", stdin=stream).stderr
    assert "not a model" in command(f"{TRAIN} - -o in", input=EVENTS).stderr
    assert contents() == files


@pytest.mark.parametrize("arguments", ["eval in", "stats in", "solve in", "info in"])
def test_nothing_is_appended_to_an_input(files, arguments):
    with Path("in").open("ab") as stream:
        assert command(arguments, stdout=stream).returncode == 2
    assert contents() == files


def test_a_model_may_replace_the_one_that_it_adapts(cli, files):
    assert cli(*TRAIN.split(), "in", "-o", "model").exit_code == 0
    before = Path("model").read_bytes()
    result = cli("train", "-", "--init", "model", "-o", "model", input="yes c\nno d\n")
    assert result.exit_code == 0 and Path("model").read_bytes() != before


@pytest.mark.parametrize(
    "arguments", ["tag other -o", f"{TRAIN} other -o", f"{TRAIN} other -o model --plot"]
)
def test_a_read_only_file_is_not_replaced(cli, files, arguments):
    Path("in").chmod(0o444)
    result = cli(*arguments.split(), "soft.svg")
    assert result.exit_code == 1 and "read-only" in result.stderr
    assert contents() == files


@pytest.mark.parametrize(
    ("handler", "code", "left"), [(signal.SIG_DFL, 129, []), (signal.SIG_IGN, 0, ["out"])]
)
def test_a_hang_up_leaves_nothing_unless_it_is_ignored(start, tmp_path, handler, code, left):
    process = start(
        "-o", tmp_path / "out", preexec_fn=lambda: signal.signal(signal.SIGHUP, handler)
    )
    process.say("天黑了。\n")
    while not sum(path.stat().st_size for path in tmp_path.iterdir()):
        assert process.poll() is None
        time.sleep(0.02)
    process.send_signal(signal.SIGHUP)
    assert process.finish() == (code, "", "")
    assert [path.name for path in tmp_path.iterdir()] == left


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", ["--help", "--version", "info --help"])
def test_a_full_disk_gets_one_line(arguments):
    with Path("/dev/full").open("wb") as stream:
        result = command(arguments, stdout=stream)
    assert (result.returncode, result.stderr) == (1, "Error: No space left on device.\n")


@pytest.mark.parametrize(
    "arguments", ["{}", "--{}", "tag {}", "tag --{}", "tag -f {}", "info a {}"]
)
def test_messages_spell_out_control_characters(cli, arguments):
    result = cli(*arguments.format("a\x1b]0;b\x07\x9b").split())
    assert result.exit_code and not set(result.stderr) & set("\x1b\x07\x9b")


def test_a_warning_is_one_harmless_line(capsys):
    from maxent_tag.cli.messages import show_warning

    show_warning(UserWarning("a\x1b[2J"), UserWarning, "file.py", 1)
    assert capsys.readouterr().err == "Warning: a\\x1b[2J\n"
