"""The pointwise words layer: against slow oracles, alone and in batches, trained and adapted."""

import json
import pickle
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

import maxent_tag
from maxent_tag import Tagger
from maxent_tag.cli.main import cli
from maxent_tag.core.settings import ALGORITHMS
from maxent_tag.core.trainer import Trainer
from maxent_tag.corpus.batch import Batch
from maxent_tag.corpus.reading import read_corpus
from maxent_tag.corpus.sentence import Sentence
from maxent_tag.corpus.text import Text
from maxent_tag.features import alphabet
from maxent_tag.features.gaps import OFFSETS
from maxent_tag.features.string_table import StringTable
from maxent_tag.layers.cutter import STEPS_A_NAT, Cutter
from maxent_tag.learning import cutter as fitting
from maxent_tag.learning import words
from maxent_tag.learning.cut_corrections import corrected
from maxent_tag.learning.gold import gather
from maxent_tag.learning.strings import Corpus, Sources
from maxent_tag.pretokenizer.word_lists import WordList

SAMPLE = Path(__file__).parents[2] / "corpora/sample-train.conllu"
SENTENCES = read_corpus(SAMPLE)
TEXTS = [sentence.text() for sentence in SENTENCES]
PIECES = [
    *sorted({word for sentence in SENTENCES[:12] for word in sentence.words}),
    *"a1.,:/@-%'\"。！？”“《》（） \t\r\u3000\ufeff\u200d\ufe0f\u0301👩🏽²#\0𠀀か★",
    *("3.5", "www.a.cn/b", "...", "#话题#", "@名字 "),
]
lines = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


def trained(corpus=SAMPLE, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(words, "FEWEST_FOR_CUTTER", 0)
        return maxent_tag.train(corpus, **{"layers": "words,pos", "cutoff": 1, "jobs": 1} | options)


@pytest.fixture(scope="module")
def tagger():
    return trained(l2=0.05)


def cutter_of(tagger):
    cutter = tagger._text_model.cutter
    assert isinstance(cutter, Cutter)
    return cutter


def adapted(tagger, cuts, algorithm="lbfgs"):
    model = tagger._text_model
    sentences = [Sentence(one.split("/"), [""] * len(one.split("/"))) for one in cuts]
    batch = Batch.from_sentences(sentences)
    layer = corrected(model.cutter, batch, model.rules, Trainer(algorithm))
    return Tagger(model.with_layer(layer))


def slow_scores(cutter, line):
    """Each gap by itself, with a dict of strings and the templates read from their text."""
    symbols = [alphabet.EDGE] * 9 + cutter.alphabet.symbols(line)[4:-6].tolist()
    symbols += [alphabet.EDGE] * 9
    tables = [
        dict(zip(*(part.tolist() for part in table.entries()), strict=True))
        for table in filter(None, (cutter.strings, cutter.corrections))
    ]

    def row(table, start, length):
        terms = zip(symbols[start : start + length], alphabet._FACTORS, strict=False)
        return table.get(sum(a * b for a, b in terms) % 2**64, [0] * 8)

    joined = cutter.conjunctions
    for gap in range(9, 9 + len(line)):
        total = sum(
            row(table, gap - offset, length)[column]
            for table in tables
            for length, offsets in OFFSETS.items()
            for column, offset in enumerate(offsets)
        )
        first = 0
        for template in joined.templates:
            number, size = 0, 1
            for name, start in re.findall(r"(\w+)\[(.+?)\]", template):
                length, values = joined.classes[name]
                value = row(tables[0], gap + int(start), length)[joined.column(name)]
                number, size = number * len(values) + value, size * len(values)
            total += int(cutter.weights[first + number])
            first += size
        yield total


@pytest.mark.parametrize("is_adapted", [False, True])
def test_scores_are_the_sums_of_each_gaps_weights(tagger, is_adapted):
    cutter = cutter_of(adapted(tagger, ["我/们学/习汉语"]) if is_adapted else tagger)
    some = ["我们学习汉语", "", "a", *TEXTS[:3], "★ ３年𠀀"]
    found = cutter.scores(Text("\n".join(some) + "\n")).tolist()
    for line in some:
        assert found[: len(line)] == list(slow_scores(cutter, line))
        found = found[len(line) + 1 :]


def test_a_long_line_scores_the_same_in_pieces(tagger, monkeypatch):
    text = Text("".join(TEXTS) + "\n")
    whole = cutter_of(tagger).scores(text)
    monkeypatch.setattr("maxent_tag.layers.cutter._GAPS_AT_ONCE", 7)
    assert cutter_of(tagger).scores(text).tolist() == whole.tolist()


def test_summing_by_string_keeps_the_scores_of_the_separate_features(tagger):
    folding = tagger._text_model.folding
    gold = gather([SENTENCES], folding, xpos=False, refine=False)
    listed = WordList(["学习", "汉语", "百思不得其解"], [9, 300, 1], ["v", "n", "i"])
    letters = cutter_of(tagger).alphabet
    corpus = Corpus(gold, letters)
    whole = corpus.by_fold
    corpus.by_fold = lambda *given: whole(*given)[[0] * 13]  # No fold is left out.
    features = fitting._Features(corpus, Sources({}, listed, listed), letters, 2)
    weights = np.random.default_rng(0).integers(-9, 9, features.size) / STEPS_A_NAT
    joined = fitting.quantised(weights[features.starts[-1] :])
    cutter = Cutter(letters, features.table(weights)[0], features.conjunctions, joined, {})
    gaps = fitting.free_gaps(gold.batch, ())[0]
    expected = features.matrix(alphabet.padded_places(gold.batch.text)[gaps]) @ weights
    assert cutter.scores(gold.batch.text)[gaps] / STEPS_A_NAT == pytest.approx(expected)


def test_counts_leave_out_each_fold_in_turn(tagger):
    gold = gather([SENTENCES], tagger._text_model.folding, xpos=False, refine=False)
    corpus = Corpus(gold, cutter_of(tagger).alphabet)
    sizes = corpus.words.size.tolist()
    counts = corpus.by_fold(corpus.words.size, corpus.words.start, 20)
    folds = gold.fold.repeat(gold.batch.lengths).tolist()
    for fold, row in enumerate(counts.tolist(), -1):
        expected = Counter(size for size, own in zip(sizes, folds, strict=True) if own != fold)
        assert row == [expected[size] for size in range(20)]


@pytest.mark.parametrize("exact", [False, True])
@pytest.mark.parametrize("count", [0, 1, 59, 7600])
def test_a_table_finds_each_of_its_strings_and_no_other(count, exact):
    random = np.random.default_rng(count)
    hashes = random.integers(2**64, size=count + 500, dtype=np.uint64)
    rows = random.integers(1, 100, (count, 8), np.int8)
    found = StringTable.build(hashes[:count], rows, exact=exact)(hashes)
    assert (found[:count].view(np.int8).reshape(-1, 8) == rows).all()
    assert not found[count:].any()


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(lines, min_size=1, max_size=4), st.lists(lines, max_size=3))
def test_cut_gives_the_words_of_tag_alone_or_in_a_batch(tagger, texts, listed):
    entries = {word[:3]: number or None for number, word in enumerate(listed)}
    own = tagger.with_words(entries | {texts[0][1:3]: None, texts[-1][:2]: 0} if listed else ())
    expected = [[word.text for word in tagged.words] for tagged in own.tag_many(texts)]
    assert [own.cut(text) for text in texts] == list(own.cut_many(texts)) == expected


def test_a_sentence_ends_a_word_whatever_the_weights(tagger):
    joining = adapted(tagger, ["好。好", "好！好"])
    assert joining.cut("好。好") == next(joining.cut_many(["好。好"])) == ["好。", "好"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_every_optimiser_fits_it(algorithm):
    found = trained(
        layers="words",
        algorithm=algorithm,
        l2=0.05,
        iterations=10 if algorithm == "adagrad" else 30,
    )
    right = [found.cut(one.text()) == one.words for one in SENTENCES]
    assert cutter_of(found).training["algorithm"] == algorithm
    assert np.mean(right) > 0.9


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_corrections_are_learnt_and_change_little_else(tagger, algorithm):
    cuts = ["风干的云朵/很/好吃", "他/们/学/习/汉语"]
    new = adapted(tagger, cuts, algorithm)
    assert ["/".join(new.cut(one.replace("/", ""))) for one in cuts] == cuts
    assert "风干的云朵" in new.cut("我喜欢风干的云朵。")
    others = [text for text in TEXTS if not re.search("他们|学习", text)]
    assert list(new.cut_many(others)) == list(tagger.cut_many(others))


def test_a_second_correction_keeps_the_first_and_right_cuts_change_nothing(tagger):
    first = adapted(tagger, ["风干的云朵/很/好吃"])
    second = adapted(first, ["岚舒平/要/饭后/服用"])
    assert second.cut("风干的云朵很好吃") == ["风干的云朵", "很", "好吃"]
    assert second.cut("岚舒平要饭后服用")[0] == "岚舒平"
    assert cutter_of(adapted(first, ["风干的云朵/很/好吃"])) is cutter_of(first)


def test_it_is_the_same_from_a_file_or_a_pickle(tagger, tmp_path):
    new = adapted(tagger, ["风干的云朵/很/好吃"])
    new.save(tmp_path / "a.model")
    text = Text("风干的云朵很好吃★\n" + TEXTS[0] + "\n")
    expected = cutter_of(new).scores(text).tolist()
    for other in (Tagger.load(tmp_path / "a.model"), pickle.loads(pickle.dumps(new))):
        assert cutter_of(other).scores(text).tolist() == expected


def test_explain_shows_the_weights_behind_a_cut_and_info_lists_the_templates(tagger, tmp_path):
    path = str(tmp_path / "a.model")
    adapted(tagger, ["风干的云朵/很/好吃"]).save(path)
    shown = CliRunner().invoke(cli, ["explain", "-m", path, "--json", "风干的云朵很好吃"]).output
    gap = json.loads(shown.splitlines()[0])["places"][0]
    weights = {one["name"]: one["weights"]["cut"] for one in gap["features"]}
    score = cutter_of(Tagger.load(path)).scores(Text("风干的云朵很好吃\n"))[1] / STEPS_A_NAT
    assert (gap["text"], gap["label"], sum(weights.values())) == ("风|干", "no cut", score)
    assert gap["probabilities"]["cut"] == pytest.approx(1 / (1 + np.exp(-score)))
    assert weights["corrected string2[-1]=风干"] < 0
    assert (
        "gap 风|干: no cut" in CliRunner().invoke(cli, ["explain", "-m", path, "风干的云朵"]).output
    )
    assert (
        cutter_of(tagger).conjunctions.templates[0]
        in CliRunner().invoke(cli, ["info", path]).output
    )


@pytest.fixture(scope="module")
def sure(tagger):
    """Wrong first, so that the right cuts are learnt with a wide margin."""
    wrong = adapted(tagger, ["伟/大史/诗"])
    return adapted(wrong, ["伟大/史诗", "大学生/来/了"])


def test_an_entry_gives_way_only_if_both_its_ends_are_inside_words(sure):
    listed = sure.with_words(["大史"])
    assert listed.cut("伟大史诗") == next(listed.cut_many(["伟大史诗"])) == ["伟大", "史诗"]
    assert listed.cut("伟大史。") == ["伟", "大史", "。"]
    assert listed.with_words(["史诗般"]).cut("伟大史诗般") == ["伟大", "史诗般"]


def test_a_word_is_split_where_the_user_says_or_else_once_at_its_likeliest_gap(sure):
    assert sure.with_words([("大学", "生")]).cut("大学生来了") == ["大学", "生", "来", "了"]
    assert sure.with_words([("大", "学生")]).cut("大学生来了") == ["大", "学生", "来", "了"]
    gap = 1 + cutter_of(sure).scores(Text("大学生来了\n"))[1:3].argmax()
    assert sure.with_words({"大学生": 0}).cut("大学生来了")[:2] == ["大学生"[:gap], "大学生"[gap:]]


def test_with_words_adds_to_a_copy_and_the_later_entry_counts(tagger):
    first = tagger.with_words({"学习汉语": "nz", "我们学": 0, "Apple": "v"})
    second = first.with_words({"学习汉语": 0, "我们学": "ns", "APPLE": "d"})
    assert second._model is tagger._model
    assert "学习汉语" not in tagger.cut("他学习汉语") + second.cut("他学习汉语")
    assert [(one.text, one.pos) for one in first.tag("apple学习汉语").words] == [
        ("apple", "VERB"),
        ("学习汉语", "PROPN"),
    ]
    found = second.with_words(["别的"]).tag("apple我们学Apple").words
    assert [one.pos for one in found] == ["ADV", "PROPN", "VERB"]


@pytest.mark.parametrize("wrong", ["大学生", [("大学",)], [("大学", "")], [("大学", 1)]])
def test_with_words_refuses_what_is_no_list_of_words(tagger, wrong):
    with pytest.raises(TypeError):
        tagger.with_words(wrong)
