"""What is printed for people spells out control characters, which would act on the terminal."""

import json
import os

import pytest

# Resets a terminal. Unlike a colour code, click does not strip it from captured output.
RESET = "\x1bc"


@pytest.fixture
def harmless(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def harmless(*arguments, input=None):
        result = cli(*arguments, input=input)
        output = result.stdout + result.stderr
        return "\x1b" not in output and r"\x1b" in output

    return harmless


def test_names_in_an_event_model(cli, harmless):
    cli("train", "-", "--format", "events", "-o", "model", input=f"yes a{RESET}\nno b\n")
    assert harmless("info", "model")
    assert harmless("explain", "-m", "model", f"no a{RESET}")


def test_labels_in_a_text_model(cli, harmless):
    corpus = f"1\ta\t_\tN{RESET}\t_\t_\t2\tx{RESET}\t_\t_\n2\tb\t_\tV\t_\t_\t0\troot\t_\t_\n"
    cli("train", "-", "-o", "model", "--jobs", 1, input=corpus)
    assert harmless("info", "model")
    assert harmless("tag", "-m", "model", "-f", "table", input="a b")


def test_a_word_that_is_counted(harmless):
    assert harmless("stats", "-", "--word", f"a{RESET}", input=f"a{RESET}/n b/v")


def test_the_variables_of_a_problem(harmless):
    problem = '[variables]\n"a\\u001bc" = [1, 2]\nb = [1, 2]\n"x\\u001bc" = {from = 0, to = 1}'
    assert harmless("solve", "-", input=problem)


def test_error_messages(harmless, tiny_model):
    assert harmless("explain", "-m", tiny_model, f"好{RESET}", "--word", "坏")
    assert harmless("stats", f"missing{RESET}")


def test_json_has_no_bare_control_character(cli, tiny_model):
    output = cli("explain", "-m", tiny_model, "好\x9b", "--word", "\x9b", "--json").stdout
    assert "\x9b" not in output and json.loads(output)["pos"]["text"] == "\x9b"


def test_predictions_are_safe_tables(cli, harmless):
    cli("train", "-", "--format", "events", "-o", "model", input=f"=A1{RESET} a\nno b\n")
    assert cli("tag", "-m", "model", input="no a\n").stdout.startswith("'=A1\\x1bc\t")
    cli("train", "-", "--format", "columns", "-o", "model", input='" Q\n=A1 F\n\n' * 3)
    rows = cli("tag", "-m", "model", "-f", "tsv", input='"\n=A1\n').stdout.splitlines()
    assert [row.split("\t")[:2] for row in rows] == [['""""', "Q"], ["'=A1", "F"]]


@pytest.mark.parametrize("format", ["slash", "words", "conllu"])
def test_a_corpus_keeps_them_except_on_a_terminal(start, tag, format):
    assert "\x1b" in tag(f"好{RESET}", "-f", format)
    screen, terminal = os.openpty()
    assert start("-f", format, stdout=terminal).finish(f"好{RESET}\n")[0] == 0
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"\x1b" not in shown and rb"\x1b" in shown
