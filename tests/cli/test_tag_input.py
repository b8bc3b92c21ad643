"""Text as it really arrives: in an argument, in files joined by `cat`, or hard-wrapped."""

import bz2
import gzip
import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from maxent_tag.corpus import files
from maxent_tag.corpus.wrapping import unwrapped

LINE = "窗外的梧桐叶黄了。\n"
PARAGRAPHS = [
    "清早的集市已经很热闹。卖菜的老人把青菜一把一把摆好，又往上面洒了些水。买菜的人来来往往，"
    "谁也不肯多停一会儿。太阳升起来以后，街口的早点铺排起了长队。",
    "下午下了一场雨。雨停以后，孩子们跑到河边看水，大人在后面一声一声地喊他们回家吃饭。"
    "河水涨得很快，到傍晚已经漫过了第三级台阶。",
    "夜里很安静。我把白天的事记在本子上，写完才发现窗户还开着，桌上落了一层细细的水珠。"
    "远处有火车经过，声音过了很久才散。",
]


def wrapped(paragraphs, width):
    return [text[at : at + width] for text in paragraphs for at in range(0, len(text), width)]


def joined(lines):
    return [line for group in unwrapped([lines]) for line in group]


@pytest.mark.parametrize(
    ("text", "options"), [("", ""), (LINE * 2, "-f tsv"), ("我们 学习", "-i words")]
)
def test_text_in_an_argument_is_read_as_echo_would_send_it(tag, text, options):
    expected = tag(text.removesuffix("\n") + "\n", *options.split())
    assert tag("不读", "-t", text, "--encoding", "gbk", *options.split()) == expected


@pytest.mark.parametrize("options", ["-t 我们 学习", "--unwrap -i words"])
def test_options_that_do_not_go_together(cli, tiny_model, options):
    result = cli("tag", "-m", tiny_model, *options.split())
    assert result.exit_code == 2 and "Drop" in result.stderr


@pytest.mark.parametrize("source", ["text", "words"])
def test_the_marks_of_joined_files_are_no_words(tag, source):
    marked = f"\ufeff{LINE}\ufeff\ufeff{LINE}"
    assert tag(marked, "-i", source, "-f", "tsv") == tag(LINE * 2, "-i", source, "-f", "tsv")
    assert "\ufeff" not in tag(f"{LINE.strip()}\ufeff{LINE}", "-i", source)


def test_a_lone_cr_ends_a_line_of_words(tag):
    assert tag("我们 学习\r他 来\r", "-i", "words") == tag("我们 学习\n他 来\n", "-i", "words")


def test_cr_ends_the_lines_of_a_file_that_has_no_lf(cli, tag, tmp_path, monkeypatch):
    assert tag("好\r\r来\r", "-f", "words") == "好\n\n来\n"
    assert tag("好\r来\n", "-f", "words") == "好 来\n"
    assert "<stdin>:3: this is not" in cli("count", input=b"a\rb\r\xff").stderr
    monkeypatch.setattr(files, "LINE_LIMIT", 50)
    monkeypatch.setattr(files, "_READ_BYTES", 7)
    (path := tmp_path / "text").write_bytes(("好的\r" * 99 + "来\r\n").encode())
    lines = [line for group in files.read_line_groups(path) for line in group]
    assert lines == ["好的"] * 99 + ["来"]


@pytest.mark.parametrize("option", [[], ["--encoding", "latin-1"], ["-t", "好", "--dict"]])
@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.docx", b"PK\x03\x04\xff", "a Word document"),
        ("a.txt", b"PK\x03\x04\xff", "a zip archive"),
        ("a.pdf", b"%PDF-1.7\n", "a PDF"),
        ("a.csv", gzip.compress(b"text"), "a gzip file"),
        ("a.txt.bz2", bz2.compress(b"text"), "compressed"),
        ("a.xls", b"\xd0\xcf\x11\xe0", "an old or locked Excel workbook"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_is_no_text_is_called_what_it_is(
    cli, tiny_model, tmp_path, name, data, kind, option
):
    (tmp_path / name).write_bytes(data)
    result = cli("tag", "-m", tiny_model, *option, tmp_path / name)
    assert result.exit_code == 1 and f"{name}: this is {kind}" in result.stderr


@pytest.mark.parametrize("step", [1, 100])
@pytest.mark.parametrize("named", ["utf-8", "gb18030", "utf-16"])
@pytest.mark.parametrize("real", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "gb18030"])
def test_a_mark_overrules_the_encoding_named(tmp_path, monkeypatch, real, named, step):
    monkeypatch.setattr(files, "_READ_BYTES", step)
    (tmp_path / "text").write_bytes(f"\ufeff{LINE}".encode(real))
    assert list(files.read_lines(tmp_path / "text", named)) == [LINE.strip()]


def test_utf_8_joined_to_gbk_is_refused(cli, tiny_model):
    data = LINE.encode("gbk") + "好\n".encode("utf-8-sig")
    result = cli("tag", "-m", tiny_model, "--encoding", "gb18030", input=data)
    assert result.exit_code == 1 and "<stdin>:2: a UTF-8 file begins" in result.stderr


@pytest.mark.parametrize("width", [16, 22, 28])
@pytest.mark.parametrize(
    "paragraphs",
    [
        PARAGRAPHS,
        ["\u3000\u3000" + text for text in PARAGRAPHS],
        [PARAGRAPHS[0], "", PARAGRAPHS[1], "", "", PARAGRAPHS[2]],
        ["小镇一日", "第一章 集市", PARAGRAPHS[0], "“来了？”", "“来了。”", *PARAGRAPHS[1:]],
    ],
)
def test_paragraphs_are_restored(paragraphs, width):
    assert joined([line for text in paragraphs for line in wrapped([text], width) or [""]]) == (
        paragraphs
    )


def test_lines_that_are_whole_stay_apart():
    assert joined(["小镇一日", *PARAGRAPHS, "好。"]) == ["小镇一日", *PARAGRAPHS, "好。"]


def test_a_break_is_a_space_only_between_words_of_an_alphabet():
    english = "The market opens early, and the old man lays out his well-washed greens in rows."
    for width in (30, 42, 60):
        assert joined(textwrap.wrap(english, width)) == [english]
    assert joined(["他出生在20", "19年的New", "York。"]) == ["他出生在2019年的New York。"]


@given(st.lists(st.lists(st.text("好a 。\u3000\f-", max_size=24), max_size=8), max_size=5))
def test_unwrapping_loses_nothing_however_lines_arrive(groups):
    lines = [line for group in groups for line in group]
    assert [line for group in unwrapped(groups) for line in group] == joined(lines)
    assert "".join("".join(joined(lines)).split()) == "".join("".join(lines).split())


def test_wrapped_files_get_one_hint_and_unwrap_cures_them(cli, tag, tiny_model, tmp_path):
    path = tmp_path / "book"
    path.write_text("\r\n".join(wrapped(PARAGRAPHS, 22)), "utf-8")
    result = cli("tag", "-m", tiny_model, path, path)
    assert (result.exit_code, result.stderr.count("\n")) == (0, 1) and "--unwrap" in result.stderr
    assert tag("", path, path, "--unwrap") == tag("\n".join(PARAGRAPHS * 2))


def test_even_lines_that_are_not_prose_get_no_hint(tag):
    titles = [f"第{number}届全国青少年书法比赛在本市体育馆开幕" for number in range(10, 40)]
    assert tag("\n".join(titles), "-f", "words").count("\n") == len(titles)
