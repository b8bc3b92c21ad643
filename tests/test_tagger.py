import gc
import json
import pickle
import subprocess
import sys
from itertools import islice, repeat

import pandas as pd
import pytest

import maxent_tag
from maxent_tag import DataError, SettingError, Tagger

TEXTS = ["我的哥哥学习法律。他喜欢音乐。", "", " 她买了书。\r\n\n我们喝茶。\n", "\n"]


@pytest.fixture(scope="module")
def tagger(tiny_model):
    return Tagger.load(tiny_model)


def test_every_span_indexes_its_own_text(tagger):
    for text, tagged in zip(TEXTS, tagger.tag_many(TEXTS), strict=True):
        for spans in (tagged.words, tagged.constituents):
            assert [text[span.start : span.end] for span in spans] == [s.text for s in spans]
            assert "".join(span.text for span in spans) == "".join(text.split())


def test_many_texts_get_what_each_gets_alone(tagger):
    for together, alone in zip(tagger.tag_many(TEXTS), map(tagger.tag, TEXTS), strict=True):
        assert repr(together) == repr(alone)
        assert (together.constituents, together.triples) == (alone.constituents, alone.triples)


def test_agrees_with_the_command_line(tagger, cli, tiny_model):
    def printed(format):
        return cli("tag", "-m", tiny_model, "-f", format, input=TEXTS[0]).stdout

    tagged = tagger.tag(TEXTS[0])
    for word, shown in zip(
        tagged.sentences[1], json.loads(printed("jsonl"))["sentences"][1], strict=True
    ):
        sure = {"pos": word.pos_confidence, "role": word.role_confidence}
        assert shown.pop("confidence") == pytest.approx(sure, abs=1e-6)
        assert shown == {key: getattr(word, key) for key in shown}
    assert printed("constituents").split() == [f"{c.text}/{c.role}" for c in tagged.constituents]
    rows = ["\t".join(("1", *triple, triple.mood)) for triple in tagged.triples]
    assert printed("triples").splitlines() == rows != []


def test_a_triple_is_three_strings_with_its_details_beside_them(cli):
    texts = ["", "他喝茶。", "  我们不学习历史。他喝咖啡。"]
    printed = cli("tag", "-f", "jsonl", input="\n".join(texts)).stdout
    results = list(Tagger.load().tag_many(texts))
    assert any(triple.negated for triple in results[-1].triples)
    for tagged, line in zip(results, printed.splitlines(), strict=True):
        for triple, shown in zip(tagged.triples, json.loads(line)["triples"], strict=True):
            assert triple == (triple.subject, triple.predicate, triple.object)
            assert vars(pickle.loads(pickle.dumps(triple))) == vars(triple)
            assert shown.pop("confidence") == pytest.approx(triple.confidence, abs=1e-6)
            assert shown.pop("negated") is triple.negated
            assert shown.pop("mood") == triple.mood
            for name, text in triple._asdict().items():
                spans = [list(span) for span in getattr(triple, f"{name}_spans")]
                assert "".join(tagged.text[start:end] for start, end in spans) == text
                assert shown[name] == ({"text": text, "spans": spans} if text else None)


def test_reads_an_endless_stream_lazily(tagger):
    assert [tagged.text for tagged in islice(tagger.tag_many(repeat("好".ljust(999))), 1)] == [
        "好".ljust(999)
    ]


def test_a_batch_is_freed_at_once(tagger):
    """A reference cycle would keep its arrays until the collector runs, many batches later."""
    tagger.tag(TEXTS[0])
    gc.collect()
    gc.disable()
    try:
        assert tagger.tag(TEXTS[0] + "河水流过山谷" * 50).triples
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_given_words_stay_as_they_are(tagger):
    words = ["孩子", "们", "在", "New York", "。", "好"]
    assert [[word.text for word in s] for s in tagger.tag_words(words).sentences] == [words]
    assert tagger.tag_words([]).sentences == []
    with pytest.raises(DataError):
        tagger.tag_words(["好", ""])


def test_options(tiny_model, tmp_path):
    (tmp_path / "user").write_text("哥哥学 X\n", "utf-8")
    options = {"layers": "pos", "dictionaries": tmp_path / "user", "split_sentences": False}
    tagged = Tagger.load(tiny_model, **options).tag(TEXTS[0])
    assert len(tagged.sentences) == 1
    assert ("哥哥学", "X", None, None) in [(w.text, w.pos, w.role, w.head) for w in tagged.words]
    with pytest.raises(SettingError, match="syntax"):
        _ = tagged.triples
    with pytest.raises(SettingError, match="scheme"):
        Tagger.load(tiny_model, scheme="pku")


def test_a_string_is_not_taken_for_a_list(tagger):
    for method in (tagger.tag_many, tagger.tag_words):
        with pytest.raises(TypeError):
            method("我们")


def test_saved_or_pickled_it_tags_identically(tagger, tmp_path):
    tagger.save(tmp_path / "copy")
    expected = pickle.loads(pickle.dumps(tagger.tag(TEXTS[0])))
    for copy in (Tagger.load(tmp_path / "copy"), pickle.loads(pickle.dumps(tagger))):
        assert copy.tag(TEXTS[0]) == expected


def test_public_names_exist_and_cost_nothing_until_used():
    assert all(getattr(maxent_tag, name) for name in maxent_tag.__all__)
    script = "import sys, maxent_tag; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False\n"


def test_joined_and_split_words_get_the_same_answers_in_a_large_batch():
    texts = ["周边有没有可以住宿的酒店？", "她不是我的老师。", "孩子们正在看书，他不会游泳。"]
    tagger = Tagger.load()
    together = list(tagger.tag_many(texts * 200))[: len(texts)]
    assert [one.words for one in together] == [tagger.tag(text).words for text in texts]


@pytest.mark.parametrize("method", ["cut_many", "tag_many"])
def test_many_texts_are_never_keys_or_column_names(tiny_model, method):
    many, texts = (
        getattr(Tagger.load(tiny_model), method),
        {"columns": "我们学习。", "b": "他来了。"},
    )
    expected = repr(list(many(list(texts.values()))))
    assert repr(list(many(texts))) == repr(list(many(pd.Series(texts)))) == expected
    with pytest.raises(TypeError, match="one of its columns"):
        many(pd.DataFrame({"review": texts}))
