"""`tag` as a Unix filter."""

import gzip
import os
import pty
import signal
import subprocess
import sys
import termios
import time

import pytest

from maxent_tag import Tagger
from maxent_tag.corpus.files import LINE_LIMIT, read_line_groups

LINE = "窗外的梧桐叶黄了。\n"


def refusal(result, code):
    assert (result.exit_code, result.stderr.count("\n")) == (code, 1), result.stderr
    return result.stderr


@pytest.mark.parametrize("jobs", [[], ["--jobs", "2"]])
def test_answers_each_line_while_input_is_open(start, tag, jobs):
    process = start(*jobs)
    for line in ("第一行先到。\n", "\n", LINE):
        process.say(line)
        assert process.hear() == tag(line)
    assert process.finish() == (0, "", "")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_a_closed_pipe_ends_quietly(start, tmp_path, jobs):
    (tmp_path / "text").write_text("火车准时到站。\n" * 50_000, "utf-8")
    process = start(tmp_path / "text", "--jobs", jobs, "--layers", "pos")
    process.hear()
    process.stdout.close()
    assert (process.wait(60), process.stderr.read()) == (0, b"")


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_nothing(start, jobs):
    process = start("--jobs", jobs)
    process.say(LINE)
    process.hear()
    os.killpg(process.pid, signal.SIGINT)
    assert (process.wait(60), process.stderr.read()) == (130, b"")


def test_a_file_or_a_fast_pipe_goes_in_large_batches(tmp_path):
    (tmp_path / "text").write_text(LINE * 20_000, "utf-8")
    assert len(list(read_line_groups(tmp_path / "text"))) <= 4
    source, sink = os.pipe()
    os.write(sink, LINE.encode() * 500)
    os.close(sink)
    assert list(map(len, read_line_groups(f"/dev/fd/{source}"))) == [500]
    os.close(source)


def test_a_stopped_run_leaves_the_output_as_it_was(start, tmp_path):
    (tmp_path / "out").write_text("old")
    process = start("-o", tmp_path / "out")
    process.say(LINE)
    while sum(path.stat().st_size for path in tmp_path.iterdir()) == len("old"):
        assert process.poll() is None
        time.sleep(0.02)
    process.terminate()
    assert process.wait(60) == 143
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_utf_8_under_any_locale(start, tag):
    settings = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONIOENCODING": "latin-1"}
    assert start(env=settings).finish(LINE) == (0, tag(LINE), "")


@pytest.mark.parametrize("closed", [0, 1, 2])
def test_a_closed_stream_is_an_empty_one(start, tag, closed):
    process = start(preexec_fn=lambda: os.close(closed))
    assert process.finish(LINE) == (0, tag(LINE) if closed == 2 else "", "")


def test_says_that_it_is_waiting_on_a_terminal(start):
    ours, theirs = pty.openpty()
    process = start(stdin=theirs)
    os.write(ours, b"\x04")
    code, output, message = process.finish()
    assert (code, output) == (0, "") and "Ctrl-D" in message


def test_a_long_run_shows_progress_on_a_terminal(start):
    ours, theirs = pty.openpty()
    termios.tcsetwinsize(theirs, (24, 80))
    process = start(stderr=theirs)
    for pause in (0.6, 0, 0):
        process.say(LINE)
        process.hear()
        time.sleep(pause)
    process.finish()
    os.write(theirs, b"end")
    assert b" lines" in os.read(ours, 4096)


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_a_table_on_a_terminal_is_coloured_unless_forbidden(start, no_colour, coloured):
    ours, theirs = pty.openpty()
    start("-f", "table", stdout=theirs, env={"NO_COLOR": no_colour, "TERM": "xterm"}).finish(LINE)
    assert (b"\x1b[" in os.read(ours, 4096)) == coloured


def test_another_encoding_is_named_and_never_guessed(tag, cli, tiny_model, tmp_path):
    (tmp_path / "old.txt").write_bytes(LINE.encode("gbk"))
    assert tag("", tmp_path / "old.txt", "--encoding", "gbk") == tag(LINE)
    message = refusal(cli("tag", "-m", tiny_model, tmp_path / "old.txt"), 1)
    assert "old.txt:1" in message and "--encoding" in message


def test_files_follow_each_other_and_may_be_gzipped(tag, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(LINE.strip().encode()))
    tag(LINE, tmp_path / "a.gz", "-", tmp_path / "a.gz", "-f", "slash", "-o", tmp_path / "out.gz")
    assert gzip.decompress((tmp_path / "out.gz").read_bytes()).decode() == tag(
        LINE * 3, "-f", "slash"
    )


def test_a_failed_run_leaves_the_output_as_it_was(cli, tiny_model, tmp_path):
    (tmp_path / "out").write_text("old")
    bad = LINE.encode() * 8000 + b"\xff"
    assert ":8001:" in refusal(cli("tag", "-m", tiny_model, "-o", tmp_path / "out", input=bad), 1)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


def test_the_output_may_not_be_an_input(cli, start, tiny_model, tmp_path):
    text = tmp_path / "text"
    text.write_text(LINE, "utf-8")
    (tmp_path / "link").symlink_to(text)
    for inputs in ([text], ["--dict", text]):
        refusal(cli("tag", "-m", tiny_model, *inputs, "-o", tmp_path / "link"), 2)
    with text.open("r+b") as stream:
        assert start("-o", text, stdin=stream).finish()[0] == 2
        assert start(text, stdout=stream).finish()[0] == 2
    assert text.read_text("utf-8") == LINE


def test_a_missing_file_is_found_before_any_work(cli, tiny_model, tmp_path):
    result = cli("tag", "-m", tiny_model, "-", tmp_path / "absent", input=LINE)
    assert "absent" in refusal(result, 1) and not result.stdout


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_damaged_model_gets_one_line_that_names_it(cli, tiny_model, tmp_path, share):
    data = tiny_model.read_bytes()
    (tmp_path / "cut.model").write_bytes(data[: int(len(data) * share)])
    assert "cut.model" in refusal(cli("tag", "-m", tmp_path / "cut.model", input=LINE), 1)


def test_a_line_past_the_limit_is_refused(cli, tiny_model):
    result = cli("tag", "-m", tiny_model, input="a" * (LINE_LIMIT + 1))
    assert f"{LINE_LIMIT:,}" in refusal(result, 1)


@pytest.mark.parametrize(
    "options",
    [
        "--layers tree",
        "--layers ,",
        "--encoding klingon",
        "-f conllu --labels zh",
        "-i events",
        "--dict -",
    ],
)
def test_bad_usage_exits_with_2(cli, tiny_model, options):
    refusal(cli("tag", "-m", tiny_model, *options.split(), input=LINE), 2)


def test_tagging_imports_nothing_heavy(start):
    code, _, log = start(env={"PYTHONPROFILEIMPORTTIME": "1"}).finish(LINE)
    modules = {line.rpartition("|")[2].strip() for line in log.splitlines()}
    assert code == 0 and "numpy" in modules
    assert not modules & {"scipy", "tqdm", "matplotlib", "dask", "regex", "multiprocessing"}


def test_shell_completion():
    asked = {"_MAXENT_TAG_COMPLETE": "bash_complete", "COMP_WORDS": "maxent-tag tag -f ts"}
    settings = os.environ | asked | {"COMP_CWORD": "3"}
    assert (
        subprocess.check_output([sys.executable, "-m", "maxent_tag"], env=settings)
        == b"plain,tsv\n"
    )


@pytest.mark.parametrize(
    ("kind", "corpus", "line", "answer"),
    [
        ("events", "hot sun dry\ncold snow wet\n", "? snow\n", "cold\t0."),
        ("columns", "# SYM O\n键 NN B-NP\n\n", "# SYM\n\n", "# SYM O\n"),
    ],
)
def test_a_column_or_event_model_reads_its_own_input(cli, tmp_path, kind, corpus, line, answer):
    (tmp_path / "corpus").write_text(corpus * 3, "utf-8")
    model = tmp_path / "model"
    cli("train", tmp_path / "corpus", "--format", kind, "-o", model)
    assert cli("tag", "-m", model, input=line).stdout.startswith(answer)
    assert Tagger.load(model).classify(line)[0].label in answer.split()
    for options in (["-i", "text"], ["-f", "html"], ["--layers", "pos"]):
        refusal(cli("tag", "-m", model, *options, input=line), 2)
