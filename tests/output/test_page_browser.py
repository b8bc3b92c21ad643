"""The web page in headless Chromium, which is started once for all of these tests."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

from maxent_tag import Tagger
from maxent_tag.corpus.reading import read_corpus

DRIVER = shutil.which("chromedriver")
pytestmark = pytest.mark.skipif(not DRIVER, reason="needs Chromium and its chromedriver")

EASY = "我的妹妹喜欢音乐。\n我们学习汉语。\n"
MARKUP = "<img src=x onerror=alert(1)>"
ODD = f'见{MARKUP}</script><!-- &amp; "a/b" _ # \\ | $x\t😀e\u0301\u3000\x00\x1b\u202e好'
LONG = "河水流过山谷，" * 20 + "https://a.org/" + "x" * 200


class Page:
    def __init__(self, browser, folder):
        self.browser, self.folder, self.run = browser, folder, browser.execute_script

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, *selectors):
        for selector in selectors:
            self.find(selector).click()

    def each(self, selector, expression="e.textContent"):
        """A value for each element `e` that is displayed."""
        found = "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.run(f"return {found}.map(e => {expression})", selector)

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def wait(self, condition):
        return WebDriverWait(self.browser, 60, 0.02).until(lambda _: condition())

    def overflow(self):
        return self.run("const e = document.documentElement; return e.scrollWidth - e.clientWidth")

    def edit(self, word):
        self.click(f".word:nth-child({self.each('.word b').index(word) + 1})")

    def choose(self, layer, label):
        Select(self.find(f"#{layer}")).select_by_value(label)

    def save(self):
        self.click("#save")
        saved = self.folder / "corrections.conllu"
        self.wait(lambda: saved.exists() and saved.stat().st_size)
        return saved


@pytest.fixture(scope="module")
def browser():
    options = webdriver.ChromeOptions()
    flags = "--headless --disable-gpu --disable-background-networking --disable-component-update"
    for flag in (flags + " --no-sandbox" * (os.geteuid() == 0)).split():
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(DRIVER)) as browser:
        yield browser


@pytest.fixture
def show(browser, cli, tmp_path):
    def show(text, *options, model="bundled", width=1000):
        path = tmp_path / "page.html"
        done = cli("tag", "-m", model, "-f", "html", "-o", path, *options, input=text)
        assert done.exit_code == 0, done.stderr
        screen = {"width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": ""})
        downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
        browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
        browser.get(path.as_uri())
        return Page(browser, tmp_path)

    yield show
    assert [entry for entry in browser.get_log("browser") if entry["level"] == "SEVERE"] == []


@pytest.fixture
def learn(cli, tmp_path):
    def learn(corrections, model):
        done = cli("train", corrections, "--init", model, "-o", tmp_path / "new.model")
        assert done.exit_code == 0, done.stderr
        return tmp_path / "new.model"

    return learn


MARKS = """[
    e.innerText,
    ((s) => (s.textDecorationLine == "none" ? "" : s.textDecorationStyle))(getComputedStyle(e)),
    getComputedStyle(e, "::before").content,
]"""
LEAVES = ".line .shown:not(.open) > span"


def test_constituents_have_the_textbooks_marks_and_open(show):
    page = show("我的妹妹喜欢音乐。")
    rest = [["喜欢", "solid", "none"], ["音乐", "wavy", "none"], ["。", "", "none"]]
    assert page.each(LEAVES, MARKS) == [["我的妹妹", "double", "none"], *rest]
    bars = page.each(".line .shown", "getComputedStyle(e, '::after').content != 'none'")
    assert bars == [True, False, False, False]
    page.click(".line .subject")
    assert page.each(LEAVES, MARKS) == [["我的", "", '"("'], ["妹妹", "double", "none"], *rest]
    page.click(".line .subject > button")
    assert len(page.each(LEAVES)) == 4


def test_words_and_arcs_come_and_go(show):
    page = show(EASY)
    assert page.each(".word, svg") == []
    page.click("section:last-child [data-tool=words]")
    assert page.each(".word b") == ["我们", "学习", "汉语", "。"]
    assert page.find(".word").get_attribute("title").startswith("Part of speech: PRON, p = ")
    page.click("#all-arcs")
    page.wait(lambda: len(page.each("svg path")) == len(page.each(".word")) == 10)
    page.click("#all-arcs", "#all-words", "#all-words")
    assert page.each(".word, svg") == []


def test_a_worksheet_gives_nothing_away_until_asked(show):
    page = show(EASY, "--labels", "zh")
    page.click("#open-all", "#all-arcs", "#worksheet")
    assert page.each(".line", "e.innerText") == EASY.split()
    assert page.each(".line .shown, .word, svg") == []
    page.click("#all-words")
    assert set(page.each(".word i")) == set(page.each(".word", "e.title")) == {""}
    page.click("section:last-child [data-tool=answer]")
    assert page.each(".line i")[:3] == ["主语", "谓语", "宾语"]
    assert page.each(".word .pos")[:2] == ["代词", "动词"]


def test_print_has_no_controls_and_fits_arcs_to_the_paper(show):
    page = show("我的妹妹喜欢音乐，" * 2 + "我们学习汉语。", width=720)
    page.click("#all-arcs")
    page.run("dispatchEvent(new Event('beforeprint'))")
    page.browser.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert page.each("header button, .tools") == []
    (right,) = page.each("svg", "e.getBoundingClientRect().right")
    assert 600 < right <= 720


def test_text_stays_text_and_fits_a_phone(show, tmp_path):
    (tmp_path / "entries").write_text(MARKUP)
    page = show(f"{ODD}\n{LONG}\n", "--dict", tmp_path / "entries", width=360)
    assert page.overflow() == 0
    page.click("#open-all", "#all-words")
    shown = "".join(page.each(".word b"))
    assert MARKUP + "</script><!--&amp;" in shown and r"\x1b" in shown and page.each("img") == []
    assert page.overflow() == 0
    page.click("#all-arcs")
    page.wait(lambda: page.each("svg"))
    assert page.overflow() == 0


def test_the_keyboard_opens_phrases_and_corrects_words(show):
    page = show(EASY)
    page.keys(Keys.TAB * 6, Keys.ENTER, Keys.RIGHT * 2, Keys.ENTER)
    assert len(page.each(".open")) == 1
    page.keys(Keys.RIGHT, Keys.ENTER, "NOUN", Keys.TAB, Keys.ESCAPE)
    assert page.each(".word .pos")[0] == "NOUN" and page.each("#save span") == ["1"]
    page.wait(lambda: page.each(".word:focus b") == ["我"])
    page.keys(Keys.DOWN)
    assert page.each("section:last-child :focus") == ["Words"]
    page.keys(Keys.ESCAPE)
    assert page.each("header :focus") == ["Open all"]


def test_a_new_role_changes_the_marks_and_can_be_taken_back(show):
    page = show("我的妹妹喜欢音乐。")
    page.click("#all-words")
    page.edit("妹妹")
    page.choose("role", "adverbial")
    assert page.each(LEAVES, MARKS)[0] == ["我的妹妹", "", '"["']
    page.click("#joins button", "#undo")
    assert page.each(LEAVES, MARKS)[0] == ["我的妹妹", "double", "none"]
    assert len(page.each(".word")) == 6 and page.each("#save") == []


def test_the_bundled_model_learns_tags_roles_and_cuts(show, learn):
    text = "我们喜欢图书馆的音乐。"
    page = show(text)
    page.click("#all-words")
    page.edit("音乐")
    page.choose("pos", "PROPN")
    page.choose("role", "complement")
    page.click("#done")
    page.edit("图书馆")
    page.click("#cuts button:last-child", "#done")
    cards = page.each(".word", "[...e.children].map(part => part.textContent)")
    assert [card[0] for card in cards][2:4] == ["图书", "馆"]
    assert ["音乐", "PROPN", "complement"] in cards
    tagged = Tagger.load(learn(page.save(), "bundled")).tag(text)
    assert [[word.text, word.pos, word.role] for word in tagged.words] == cards


def test_any_text_survives_the_round_trip(show, learn, tiny_model, tmp_path):
    (tmp_path / "entries").write_text(MARKUP)
    options = "--dict", tmp_path / "entries", "--no-split"
    page = show(f"我们学习{ODD}\n我们学习汉语。\n", *options, model=tiny_model)
    page.click("#all-words")
    page.edit("我们")
    page.choose("pos", "CLF")
    page.click("#done")
    saved = page.save()
    (sentence,) = read_corpus(saved)
    assert sentence.text() == f"我们学习{ODD}" and sentence.scheme == "school"
    assert Tagger.load(learn(saved, tiny_model)).tag("我们学习见好").words[0].pos == "CLF"


@pytest.mark.parametrize(("layers", "tags"), [("words", 0), ("words,pos", 4), ("role", 4)])
def test_fewer_layers_show_words_that_can_be_joined(show, learn, cli, tiny_model, layers, tags):
    page = show("我们学习汉语。", "--layers", layers, model=tiny_model)
    assert page.each("header button") == ["Worksheet", "Print"]
    assert len(page.each(".word i")) == tags
    page.edit("学习")
    page.click("#joins button:last-child", "#done")
    model = learn(page.save(), tiny_model)
    assert (
        cli("tag", "-m", model, "-f", "words", input="我们学习汉语。").stdout
        == "我们 学习汉语 。\n"
    )


def test_of_two_thousand_sentences_only_those_in_sight_get_words_and_arcs(show):
    page = show(EASY * 1000)
    page.run("document.getElementById('all-arcs').click()")
    page.run("document.querySelector('section:last-child').scrollIntoView()")
    page.wait(lambda: page.run("return document.querySelector('section:last-child svg')"))
    count = "return document.querySelectorAll(arguments[0]).length"
    assert page.run(count, "section") == 2000 and page.run(count, ".words") < 100
