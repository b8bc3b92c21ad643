import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.errors import DataError
from maxent_tag.pretokenizer.atoms import atoms
from maxent_tag.pretokenizer.dictionary import Dictionary
from maxent_tag.pretokenizer.rules import RULES
from maxent_tag.pretokenizer.word_lists import read_dictionary

UNIVERSAL = ("NOUN", "VERB", "PART:SFN")


@pytest.fixture
def read(tmp_path):
    def read(text, labels=UNIVERSAL, saved_as="utf-8", encoding="utf-8"):
        (tmp_path / "user.txt").write_bytes(text.encode(saved_as))
        return read_dictionary([tmp_path / "user.txt"], labels, encoding)

    return read


def cut(line, dictionary):
    return atoms([line], RULES, dictionary=dictionary).batch.words()


def tag(word, dictionary):
    tags = dictionary.tags(Batch.from_sentences([Sentence([word], [""])]))
    return [*tags.names, ""][tags.ids[0]]


@pytest.mark.parametrize(
    ("line", "word", "expected"),
    [
        ("桂花冻", "桂花冻", ""),
        ("桂花冻 20", "桂花冻", ""),
        ("桂花冻 20 n", "桂花冻", "NOUN"),
        ("\ufeff 桂花冻  20  nz \r\n\r\n", "桂花冻", "PROPN"),
        ("桂花冻\t20\tPROPN", "桂花冻", "PROPN"),
        ("桂花冻\u3000noun", "桂花冻", "NOUN"),
        ("桂花冻 nz 2.5", "桂花冻", "PROPN"),
        ("桂花冻 FOOD", "桂花冻", "FOOD"),
        ("桂花冻 v\n桂花冻 n", "桂花冻", "NOUN"),
        ("ice cream", "ice cream", ""),
        ("ice cream 5 food", "ice cream", "food"),
        ("New York ns", "New York", "PROPN"),
        ("New\tYork\t5", "New York", ""),
        ("New\xa0York ns", "New York", "PROPN"),
        ("New York ns", "New\u3000York", "PROPN"),
        ("Model 3 10", "Model 3", ""),
        ("Model 3\tPROPN", "Model 3", "PROPN"),
        ("Phone 15 Pro", "Phone 15 Pro", ""),
        ("好！真好 5", "好！真好", ""),
        ("小箱 q", "小箱", "CLF"),
        ("桂花冻 名词", "桂花冻", "NOUN"),
        ("桂花冻 甜点", "桂花冻", "甜点"),
        ("桂花冻,甜点", "桂花冻", "甜点"),
        ("桂花冻 n 3 v 20", "桂花冻", "VERB"),
        ("Model 3,,", "Model 3", ""),
        ('"Model 3"', "Model 3", ""),
        ("Model 3,200,nz", "Model 3", "PROPN"),
        ('"Tom, Inc.",5,nt', "Tom, Inc.", "PROPN"),
        ("不怕慢，就怕站", "不怕慢，就怕站", ""),
        ("不怕慢，就怕站 3 i", "不怕慢，就怕站", "VERB"),
        ("不怕慢，就怕站,3,i", "不怕慢，就怕站", "VERB"),
        ("小米 14 Pro", "小米 14 Pro", ""),
        ("Web 服务", "Web 服务", ""),
        ("Vitamin C", "Vitamin C", ""),
        ("甲\n乙\n丙\n丁\nword count", "word count", ""),
        ("km/h", "km/h", ""),
        ("元/kg", "元/kg", ""),
        ("C# 3 nz", "C#", "PROPN"),
        ("#今日话题#", "#今日话题#", ""),
        ("iPhone手机 nz", "IPHONE手机", "PROPN"),
        ("Ｔ恤衫 n", "t恤衫", "NOUN"),
        ("k歌房 n", "Ｋ歌房", "NOUN"),
        ("Apple nt\napple n", "Apple", "PROPN"),
        ("Apple nt\napple n", "APPLE", "NOUN"),
    ],
)
def test_entry(read, line, word, expected):
    dictionary = read(line)
    assert cut(f"有{word}吗", dictionary) == ["有", word, "吗"]
    assert tag(word, dictionary) == expected


@pytest.mark.parametrize(
    "text",
    [
        "雾松岭,20,ns",
        "雾松岭，20，ns",
        "雾松岭;2,5;ns",
        "雾松岭, 20, ns, 一处景点,,\n,,,",
        '"雾松岭","1,200","ns"',
        '"雾松岭 1,200 ns"',
        "“雾松岭” 20 ns",
        "1,雾松岭,20,ns",
        "word,freq,tag\n雾松岭,20,ns",
        "词语 词频 词性\n雾松岭 20 ns",
        "雾松岭景点,,\n\n序号,词性,词语\n1,ns,雾松岭",
        "word,freq,tag\n雾松岭,#N/A,ｎｓ",
        "word,freq,tag\n雾松岭,ns",
        "雾松岭,n/a,ns",
        "雾松岭 20 ns 一处景点",
        "雾松岭 20 ns 4A",
        "雾松岭 地名",
        "雾松岭/ns",
        "雾松岭／ns 20",
        "雾松岭 1,200 ns",
        "雾松岭　２０　ｎｓ",
        "雾松岭 20 NS",
        "雾松岭 ns 20 n 3",
        "雾松岭\tns\t20\tn\t3",
        "# 景点\n雾松岭 20 ns # 景点, 4A",
    ],
)
def test_a_line_as_people_save_it(read, text):
    dictionary = read(text)
    assert cut("雾松岭景点词语", dictionary) == ["雾松岭", *"景点词语"]
    assert tag("雾松岭", dictionary) == "PROPN"


def test_the_tag_is_kept_as_written_too(read):
    words = Batch.from_sentences([Sentence(["甲", "乙", "丙", "丁"], [""] * 4)])
    written = read("甲 nr\n乙 地名\n丙").written_tags(words)
    assert [[*written.names, ""][i] for i in written.ids] == ["nr", "地名", "", ""]


def test_a_word_to_split_matches_in_any_case(read):
    assert read("T恤 0").rejects(Batch.from_sentences([Sentence(["ｔ恤"], [""])])).all()


@pytest.mark.parametrize("line", ["雾松岭 桂花冻 云杉谷", "雾松岭,桂花冻,云杉谷"])
def test_several_words_on_a_line_are_refused(read, line):
    with pytest.raises(DataError, match=r"user.txt:1: .* several words"):
        read(line)


def test_a_cell_of_several_lines_is_refused(read):
    with pytest.raises(DataError, match=r"user.txt:2: .* line break"):
        read('word,tag\n"雾松\n岭",ns')


def test_another_encoding_is_not_guessed(read):
    with pytest.raises(DataError, match=r"user.txt:1: .* Save it as UTF-8"):
        read("桂花冻", saved_as="gbk")


def test_tags_stay_as_written_for_a_model_with_another_tagset(read):
    assert tag("桂花冻", read("桂花冻 20 nz", labels=("n", "v"))) == "nz"


@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_is_utf_8_or_in_the_encoding_of_the_text(read, saved_as):
    assert cut("桂花冻", read("桂花冻", saved_as=saved_as, encoding="gbk")) == ["桂花冻"]


def test_an_overlong_entry_is_refused(read):
    with pytest.raises(DataError, match=r"user.txt:2: .* one word on each line"):
        read("好\n" + "长" * 2000)


def test_an_entry_is_not_found_inside_a_latin_word_number_link_or_grapheme():
    dictionary = Dictionary(dict.fromkeys(["AI", "14", "👩", "org"], ""))
    line = "MAIL 3.14 👩‍🍳 http://a.org/AI"
    assert cut(line, dictionary) == line.split()
    assert cut("AI2", dictionary) == ["AI", "2"]


@settings(max_examples=200)
@given(st.sets(st.text("甲乙丙", min_size=1, max_size=4)), st.text("甲乙丙", max_size=25))
def test_longest_then_leftmost_wins(entries, line):
    places = [(s, s + len(e)) for e in entries for s in range(len(line)) if line.startswith(e, s)]
    free, chosen = set(range(len(line))), []
    for start, end in sorted(places, key=lambda place: (place[0] - place[1], place[0])):
        if free >= set(range(start, end)):
            free -= set(range(start, end))
            chosen.append((start, end))
    found = atoms([line], RULES, dictionary=Dictionary(dict.fromkeys(entries, "")))
    spans = zip(found.batch.start[found.closed], found.batch.end[found.closed], strict=True)
    assert list(spans) == sorted(chosen)


def test_a_word_that_is_also_to_be_kept_is_not_split():
    words = Batch.from_sentences([Sentence(["t恤", "桂花冻"], ["", ""])])
    assert Dictionary({"T恤": ""}, ["t恤", "桂花冻"]).rejects(words).tolist() == [False, True]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.text("哈好", min_size=1, max_size=4), max_size=5), st.text("哈好", max_size=30))
def test_a_short_text_is_searched_as_a_long_one_is(entries, line):
    dictionary = Dictionary(dict.fromkeys(entries, ""))
    expected = atoms([line], RULES, dictionary=dictionary).batch.words()
    with pytest.MonkeyPatch.context() as patch:
        for limit in ("_MOST_AT_ONCE", "_FEW"):
            patch.setattr(f"maxent_tag.pretokenizer.dictionary.{limit}", 1)
        assert atoms([line], RULES, dictionary=dictionary).batch.words() == expected
