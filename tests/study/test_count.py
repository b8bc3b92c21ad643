import math
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chi2_contingency

from maxent_tag import Tagger, count
from maxent_tag.study.association import log_likelihood

CORPORA = Path(__file__).parents[2] / "corpora"
NEWS, REVIEWS = CORPORA / "sample-news.txt", CORPORA / "sample-reviews.csv"
PETS = "猫/n 追/v 猫/n 。/w\n\n狗/n 追/v 猫/n ！/w\n"


def test_counts_dispersion_and_no_punctuation(cli):
    assert cli("count", input=PETS).stdout.splitlines() == [
        "item\tcount\tper_million\ttexts",
        "猫\t3\t500000.0000\t2",
        "追\t2\t333333.3333\t2",
        "狗\t1\t166666.6667\t1",
    ]


def test_tags_select_and_are_counted(rows):
    assert [row["item"] for row in rows("count", "--pos", "n", input=PETS)] == ["猫", "狗"]
    (row,) = rows("count", "--by", "pos", "--top", 1, input=PETS)
    assert (row["item"], row["count"]) == ("n", 4)
    found = rows("count", "--by", "pos", "--labels", "zh", "--pos", "名词", input="a/NOUN b/VERB")
    assert [row["item"] for row in found] == ["名词"]


def test_names_are_counted_whole(rows, conllu):
    corpus = conllu("张:PROPN:0:root:NE=B-PER 三:PROPN:1:flat:NE=I-PER 北京:PROPN:1:nmod:NE=B-LOC")
    assert [row["item"] for row in rows("count", "--by", "name", input=corpus)] == ["北京", "张三"]
    (row,) = rows("count", "--by", "name", "--pos", "PER", input=corpus)
    assert row["item"] == "张三"


def counts(found):
    return {row["item"]: row["count"] for row in found}


def test_ngrams_cross_no_mark_stop_word_or_line(rows):
    text = "猫/n 追/v 狗/n ，/w 猫/n 追/v 的/u 狗/n\n猫/n 跑/v\n"
    found = counts(rows("count", "--ngram", 2, "--stop", "default", input=text))
    assert found == {"猫 追": 2, "追 狗": 1, "猫 跑": 1}
    assert counts(rows("count", "--ngram", 3, "--by", "pos", input=PETS)) == {"n v n": 2}


def test_stop_words_from_a_file_and_in_either_script(rows, tmp_path):
    (path := tmp_path / "stop.txt").write_text("\ufeff猫\r\n\r\nTHE, 狗\r\n", "utf-8")
    text = "猫/n 誰/r the/x 追/v 狗/n"
    assert [*counts(rows("count", "--stop", path, input=text))] == ["誰", "追"]
    (row,) = rows("count", "--stop", path, "--stop", "default", input=text)
    assert (row["item"], row["per_million"]) == ("追", 200_000)


@pytest.mark.parametrize(
    "row", ["宠物 猫 狗", "宠物,猫,狗,,", '宠物\t"猫、狗"', "宠物：猫\n宠物：狗"]
)
def test_aliases_are_counted_as_their_first_name(rows, tmp_path, row):
    (path := tmp_path / "aliases.txt").write_text(row, "utf-8")
    first = rows("count", "--aliases", path, input=PETS)[0]
    assert (first["item"], first["count"], first["texts"]) == ("宠物", 4, 2)


def test_an_alias_is_kept_whole_in_raw_text():
    found = count("我的老师来了，王先生很高兴。", aliases={"王明": ["我的老师", "王先生"]})
    assert counts(found)["王明"] == 2


def test_each_group_is_counted_by_itself(rows, tmp_path):
    options = "--field", "review", "--pos", "NOUN", "--top", 2
    found = rows("count", REVIEWS, *options, "--group-by", "stars")
    assert list(found[0]) == ["group", "item", "count", "per_million", "texts"]
    table = pd.read_csv(REVIEWS, dtype=str)
    assert found == [
        {"group": stars} | row
        for stars, texts in table.groupby("stars", sort=False).review
        for row in count(texts, pos="NOUN", top=2)
    ]
    for name, text in (("a.txt", "我喝茶。"), ("b.txt", ""), ("c.txt", "他喝咖啡，我喝咖啡。")):
        (tmp_path / name).write_text(text, "utf-8")
    for options in ({"pos": "NOUN"}, {"near": "喝", "pos": "NOUN"}):
        found = count(tmp_path, group_by="file", **options)
        found = [(Path(row["group"]).name, row["item"], row["count"]) for row in found]
        assert found == [("a.txt", "茶", 1), ("c.txt", "咖啡", 2)]


@pytest.mark.parametrize(
    ("text", "opinions"),
    [
        ("米饭/NOUN/主语 太/ADV 软/ADJ/谓语 了/PART", ["米饭 太软"]),
        (
            "房间/NOUN/主语 很/ADV 大/ADJ/谓语 ，/PUNCT 也/ADV 干净/ADJ/谓语",
            ["房间 很大", "房间 干净"],
        ),
        ("环境/NOUN/主语 和/CCONJ 服务/NOUN/主语 都/ADV 好/ADJ/谓语", ["环境 好", "服务 好"]),
        ("房间/NOUN/主语 不/ADV 是/VERB/谓语 很/ADV 干净/ADJ/宾语", ["房间 不是很干净"]),
        (
            "店/NOUN 的/PART 隔音/NOUN 效果/NOUN/主语 差/ADJ/谓语 得/PART 很/ADV",
            ["隔音效果 差得很"],
        ),
        ("鞋底/NOUN/主语 不/ADV 防滑/VERB/谓语", ["鞋底 不防滑"]),
        ("我/PRON/主语 不/ADV 喜欢/VERB/谓语 咖啡/NOUN/宾语", ["咖啡 不喜欢"]),
        ("很/ADV 好/ADJ/定语 的/PART 酒店/NOUN", ["酒店 很好"]),
        ("我/PRON/主语 不/ADV 觉得/VERB/谓语 米饭/NOUN/主语 软/ADJ/谓语", []),
        ("希望/VERB/谓语 房间/NOUN/主语 大/ADJ/谓语", []),
        ("房间/NOUN/主语 干净/ADJ/谓语 吗/PART ？/PUNCT", []),
        ("他/PRON/主语 很/ADV 高兴/ADJ/谓语", []),
    ],
)
def test_an_opinion_keeps_its_degree_and_negation(rows, text, opinions):
    tagged = " ".join(item + "/none" * (item.count("/") == 1) for item in text.split())
    found = rows("count", "--by", "opinion", input=tagged)
    assert {f"{row['aspect']} {row['opinion']}" for row in found} == set(opinions)


def test_opinions_of_raw_text():
    found = count(["米饭太软。", "米饭很软。", "米饭太软了。"], by="opinion")
    assert counts(found) == {"米饭太软": 2, "米饭很软": 1}
    assert list(found[0]) == ["item", "count", "per_million", "texts", "aspect", "opinion"]


def test_raw_text_is_counted_as_it_is_tagged(rows):
    words = Tagger.load().tag(NEWS.read_text(encoding="utf-8")).words
    found = rows("count", NEWS)
    assert {row["item"]: row["count"] for row in found} == Counter(
        word.text for word in words if word.pos != "PUNCT"
    )
    assert found == count(NEWS) == count(NEWS.read_text(encoding="utf-8").splitlines())


def test_workers_give_the_same_counts(rows, tmp_path):
    path = tmp_path / "pets.txt"
    path.write_text(PETS * 4000, encoding="utf-8")
    found = rows("count", path, "-j", 2)
    assert (found[0]["count"], found[0]["texts"]) == (12000, 8000)


def test_workers_can_be_started_from_any_thread():
    with ThreadPoolExecutor(1) as thread:
        assert thread.submit(count, ["我喝茶。"], jobs=2).result() == count(["我喝茶。"])


@given(st.integers(0, 50), st.integers(0, 50), st.integers(1, 900), st.integers(0, 900))
def test_log_likelihood_is_scipys(here, there, rest_here, rest_there):
    there += not (there and here) and not (here and rest_there)
    table = [[here, there], [rest_here, rest_there]]
    sizes = here + rest_here, there + rest_there
    expected = chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
    (found,) = log_likelihood(np.array([here]), np.array([there]), *sizes)
    assert found == pytest.approx(
        math.copysign(expected, here / sizes[0] - there / sizes[1]), abs=1e-9
    )


def test_keyness_is_finite_for_words_that_one_side_lacks(rows, tmp_path):
    other = tmp_path / "other.txt"
    other.write_text("鱼/n 追/v 鱼/n\n", encoding="utf-8")
    found = rows("count", "--against", other, input=PETS)
    assert [(r["item"], r["count"], r["other_count"]) for r in found] == [
        ("猫", 3, 0),
        ("狗", 1, 0),
        ("追", 2, 1),
        ("鱼", 0, 2),
    ]
    assert [row["log_ratio"] for row in found] == pytest.approx([math.log2(3), 0, 0, -3], abs=1e-4)
    assert found[-1]["log_likelihood"] < found[2]["log_likelihood"] == 0


def test_a_table_against_plain_text(rows):
    found = rows("count", REVIEWS, "--field", "review", "--id", "order", "--against", NEWS)
    assert found[0]["item"] in ("很", "房间")
    assert found == count(REVIEWS, field="review", against=NEWS)


def test_a_sketch(rows, conllu):
    corpus = conllu(
        "我:PRON:2:nsubj 喝:VERB:0:root 茶:NOUN:2:obj 和:CCONJ:5:cc 水:NOUN:3:conj",
        "他:PRON:2:nsubj 喝:VERB:0:root 热:ADJ:4:amod 茶:NOUN:2:obj 。:PUNCT:2:punct",
        "茶:NOUN:3:nsubj 是:AUX:3:cop 饮料:NOUN:0:root",
    )

    def near(*arguments):
        return rows("count", "--near", *arguments, input=corpus)

    def pairs(*arguments):
        return [f"{row['relation']} {row['item']}" for row in near(*arguments)]

    assert pairs("喝") == ["object 茶", "object 水", "subject 他", "subject 我"]
    assert pairs("茶") == ["and-or 水", "attribute 热", "object-of 喝", "subject-of 是"]
    assert pairs("是") == ["object 饮料", "subject 茶"]
    assert pairs("喝", "--top", 1, "--pos", "NOUN") == ["object 茶"]
    assert pairs("喝/NOUN") == []
    tea = near("喝")[0]
    assert tea["pmi"] == pytest.approx(math.log2((2 / 12) / (2 / 12 * 3 / 12)), abs=1e-4)
    assert tea["log_dice"] == pytest.approx(14 + math.log2(2 * 2 / (2 + 3)), abs=1e-4)


@pytest.mark.parametrize("options", [[], ["--near", "drink"], ["--against", "other.txt"]])
def test_a_chart(cli, conllu, options, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("other.txt").write_text("a/N b/N\n")
    corpus = conllu("drink:VERB:0:root tea:NOUN:1:obj")
    assert cli("count", *options, "--plot", "bars.svg", input=corpus).exit_code == 0
    assert "<!-- tea -->" in Path("bars.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--pos", "NOUN,VREB"], "no tag 'VREB'"),
        (["--near", "猫", "--by", "pos"], "Drop it, or --by"),
        (["--near", "猫 狗"], "one word"),
        (["--against", "-"], "only once"),
        (["--ngram", "2", "--by", "name"], "Drop it, or --by name"),
        (["--group-by", "stars"], "--field"),
        (["--stop", "empty.txt", "-o", "empty.txt"], "same file"),
        (["--aliases", "twice.txt"], "twice.txt:2: '丙' is a name of both"),
        (["--against", "empty.txt"], "has no words"),
        (["--against", "empty.txt", "-o", "empty.txt"], "same file"),
        (["--plot", "a.svg", "-o", "a.svg"], "same file"),
    ],
)
def test_one_line_says_what_is_wrong(cli, options, message, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("empty.txt").touch()
    Path("twice.txt").write_text("甲 丙\n乙 丙\n", "utf-8")
    result = cli("count", *options, input="我喝茶。\n")
    assert result.exit_code and (result.stdout, result.stderr.count("\n")) == ("", 1)
    assert message in result.stderr
