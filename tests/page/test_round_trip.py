"""From corrections, through the commands that the page shows, to the page again."""

import re
import subprocess
from itertools import accumulate
from pathlib import Path

import pytest
from page_cases import EASY, LESSON, MARKUP, ODD

from maxent_tag.corpus.reading import read_corpus

AT_RANDOM = Path(__file__).with_name("random_corrections.js").read_text()
ROLES = {"主": "subject", "谓": "predicate", "状": "adverbial", "补": "complement"}
ROLES |= {"宾": "object", "兼": "object"}


@pytest.fixture
def learn(page, cli, tmp_path):
    """Saves for training, and runs the commands, as a shell reads them."""

    def learn(keep_draft=True):
        saved = page.save()
        if not keep_draft:
            page.run("localStorage.clear()")
        saved = saved.rename(tmp_path / saved.name)
        for command in page.each("#commands")[0].splitlines():
            script = "printf '%s\\0' " + command.removeprefix("maxent-tag ")
            words = subprocess.run(["sh", "-c", script], capture_output=True, check=True).stdout
            done = cli(*words.decode().split("\0")[:-1])
            assert done.exit_code == 0, done.stderr
        page.open(tmp_path / "page.html")
        return saved

    return learn


def set_tag(page, word, tag):
    page.click("#all-words")
    page.edit(word)
    page.choose("pos", tag)
    page.click("#done")


def tags(page):
    page.click("#all-words")
    found = {card[0]: card[1] for card in page.cards()}
    page.click("#all-words")
    return found


def test_the_commands_work_in_every_round_and_replace_no_model_of_the_users(
    show, learn, marking_model, tmp_path
):
    own = tmp_path / "it's $(my) `own`.model"
    own.write_bytes(marking_model.read_bytes())
    (tmp_path / "a; b").write_text("蓝莓酥 PROPN\n")
    options = "-m", own.name, "--dict", "a; b", "--layers", "words,pos,syntax,role", "--no-split"
    page = show(EASY + "我喜欢蓝莓酥。\n", *options, lesson='-第1课 "x" & y.txt')
    set_tag(page, "音乐", "PROPN")
    learn()
    set_tag(page, "汉语", "X")
    learn()
    assert page.each("#save") == [], "the draft is showing, so the model has not learnt it"
    assert tags(page).items() >= {"音乐": "PROPN", "汉语": "X", "蓝莓酥": "PROPN"}.items()
    (model,) = tmp_path.glob("corrected-*.model")

    set_tag(show("他看电影。\n", "-m", model.name), "电影", "PROPN")
    learn(keep_draft=False)
    assert tags(page)["电影"] == "PROPN"
    assert tags(show(EASY, "-m", model.name)).items() >= {"音乐": "PROPN", "汉语": "X"}.items()
    assert own.read_bytes() == marking_model.read_bytes()


def test_any_text_survives(show, learn, marking_model, tmp_path):
    (tmp_path / "entries").write_text(MARKUP)
    text = f"我们学习{ODD}\n我们学习汉语。\n"
    page = show(text, "--dict", "entries", "--no-split", "-m", marking_model)
    set_tag(page, "汉语", "CLF")
    sentences = read_corpus(learn(keep_draft=False))
    assert [one.text() for one in sentences] == text.split("\n")[:2]
    assert sentences[0].scheme == "school" and tags(page)["汉语"] == "CLF"


@pytest.mark.parametrize(("layers", "labels"), [("words", 0), ("words,pos", 4), ("role", 4)])
def test_fewer_layers_show_words_that_can_be_joined(show, learn, marking_model, layers, labels):
    page = show("我们学习汉语。", "--layers", layers, "-m", marking_model)
    assert page.each("header button") == ["Worksheet", "Print", "Save page"]
    assert len(page.each(".word i")) == labels
    page.edit("学习")
    page.press("joins", "学习汉语")
    page.click("#done")
    learn(keep_draft=False)
    assert page.each(".word b") == ["我们", "学习汉语", "。"]


def test_after_any_corrections_phrases_and_words_agree_and_all_can_be_undone(show):
    page = show(LESSON)
    page.run(AT_RANDOM, 1, 0)
    given = page.marks(), page.cards()
    page.run(AT_RANDOM, 1, 80)
    saved = page.save()
    marked = re.findall("# constituents = (.*)", saved.read_text())
    sentences = read_corpus(saved)
    assert "".join(one.text() for one in sentences) == LESSON.replace("\n", "")
    for sentence, line in zip(sentences, marked, strict=True):
        phrases = [one.partition("/") for one in line.split() if one[0] not in "{}"]
        assert "".join(text for text, _, _ in phrases) == "".join(sentence.words)
        edges = [0, *accumulate(map(len, sentence.words))]
        stops = [edges.index(end) for end in accumulate(len(text) for text, _, _ in phrases)]
        for start, stop, (_, _, mark) in zip([0, *stops], stops, phrases, strict=False):
            # A clause's verb has the role of the clause.
            marks = [mark, *re.findall("}(.)", line) * (mark == "谓")]
            assert {ROLES.get(one, "none") for one in marks} & {*sentence.roles[start:stop]}, line
    page.run("const e = document.getElementById('undo-last'); while (!e.hidden) e.click()")
    assert [re.sub("[()]|/[a-z]+| ", "", one) for one in page.marks()] == [
        re.sub("[()]|/[a-z]+| ", "", one) for one in given[0]
    ]
    assert page.cards() == given[1] and page.each("#save") == []


def test_random_corrections_come_back_and_no_other_sentence_changes(show, learn, marking_model):
    page = show(LESSON, "-m", marking_model)
    for turn in range(2):
        page.run(AT_RANDOM, 11 + turn, 8)
        assert 0 < len(page.each(".corrected")) < len(page.each("section"))
        saved = learn(keep_draft=False).read_text()
        assert page.each(".corrected") == []
        page.run("document.getElementById('save').hidden = false")
        assert page.save().read_text().split("\n\n") == saved.split("\n\n")


def test_parts_that_no_model_learns_stay_on_the_page_that_is_made_again(show, learn, marking_model):
    page = show(EASY, "-m", marking_model)
    page.click("#open-all", "#correct")
    page.edit_phrase("我的")
    page.choose("role", "conjunct")
    page.click("#done")
    set_tag(page, "音乐", "PROPN")
    marks = page.marks()
    learn()
    page.click("#open-all")
    assert page.marks() == marks and "我的/conjunct" in marks[0]
