import io
import itertools
import random

import numpy as np
import pytest
from sklearn.metrics import precision_recall_fscore_support, roc_auc_score
from udtools import udeval

from maxent_tag.errors import DataError
from maxent_tag.evaluation.display import describe
from maxent_tag.evaluation.files import evaluate
from maxent_tag.evaluation.labels import label_report
from maxent_tag.evaluation.report import Calibration, Counts


@pytest.fixture
def score(tmp_path):
    def score(gold, predicted):
        (tmp_path / "gold").write_text(gold, "utf-8")
        (tmp_path / "predicted").write_text(predicted, "utf-8")
        return evaluate(tmp_path / "gold", predicted=tmp_path / "predicted")

    return score


def cut(rng, items, chance):
    edges = [0, *(at for at in range(1, len(items)) if rng.random() < chance), len(items)]
    return [items[low:high] for low, high in itertools.pairwise(edges)]


def random_treebank(rng, text, fused):
    """Any tokens, sentences, tags and trees over `text`. So few forms make matches by chance."""
    rows = []
    for tokens in cut(rng, cut(rng, text, 0.7), 0.25):
        parts = [
            rng.choices(["a", "A", "b", "ab"], k=rng.randint(2, 3)) if rng.random() < fused else []
            for _ in tokens
        ]
        order = list(range(1, 1 + sum(len(words) or 1 for words in parts)))
        rng.shuffle(order)
        heads = {word: rng.choice(order[:at] or [0]) for at, word in enumerate(order)}
        number = 0
        for token, words in zip(tokens, parts, strict=True):
            if words:
                rows.append(f"{number + 1}-{number + len(words)}\t{token}" + "\t_" * 8)
            for form in words or [rng.choice(["", " "]).join(token)]:
                number += 1
                tag, relation = rng.choice(["NOUN", "VERB"]), rng.choice(["obl", "obl:a", "obj"])
                rows.append(f"{number}\t{form}\t_\t{tag}\t_\t_\t{heads[number]}\t{relation}\t_\t_")
            if rng.random() < 0.05:
                rows.append(f"{number}.1\tgap" + "\t_" * 8)
        rows.append("")
    return "\n".join(rows) + "\n"


@pytest.mark.parametrize("fused", [(0, 0), (0.3, 0), (0, 0.3), (0.4, 0.4)])
@pytest.mark.parametrize("seed", range(10))
def test_scores_equal_the_official_scorers(score, seed, fused):
    rng = random.Random(seed)
    text = "".join(rng.choices("ab", k=400))
    files = [random_treebank(rng, text, share) for share in fused]
    official = udeval.evaluate(*(udeval.load_conllu(io.StringIO(file), "", {}) for file in files))
    totals = score(*files).totals
    for ours, theirs in {"words": "Words", "pos": "UPOS", "uas": "UAS", "las": "LAS"}.items():
        expected = official[theirs]
        assert totals[ours] == (expected.correct, expected.gold_total, expected.system_total)
        assert totals[ours].f1 == pytest.approx(100 * expected.f1)


def test_multiword_tokens_score_100_against_themselves(score):
    file = random_treebank(random.Random(0), "ab" * 50, 0.5)
    assert score(file, file).scores == dict.fromkeys(["words", "pos", "uas", "las", "role"], 100)


def test_segmentation_alone(score):
    report = score("我们 明天 去 图书馆", "我们 明 天 去 图书馆")
    assert list(report.scores) == ["words"]
    assert (report.totals["words"].precision, report.totals["words"].recall) == (60, 75)


@pytest.mark.parametrize(
    ("predicted", "message"),
    [
        (
            "好\n\n我们 后天 去 图书馆",
            r"predicted:3: .*character 3 .*'后天去图书馆'.*gold:2 has '明天",
        ),
        ("好\n我们 明天", r"predicted:2: .*character 5 .*has ended where .*'去图书馆'"),
        ("好\n我们 明天 去 图书馆\n吧", r"predicted:3: .*character 1 .*'吧'.*gold:2 has ended"),
    ],
)
def test_another_text_is_refused_where_it_first_differs(score, predicted, message):
    with pytest.raises(DataError, match=message):
        score("好\n我们 明天 去 图书馆", predicted)


def test_predictions_meet_the_tag_set_they_are_drawn_from(score):
    gold = "1\t猫\t_\tNOUN\tNN\t_\t2\tnsubj\t_\t_\n2\t跑\t_\tVERB\tVV\t_\t0\troot\t_\t_\n"
    assert score(gold, "猫/NN 跑/NN").scores == {"words": 100, "pos": 50}
    assert score(gold, "猫/NOUN/subject 跑/VERB/none").scores == {
        "words": 100,
        "pos": 100,
        "role": 50,
    }


@pytest.mark.parametrize(
    ("gold", "predicted"),
    [
        ("猫/n 跑/v", "猫/NOUN 跑/VERB"),
        ("猫/NN 追/VV 球/NN ¥/SYM", "猫/NOUN 追/VERB 球/NOUN ¥/SYM"),
        ("猫/n 跑/v 了/u", "猫/NN 跑/VV 了/AS"),
    ],
)
def test_another_tag_set_is_named_and_not_scored(score, gold, predicted):
    report = score(gold, predicted)
    assert report.scores == {"words": 100}
    assert report.notes["pos"].startswith("The tag sets differ")


def test_wrong_tags_and_letter_case_are_no_other_tag_set(score):
    assert score("猫/n", "猫/v").scores["pos"] == 0
    assert score("猫/NOUN 跑/VERB 了/AUX", "猫/ADJ 跑/ADV 了/PART").scores["pos"] == 0
    assert score("猫/noun 跑/verb", "猫/NOUN 跑/NOUN").scores["pos"] == 50


def test_other_relations_leave_the_heads_to_score(score):
    rows = "1 猫 _ NOUN _ _ 2 {} _ _\n2 追 _ VERB _ _ 0 {} _ _\n3 球 _ NOUN _ _ 2 {} _ _\n"
    tree = rows.replace(" ", "\t").format
    report = score(tree("SBV", "HED", "VOB"), tree("nsubj", "root", "obj"))
    assert report.scores == {"words": 100, "pos": 100, "uas": 100}
    assert list(report.notes) == ["las", "role"]


def test_labels_cannot_act_on_a_terminal(score):
    printed = describe(score("猫/n 跑/v 了/\x1b[2J", "猫/n 跑/v 了/\x9b2J"))
    assert "2J" in printed and printed.replace("\n", "").isprintable()


def test_label_scores_match_scikit_learn():
    rng = random.Random(0)
    gold, predicted = rng.choices("abcd", k=200), rng.choices("bcde", k=200)
    report = label_report(gold, predicted, chunks={"NP": Counts(1, 2, 3), "VP": Counts(3, 3, 4)})
    expected = precision_recall_fscore_support(gold, predicted, zero_division=0)[:3]
    found = [(c.precision, c.recall, c.f1) for c in report.labels["accuracy"].values()]
    np.testing.assert_allclose(found, 100 * np.transpose(expected))
    pairs = list(zip(gold, predicted, strict=True))
    assert report.pairs["accuracy"]["a", "e"] == pairs.count(("a", "e"))
    assert report.totals["chunks"] == (4, 5, 7)


def test_calibration_matches_its_definitions():
    rng = np.random.default_rng(0)
    confidence = rng.choice([*rng.random(30), 1.0], 500)
    correct = rng.random(500) < confidence**2
    error = 0
    for tenth in range(10):
        inside = (confidence > tenth / 10) & (confidence <= (tenth + 1) / 10)
        if inside.any():
            error += inside.mean() * abs(correct[inside].mean() - confidence[inside].mean())
    found = Calibration(confidence, correct)
    assert found.error == pytest.approx(error)
    assert found.auroc == pytest.approx(roc_auc_score(correct, confidence))
    assert Calibration(confidence, np.ones(500, bool)).auroc is None


def test_predicted_words_may_look_like_columns(tmp_path):
    path = tmp_path / "words"
    path.write_text("维生素 A\n维生素 B\n维生素 C\n", "utf-8")
    assert evaluate(path, predicted=path, format="words").scores == {"words": 100}
