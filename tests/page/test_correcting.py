"""Correcting words and phrases, and keeping the result."""

import pytest
from page_cases import EASY, ERRAND, INVITED, SISTER, UNDERSTOOD
from selenium.webdriver import Keys

AS_GIVEN = "我的妹妹/subject 喜欢/predicate 音乐/object 。"


def constituents(saved):
    lines = saved.read_text().splitlines()
    return [line.partition(" = ")[2] for line in lines if line.startswith("# constituents")]


def set_role(page, word, role):
    page.edit(word)
    page.choose("role", role)
    page.click("#done")


def test_a_words_new_role_moves_the_marks(analysed):
    page = analysed(ERRAND, UNDERSTOOD, SISTER)
    page.click("#all-words")
    assert page.marks()[0].endswith("去/predicate 买菜/object")
    set_role(page, "买", "predicate")
    page.edit("听懂")
    page.press("cuts", "听 / 懂")
    page.click("#done")
    set_role(page, "懂", "complement")
    set_role(page, "妹妹", "adverbial")
    assert constituents(page.save()) == [
        "妈妈/主 叫/谓 我/兼 去/谓 买/谓 菜/宾",
        "王老师/主 听/谓 懂/补 了 话/宾",
        "我的妹妹/状 喜欢/谓 音乐/宾 。",
    ]


def test_a_joined_word_has_the_role_of_its_weightier_half(analysed):
    page = analysed(UNDERSTOOD)
    page.click("#all-words")
    for word, joined in [("王", "王老师"), ("了", "听懂了")]:
        page.edit(word)
        page.press("joins", joined)
        page.click("#done")
    assert page.cards()[:2] == [["王老师", "NOUN", "subject"], ["听懂了", "VERB", "predicate"]]
    assert page.marks() == ["王老师/subject 听懂了/predicate 话/object"]


def test_a_phrase_takes_a_role_and_is_cut_joined_and_moved(analysed):
    page = analysed(SISTER)
    page.click("#all-words", "#correct")
    page.edit_phrase("音乐")
    page.choose("role", "pivot")
    assert page.marks() == [AS_GIVEN.replace("object", "pivot")]
    page.choose("role", "complement")
    assert page.cards()[4] == ["音乐", "NOUN", "complement"]
    page.click("#done")
    page.edit_phrase("我的妹妹")
    page.press("cuts", "的 / 妹妹")
    assert page.marks()[0].startswith("我的/subject 妹妹/subject 喜欢")
    page.choose("role", "attribute")
    assert page.marks()[0].startswith("我的妹妹/subject 喜欢")
    page.press("joins", "我的妹妹 + 喜欢")
    assert page.marks() == ["我的妹妹喜欢/subject 音乐/complement 。"]
    page.choose("last", 4)
    assert page.marks() == ["我的妹妹喜欢音乐/subject 。"]


def test_dragging_draws_a_phrase_which_may_be_a_clause(analysed):
    page = analysed(SISTER)
    page.click("#correct")
    first, last = page.find("[data-word='3']"), page.find("[data-word='4']")
    drag = page.actions().move_to_element_with_offset(first, -20, 0).click_and_hold()
    drag.move_to_element(last).move_to_element_with_offset(last, 20, 0).release().perform()
    page.choose("role", "object")
    page.press("inside", "Show them")
    page.click("#done")
    assert page.marks() == ["我的妹妹/subject (喜欢/predicate 音乐/object)/object 。"]
    assert constituents(page.save()) == ["我的妹妹/主 { 喜欢/谓 音乐/宾 }宾 。"]
    page.click(".label.object[data-depth='0']")
    page.press("inside", "Keep it whole")
    assert page.marks() == ["我的妹妹/subject 喜欢音乐/object 。"]
    page.press("inside", "Take it apart")
    page.press("inside", "Drop the outer mark")
    assert page.marks() == [AS_GIVEN]


def test_steps_are_undone_one_by_one_and_restoring_asks(analysed):
    page = analysed(SISTER)
    page.click("#all-words")
    page.edit("妹妹")
    page.choose("role", "adverbial")
    one = page.marks(), page.cards()
    page.press("joins", "妹妹喜欢")
    two = page.marks(), page.cards()
    page.click("#undo", "#done")
    assert (page.marks(), page.cards()) == one != two
    page.click("#redo")
    page.edit("音乐")
    page.click("#restore")
    page.browser.switch_to.alert.dismiss()
    assert (page.marks(), page.cards()) == two
    page.click("#restore")
    page.browser.switch_to.alert.accept()
    page.wait(lambda: page.marks() == [AS_GIVEN] and not page.each("#save"))
    page.actions().key_down(Keys.CONTROL).send_keys("z").key_up(Keys.CONTROL).perform()
    assert (page.marks(), page.cards()) == two


@pytest.mark.parametrize(("row", "words"), [("cuts", 7), ("joins", 5)])
def test_a_double_click_makes_one_change(analysed, row, words):
    page = analysed(SISTER.replace("妹妹", "小妹妹们"))
    page.click("#all-words")
    page.edit("小妹妹们")
    page.actions().double_click(page.find(f"#{row} button:last-child")).perform()
    assert len(page.cards()) == words and page.each("dialog")


def test_only_what_can_be_learnt_is_offered(show, tmp_path):
    (tmp_path / "entries").write_text("蓝莓酥 PROPN\n")
    page = show("我们买蓝莓酥花了 3.5 元。", "--dict", "entries")
    page.click("#all-words")
    offered = {}
    for word in ("我们", "蓝莓酥", "3.5"):
        page.edit(word)
        offered[word] = page.each("#cuts button, #joins button"), page.each("#pos", "e.disabled")
        page.click("#done")
    assert offered["我们"] == (["我 / 们", "我们买"], [False])
    assert offered["蓝莓酥"] == ([], [True]) and offered["3.5"][0] == []
    page.edit("买")
    assert page.each("#joins button") == ["我们买"]
    page = show("我们 学习", "-i", "words")
    page.click("#all-words")
    page.edit("我们")
    assert page.each("#cuts, #joins") == []


def test_a_sentence_that_occurs_twice_is_corrected_in_both_places(analysed):
    page = analysed(SISTER, INVITED, SISTER)
    page.click("#all-words")
    set_role(page, "音乐", "complement")
    assert page.marks()[0] == page.marks()[2] != AS_GIVEN


def test_work_outlasts_a_reload_and_a_download_alone_does_not_count(analysed, tmp_path):
    page = analysed(SISTER, INVITED)
    assert not page.warns_on_leaving()
    page.click("#all-words")
    set_role(page, "音乐", "complement")
    corrected = page.marks()
    page.save()
    assert page.warns_on_leaving()
    assert page.open(tmp_path / "page.html").marks() == corrected and page.warns_on_leaving()
    page.save("#save-page")
    page.click("#found")
    assert not page.warns_on_leaving()
    # Made again with another analysis, the page does not show the old draft.
    assert analysed(SISTER.replace("音乐/NOUN", "音乐/PROPN")).marks() == [AS_GIVEN]


def test_a_saved_page_opens_as_it_was_left_and_can_be_saved_again(show, tmp_path):
    page = show(EASY)
    page.click("section:last-child [data-tool=words]", ".label.subject")
    set_role(page, "汉语", "complement")
    page.run("getSelection().selectAllChildren(document.querySelector('h1'))")
    page.run("document.querySelector('h1').focus()")
    page.keys("</script>$& 1", Keys.ENTER)
    left = page.marks(), page.cards(), page.each("h1")
    assert left[2] == ["</script>$& 1"] and "(我的/attribute" in left[0][0]
    for name in ("first.html", "second.html"):
        page.open(page.save("#save-page").rename(tmp_path / name))
        assert (page.marks(), page.cards(), page.each("h1")) == left
        assert not page.warns_on_leaving() and page.each("#save span") == ["1"]
    set_role(page, "汉语", "object")
    assert page.each("#save") == [] and page.warns_on_leaving()
