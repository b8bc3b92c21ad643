"""Each test of the page runs in Chromium and in Firefox, which are started once."""

from contextlib import ExitStack
from pathlib import Path

import browsers
import pytest
from page_driver import Page

from maxent_tag import train
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.model import store
from maxent_tag.output import page as writer
from maxent_tag.output.page_frame import FOOTER, Origin, header
from maxent_tag.output.style import Style


@pytest.fixture(scope="session")
def marking_model(tmp_path_factory):
    """The path of a small model that has learnt constituents."""
    corpora, path = Path(__file__).parents[2] / "corpora", tmp_path_factory.mktemp("model") / "m"
    start = train(corpora / "sample-train.conllu", scheme="school", jobs=1)
    train(corpora / "sample-marked.txt", path, format="marked", init=start, jobs=1)
    return path


@pytest.fixture(scope="session")
def started(tmp_path_factory):
    pages = {}

    def start(name):
        if name not in pages:
            downloads = tmp_path_factory.mktemp("downloads")
            pages[name] = Page(stack.enter_context(getattr(browsers, name)(downloads)), downloads)
        return pages[name]

    with ExitStack() as stack:
        yield start


@pytest.fixture(params=["chromium", "firefox"])
def page(request, started):
    page = started(request.param)
    page.resize(1000)
    yield page
    assert not page.run("return window.errors")
    for file in page.downloads.iterdir():
        file.unlink()


@pytest.fixture
def show(page, cli, tmp_path, monkeypatch):
    """Opens the page of a lesson. The current folder is the lesson's."""
    monkeypatch.chdir(tmp_path)

    def show(text, *options, lesson="lesson.txt"):
        (tmp_path / lesson).write_text(text)
        done = cli("tag", f"./{lesson}", "-f", "html", "-o", "page.html", *options)
        assert done.exit_code == 0, done.stderr
        return page.open(tmp_path / "page.html")

    return show


@pytest.fixture
def analysed(page, marking_model, tmp_path):
    """Opens a page of sentences that are given as word/POS/head/relation/role items."""

    def sentence(text):
        items = (item.split("/") for item in text.split())
        words, pos, heads, relations, roles = map(list, zip(*items, strict=True))
        heads, spaces = list(map(int, heads)), [""] * len(words)
        return Sentence(words, spaces, pos, heads=heads, relations=relations, roles=roles)

    def analysed(*texts):
        layers = "words", "pos", "syntax", "role"
        top = header(store.load(marking_model), layers, "school", Style(), Origin())
        body = writer.write(Batch.from_sentences(list(map(sentence, texts))), 1, Style())
        (tmp_path / "page.html").write_text(top + "".join(body) + FOOTER)
        return page.open(tmp_path / "page.html")

    return analysed
