"""What the page shows, and its buttons and keys."""

import re

from page_cases import EASY, INVITED, LESSON, MARKUP, ODD, SISTER
from selenium.webdriver import Keys

MARKS = """[
    e.textContent,
    ((s) => (s.textDecorationLine == "none" ? "" : s.textDecorationStyle))(getComputedStyle(e)),
    getComputedStyle(e.parentNode, "::before").content,
]"""


def test_constituents_have_the_textbooks_marks_and_open(analysed):
    page = analysed(SISTER)
    rest = [["喜欢", "solid", "none"], ["音乐", "wavy", "none"], ["。", "", "none"]]
    assert page.each(".line .mark", MARKS) == [["我的妹妹", "double", "none"], *rest]
    assert page.each(".bar", "e.parentNode.textContent") == ["我的妹妹"]
    page.click(".line .subject b")
    opened = [["我的", "", '"("'], ["妹妹", "double", "none"], *rest]
    assert page.each(".line .mark", MARKS) == opened
    page.click(".label.subject")
    assert len(page.each(".line .mark")) == 4


def test_an_open_pivot_keeps_both_of_its_lines(analysed):
    page = analysed(INVITED)
    page.click("#open-all")
    assert page.marks() == ["我/subject 请/predicate (新/attribute 同学/head)/pivot 唱/predicate"]
    lines = "(s => s.textDecorationStyle + ' ' + s.borderBottomStyle)(getComputedStyle(e))"
    assert page.each(".line .pivot .mark", lines) == ["solid none", "wavy double"]


def test_a_sentence_is_copied_and_found_as_plain_text(show):
    page, copy = show(LESSON), "(getSelection().selectAllChildren(e), `${getSelection()}`.trim())"
    sentences = re.findall("[^。\n]+(?:。”?)?", LESSON)
    for _ in ("closed", "open"):
        assert page.each(".line", copy) == sentences
        find = "return arguments[0].filter(s => (getSelection().removeAllRanges(), !find(s)))"
        assert page.run(find, sentences) == []
        page.click("#open-all")


def test_words_and_arcs_come_and_go(show):
    page = show(EASY)
    assert page.each(".word, svg") == []
    page.click("section:last-child [data-tool=words]")
    assert page.each(".word b") == ["我们", "学习", "汉语", "。"]
    assert page.find(".word").get_attribute("title").startswith("Part of speech: PRON, p = ")
    page.click("#all-arcs")
    assert len(page.each(".arrow")) == len(page.each(".word")) == 10
    page.click("#all-arcs", "#all-words", "#all-words")
    assert page.each(".word, svg") == []


def test_a_worksheet_gives_nothing_away_until_asked(show):
    page = show(EASY, "--labels", "zh")
    page.click("#open-all", "#all-arcs", "#worksheet")
    assert page.each(".line", "e.innerHTML") == EASY.split()
    assert page.each(".word, svg") == []
    page.click("#all-words")
    assert page.cards()[-2:] == [["汉语", "词性", "成分"], ["。"]]
    assert set(page.each(".word", "e.title + e.className")) == {"word"}
    page.click("section:last-child [data-tool=answer]")
    assert page.each(".label", "e.dataset.label") == ["主语", "谓语", "宾语"]
    assert page.each(".word .pos")[:2] == ["代词", "动词"]


def test_a_worksheet_has_the_title_the_paragraphs_and_a_number_for_each_sentence(show):
    page = show("春 天\n\n花开了。鸟来了。\n\n\n我们去公园。你去吗？\n")
    page.click("#worksheet")
    assert page.each("h1") == [page.browser.title] == ["春 天"]
    numbered = page.each("section", "e.dataset.number + (e.matches('.paragraph') ? '¶' : '')")
    assert numbered == ["1¶", "2", "3¶", "4"]
    assert show(EASY, lesson="<b>第1课.txt").each("h1") == ["<b>第1课"]


def test_a_worksheet_of_words_prints_compactly_and_without_controls(show, tmp_path):
    page = show(LESSON * 2, "--labels", "zh")
    page.click("#worksheet", "#all-words")
    sheets = page.printed(tmp_path / "page.pdf")
    text = "".join(run[0] for sheet in sheets for run in sheet)
    assert len(LESSON * 2) > 380 and len(sheets) <= 3
    assert "姓名" in text and "打印" not in text and "答案" not in text


def test_text_stays_text_and_fits_a_phone(show, tmp_path):
    (tmp_path / "entries").write_text(MARKUP)
    long = "河水流过山谷，" * 20 + "https://a.org/" + "x" * 200
    page = show(f"{ODD}\n{long}\n", "--dict", "entries")
    page.resize(360)
    assert page.overflow() == 0
    page.click("#open-all", "#all-words")
    shown = "".join(page.each(".word b"))
    assert MARKUP + "</script><!--&amp;" in shown and r"\x1b" in shown and page.each("img") == []
    assert page.overflow() == 0
    page.click("#all-arcs")
    assert page.each("svg") and page.overflow() == 0


def test_the_keyboard_opens_phrases_and_corrects_words(analysed):
    page = analysed(SISTER, INVITED)
    page.find("[data-tool=words]").send_keys(Keys.ENTER)
    page.keys(Keys.RIGHT * 2, Keys.ENTER)
    assert len(page.each(".open")) == 1
    page.keys(Keys.RIGHT, Keys.ENTER, "NOUN", Keys.TAB, Keys.ESCAPE)
    assert page.each(".word .pos")[0] == "NOUN" and page.each("#save span") == ["1"]
    page.wait(lambda: page.each(".word:focus b") == ["我"])
    page.keys(Keys.DOWN)
    assert page.each("section:last-child :focus") == ["Words"]
    page.keys(Keys.ESCAPE)
    assert page.each("header :focus") == ["Open all"]


def test_tabbing_along_the_top_buttons_leaves_the_text_where_it_is(show):
    page = show(EASY * 20)
    page.run("document.querySelector('header button').focus(); scrollTo(0, 1200)")
    page.keys(Keys.TAB * 4)
    assert page.each("header :focus") == ["Correct"] and page.run("return scrollY") > 1000


def test_of_two_thousand_sentences_only_those_in_sight_get_words_and_arcs(show):
    page = show(EASY * 1000)
    page.run("document.getElementById('all-arcs').click()")
    page.run("document.querySelector('section:last-child').scrollIntoView()")
    page.wait(lambda: page.run("return document.querySelector('section:last-child svg')"))
    count = "return document.querySelectorAll(arguments[0]).length"
    assert page.run(count, "section") == 2000 and page.run(count, ".words") < 100
