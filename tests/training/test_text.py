import os
import subprocess
import sys

import pytest

from maxent_tag import Tagger, evaluate, train
from maxent_tag.core.trainer import Trainer

SLASH = "小狗/n 追/v 球/n\n球/n 滚/v 远/a 了/u\n孩子/n 追/v 小狗/n\n"


@pytest.mark.parametrize(
    "settings",
    [
        *({"algorithm": name} for name in ("lbfgs", "iis", "gis")),
        {"algorithm": "adagrad", "iterations": 2},
        {"l1": 0.05, "iterations": 8},
    ],
    ids=str,
)
def test_every_optimiser_trains_every_layer(treebank, settings):
    tagger = train(treebank, jobs=1, **{"iterations": 15, **settings})
    scores = evaluate(treebank, tagger, raw=True).scores
    assert scores["words"] > 90 and scores["pos"] > 75, scores
    assert scores["las"] > 50 and scores["role"] > 60, scores


@pytest.mark.parametrize(
    ("text", "layers"),
    [
        ("小狗 追 球\n孩子 追 小狗\n", ("words",)),
        (SLASH, ("words", "pos")),
        (
            "小狗/n/主语 追/v/谓语 球/n/宾语\n孩子/n/subject 跑/v/predicate\n",
            ("words", "pos", "role"),
        ),
        ("dogs/n run/v\ncats/n sleep/v\n", ("pos",)),
    ],
)
def test_the_layers_are_those_with_answers(written, text, layers):
    assert tuple(train(written(text), jobs=1)._model.layers) == layers


def test_corpora_of_different_kinds_train_together(treebank, written):
    more = written("蓝莓酥/NOUN 很/ADV 甜/ADJ\n" * 3)
    tagger = train([treebank, more], iterations=15, jobs=1)
    first = tagger.tag("蓝莓酥很甜").words[0]
    assert (first.text, first.pos) == ("蓝莓酥", "NOUN") and first.relation


def test_a_corpus_named_twice_counts_twice(written):
    noun, verb = written("学习/n\n" * 3, "noun"), written("学习/v\n" * 4, "verb")
    assert train([noun, verb], jobs=1).tag("学习").words[0].pos == "v"
    assert train([noun, noun, verb], jobs=1).tag("学习").words[0].pos == "n"


def test_folding_reads_scripts_and_widths_alike(written):
    corpus = written("我们/r 学习/v 汉语/n １２/m 年/q\n汉语/n 很/d 难/a\n")
    tagger = train(corpus, fold=written("們\t们\n學\t学\n習\t习\n漢\t汉\n語\t语\n", "fold"), jobs=1)
    folded, plain = (tagger.tag(text).words for text in ("我們學習漢語97年", "我们学习汉语１２年"))
    assert [word.text for word in folded] == ["我們", "學習", "漢語", "97", "年"]
    assert [w.pos_confidence for w in folded] == [w.pos_confidence for w in plain]


def test_a_lexicon_tags_words_that_the_corpus_lacks(written):
    words = [chr(0x4E00 + 2 * number) + chr(0x4E01 + 2 * number) for number in range(42)]
    tags = ["n", "v"] * 21
    corpus = written("".join(f"{w}/{t.upper()}\n" for w, t in zip(words[:40], tags, strict=False)))
    listed = written("".join(f"{w} 9 {t}\n" for w, t in zip(words, tags, strict=True)), "list")
    tagger = train(corpus, lexicon=listed, jobs=1)
    assert [tagger.tag_words([word]).words[0].pos for word in words[40:]] == ["N", "V"]


def test_a_spaced_language_learns_clitics_and_punctuation(written):
    lines = [
        f"{who}/pps {verb}/do n't/* {what}/vb ./."
        for who in ("He", "She", "It")
        for verb in ("does", "did")
        for what in ("run", "care")
    ]
    tagger = train(written("\n\n\t".join(lines)), jobs=1)
    words = tagger.tag("She didn't run.").words
    assert [f"{w.text}/{w.pos}" for w in words] == ["She/pps", "did/do", "n't/*", "run/vb", "./."]


def test_xpos(treebank):
    tagger = train(treebank, layers="pos", tagset="xpos", jobs=1)
    assert tagger.tag_words(["我们", "学习"]).words[0].pos == "PRP"


@pytest.mark.parametrize("algorithm", ["lbfgs", "adagrad"])
def test_models_are_the_same_for_any_hash_seed_and_jobs(treebank, tmp_path, algorithm):
    for number in "12":
        command = [sys.executable, "-m", "maxent_tag", "train", treebank, "-o", tmp_path / number]
        command += ["--algorithm", algorithm, "--iterations", "2", "--jobs", number]
        subprocess.run(command, env=os.environ | {"PYTHONHASHSEED": number}, check=True)
    assert (tmp_path / "1").read_bytes() == (tmp_path / "2").read_bytes()


def test_it_says_why_it_stopped_and_scores_dev(cli, written, tmp_path):
    corpus = written(SLASH)
    result = cli("train", corpus, "-o", tmp_path / "m", "--dev", corpus, "--iterations", 2)
    assert "pos: reached the iteration limit after 2 iterations" in result.stderr
    assert f"{corpus}: words 100.00, pos " in result.stderr and not result.stdout


@pytest.mark.parametrize(
    ("text", "options", "code", "message"),
    [
        (SLASH + "球/n 滚\n", [], 1, "corpus.txt:4:"),
        ("", [], 1, "no sentences"),
        (SLASH, ["--layers", "syntax"], 1, "no trees"),
        (SLASH, ["--scheme", "school"], 1, "not UPOS"),
        (SLASH, ["--layers", "colour"], 2, "no layer"),
        (SLASH, ["--layers", ","], 2, "no layer"),
        (SLASH, ["--algorithm", "iis", "--l1", "1"], 2, "L1"),
        (SLASH, ["--l2", "nan"], 2, "finite"),
        (SLASH, ["--values", ":"], 2, "is for events"),
    ],
)
def test_a_refusal_leaves_the_old_model(cli, written, tmp_path, text, options, code, message):
    model = written("old", "model")
    result = cli("train", written(text), "-o", model, *options)
    assert result.exit_code == code and message in result.stderr
    assert len(result.stderr.splitlines()) == 1
    assert model.read_text() == "old" and len(list(tmp_path.iterdir())) == 2


def test_an_interrupt_leaves_the_old_model(cli, written, tmp_path, monkeypatch):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(Trainer, "fit", interrupt)
    model = written("old", "model")
    assert cli("train", written(SLASH), "-o", model).exit_code == 130
    assert model.read_text() == "old" and len(list(tmp_path.iterdir())) == 2


def test_the_corpus_is_never_overwritten(cli, written):
    corpus = written(SLASH)
    assert cli("train", corpus, "-o", corpus).exit_code == 2
    assert corpus.read_text("utf-8") == SLASH


@pytest.mark.parametrize("text", ["好/a\n", "1\t好\t_\tADJ\t_\t_\t0\troot\t_\t_\n"])
@pytest.mark.parametrize("algorithm", ["lbfgs", "iis", "adagrad"])
def test_a_corpus_of_one_word(written, tmp_path, text, algorithm):
    train(written(text), tmp_path / "model", algorithm=algorithm, jobs=1)
    assert len(Tagger.load(tmp_path / "model").tag_words(["很", "好"]).words) == 2
