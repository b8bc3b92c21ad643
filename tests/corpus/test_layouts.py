"""One corpus, as other tools lay it out."""

import tracemalloc

import pytest

from maxent_tag.errors import DataError

WORDS = [["我们", "去", "市", "图书馆", "。"], ["雨", "停", "了", "。"]]
TAGS = [["r", "v", "n", "n", "w"], ["n", "v", "u1", "w"]]


def laid_out(item, between=" ", line="{}\n"):
    pairs = zip(WORDS, TAGS, strict=True)
    return "".join(line.format(between.join(map(item.format, *pair))) for pair in pairs)


def table(item):
    return laid_out(item, "\n", "{}\n\n")


TAGGED = {
    "tabs": table("{}\t{}"),
    "spaces": table("{}  {}"),
    "commas": table('"{}",{},'),
    "headings": "语料\n\n词语\t词性\n" + table("{}\t{}"),
    **{
        t: t + table("{}\t{}") for t in ("训练 语料\n", "My corpus\n\n", "Sample Text\nJune 2031\n")
    },
    "no blank lines": laid_out("{};{}", "\n"),
    "wide letters": table("{}\t{}").replace("v", "ｖ"),
    "wide slash": laid_out("{}／{}"),
    "some wide slashes": laid_out("{}/{}").replace("/v", "／ｖ"),
    "backslash": laid_out("{}\\{}"),
    "jieba": laid_out("{}_{}", " / "),
    "sgml": "<DOC>\n<DOCID> X.1 </DOCID>\n" + laid_out("{}_{}", line="<S ID=1>\n{}\n</S>\n"),
    "inline sgml": laid_out("{}/{}", line='<seg id="1">{}</seg>\n'),
    "trees": laid_out("({1} {0})", "\n ", "<S ID=1>\n( (IP (NP (-NONE- *pro*)) {}) )\n</S>\n"),
    "groups": "我们/r 去/v [市/n 图书馆/n]nt2 。/w\n[雨/n 停/v 了/u1]l 。/w\n",
}


@pytest.mark.parametrize("format", [None, "slash"])
@pytest.mark.parametrize("layout", TAGGED)
def test_tagged_words(read, layout, format):
    sentences = read(TAGGED[layout], format)
    assert [(s.words, s.pos) for s in sentences] == list(zip(WORDS, TAGS, strict=True))
    assert sentences[0].text() == "我们去市图书馆。"


@pytest.mark.parametrize("format", [None, "words"])
@pytest.mark.parametrize(
    "text",
    [
        *(laid_out("{}", between) for between in ("/ ", " / ", "/", " | ")),
        laid_out("{}/"),
        laid_out("{}", line="<S ID=1>\n{}\n</S>\n"),
    ],
)
def test_untagged_words(read, text, format):
    assert [(s.words, s.pos) for s in read(text * 2, format)] == [(w, None) for w in WORDS * 2]


def test_a_delimiter_or_a_tag_may_be_a_word(read):
    assert read("甲/ // 乙/  / 3/4/ 丙")[0].words == ["甲", "/", "乙", "3/4", "丙"]
    assert read("<s> a <unk> b </s>")[0].words == ["a", "<unk>", "b"]
    assert read("甲／乙/n ／／w 丙／n")[0].words == ["甲／乙", "／", "丙"]


@pytest.mark.parametrize("text", ["猫\tn\t主语\n跑\tv\tPredicate\n", "猫／n／主语 跑/v／predicate"])
def test_roles(read, text):
    (sentence,) = read(text)
    assert (sentence.words, sentence.pos) == (["猫", "跑"], ["n", "v"])
    assert sentence.roles == ["subject", "predicate"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (table("{}\t{}") + "猫\n", ":12: '猫' has 1 column, not 2"),
        ("猫\tn\n跑\tv\n" * 200, ":1: this looks like a list of words.*--lexicon"),
        (table("{1}\t{0}"), "the first column seems to hold the tags"),
        ('{"text": "猫", "pos": "n"}\n', ":1: this looks like JSON"),
        ("1\t0\t1\t猫\tNOUN\tnone\n", ":1: this looks like the output of tag -f tsv"),
        (table("{}\tb_loc"), "--format columns"),
        (table("{0}\t{0}\t{1}"), "--format columns"),
        ("".join(f"{'VN'[n % 2]} buy shares of firm{n}\n" for n in range(40)), "--format events"),
        ("(IP (NN 猫))\n(IP (NN 狗)\n", ":2: the tree's brackets do not pair up"),
    ],
)
def test_what_cannot_be_read_is_named(read, text, message):
    with pytest.raises(DataError, match=message):
        read(text)


@pytest.mark.parametrize(
    "word",
    ["a/b]c[d", "猫{a}", "<p>", "#text=", "甲／乙", "/", "https://example.org/" + "a" * 2000],
    ids=lambda word: word[:9],
)
@pytest.mark.parametrize("answers", ["X/none", "名词/主语"])
def test_any_word_of_the_default_output_reads_back(read, word, answers):
    (sentence,) = read(f"{word}/{answers}\n")
    assert (sentence.words, sentence.pos) == ([word], answers.split("/")[:1])


def test_blank_lines_take_no_memory(read):
    read("猫/n")
    text = "\n" * 500_000 + "猫/n"
    tracemalloc.start()
    (sentence,) = read(text)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert sentence.line == 500_001
    assert peak < 3_000_000
