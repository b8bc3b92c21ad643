"""The web page's markup. The other files here test what a browser makes of it."""

import json
import re
from html import unescape
from pathlib import Path

import pytest

TEXT = "我的妹妹喜欢音乐。我们学习汉语。\n\n他在 Python 课上睡觉。\n"


@pytest.fixture
def tag(cli, tiny_model):
    return lambda *options, text=TEXT: cli("tag", "-m", tiny_model, *options, input=text).stdout


def test_needs_no_other_file(tag):
    page = tag("-f", "html")
    assert page.startswith("<!doctype html>") and page.endswith("</html>\n")
    assert not re.search(r"<\w[^<>]* (src|href)=|url\(|@import|fetch\(|import\(", page)


def test_sentences_and_their_lines_are_there_without_a_script(tag):
    sections = re.findall(r'<section data-line="(\d+)">(.*)', tag("-f", "html"))
    texts = [(n, unescape(re.sub(r"<script.*|<.*?>", "", s))) for n, s in sections]
    assert texts == [("1", TEXT[:9]), ("1", "我们学习汉语。"), ("3", "他在 Python 课上睡觉。")]


def test_top_phrases_have_the_roles_of_constituents(tag):
    roles = re.findall(r'class="mark plain (\w+)', tag("-f", "html"))
    assert roles == re.findall(r"/(\w+)", tag("-f", "constituents"))


def test_jobs_change_nothing(tag):
    text = TEXT * 50
    assert tag("-f", "html", "--jobs", 2, text=text) == tag("-f", "html", "--jobs", 1, text=text)


def test_no_text_gives_an_empty_page(tag):
    assert tag("-f", "html", text="\n").endswith('<main lang="zh">\n</main>\n</body>\n</html>\n')


@pytest.mark.parametrize(
    ("options", "again"),
    [
        ((), None),
        (("-t", "好\x1b"), None),
        (("-t", "好", "--jobs", 1, "--no-split"), ["-t", "好", "-f", "html", "--no-split"]),
    ],
)
def test_the_page_knows_its_command_if_that_can_be_run_again(tag, options, again):
    settings = re.search('id="settings">(.*?)</script>', tag("-f", "html", *options))[1]
    assert json.loads(settings)["origin"]["arguments"] == again


def test_a_page_whose_scheme_its_model_cannot_learn_teaches_the_bundled_one(cli):
    old = Path(__file__).parents[1] / "compatibility/format2/text.model"

    def taught(scheme):
        page = cli("tag", "-m", old, "-f", "html", "--scheme", scheme, "-t", "好").stdout
        return json.loads(re.search('id="settings">(.*?)</script>', page)[1])["origin"]["model"]

    assert (taught("school"), taught("ud")) == (None, str(old))
