"""Column models, against a CRF that enumerates every path."""

import itertools
import re

import numpy as np
import pytest
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from maxent_tag import DataError, SettingError, Tagger, train
from maxent_tag.classifiers import column_fitting as learning
from maxent_tag.classifiers import column_model as layer_module
from maxent_tag.classifiers import labelling

CORPUS = """\
the D B
dog N I
runs V O

dogs N B
run V O

the D B
run N I
ends V O
now R O

run V O
"""
TEXT = "the D\nrun V\ndogs N\n\nnew A\n\nrun N\nnow R\n"
LABELS = ("B", "I", "O")
WORDS = "U:%x[0,0]\n"


def sentences(text):
    return [[line.split() for line in block.splitlines()] for block in text.split("\n\n")]


def path_features(template, sentence, path):
    padded = [["_B-1"] * 2, *sentence, ["_B+1"] * 2]
    for token, label in enumerate(path):
        for line in template.split():
            name = line
            for macro, row, column in re.findall(r"(%x\[(-?\d),(\d)\])", line):
                name = name.replace(macro, padded[token + 1 + int(row)][int(column)])
            if line[0] == "U":
                yield name, label
            elif token:
                yield name, path[token - 1], label


def oracle(template, l2):
    """The best path through TEXT, and its marginals, at the optimum for CORPUS."""

    def paths(sentence):
        return list(itertools.product(LABELS, repeat=len(sentence)))

    corpus = sentences(CORPUS)
    names = sorted({f for s in corpus for p in paths(s) for f in path_features(template, s, p)})

    def counts(sentence):
        fired = (list(path_features(template, sentence, path)) for path in paths(sentence))
        return np.array([[features.count(name) for name in names] for features in fired])

    tables = [(counts(s), paths(s).index(tuple(row[-1] for row in s))) for s in corpus]

    def objective(weights):
        value, slope = l2 / 2 * weights @ weights, l2 * weights
        for table, gold in tables:
            scores = table @ weights
            value += logsumexp(scores) - scores[gold]
            slope += softmax(scores) @ table - table[gold]
        return value, slope

    weights = minimize(objective, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-12).x
    best, marginals = [], []
    for sentence in sentences(TEXT):
        p, labels = softmax(counts(sentence) @ weights), np.array(paths(sentence))
        best += labels[p.argmax()].tolist()
        marginals += [[p[at == label].sum() for label in LABELS] for at in labels.T]
    return best, np.array(marginals)


def probabilities(tagger, text=TEXT):
    return np.array([[p.probabilities[label] for label in LABELS] for p in tagger.classify(text)])


def labels(tagger, text):
    return [prediction.label for prediction in tagger.classify(text)]


FLAT = "U0:%x[0,0]\nU1:%x[-1,1]/%x[0,1]\nU2:%x[1,0]\nU3\n"
TEMPLATES = {
    "flat": FLAT,
    "chain": FLAT + "B\n",
    "steps that see the input": FLAT + "B\nB1:%x[0,1]\n",
    "steps alone": "B:%x[0,1]\nB2:%x[-1,0]\nU\n",
    "shared and repeated features": "U:%x[0,0]\nU:%x[1,0]\nU1:%x[0,1]\nU1:%x[0,1]\nB\nB\n",
}
every_template = pytest.mark.parametrize("template", TEMPLATES.values(), ids=TEMPLATES)


@every_template
def test_paths_and_marginals_are_those_of_the_optimum(fit_columns, template):
    tagger = fit_columns(CORPUS, template, l2=0.5)
    best, marginals = oracle(template, 0.5)
    assert probabilities(tagger) == pytest.approx(marginals, abs=1e-3)
    assert labels(tagger, TEXT) == best


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
def test_iterative_scaling_drops_the_chain_and_says_so(fit_columns, algorithm):
    lines = []
    tagger = fit_columns(CORPUS, FLAT + "B\n", algorithm=algorithm, l2=0.5, report=lines.append)
    assert probabilities(tagger) == pytest.approx(oracle(FLAT, 0.5)[1], abs=5e-3)
    assert f"{algorithm.upper()} cannot train a chain, so B templates are left out" in lines[0]


@pytest.mark.parametrize("algorithm", ["lbfgs", "adagrad"])
@pytest.mark.parametrize("step", ["B", "B:%x[0,0]"])
def test_a_chain_learns_what_no_window_shows(fit_columns, algorithm, step):
    corpus = "a A\nx A\nx A\nx A\n\nb B\nx B\nx B\nx B\n\n" * 20
    tagger = fit_columns(corpus, WORDS + step, algorithm=algorithm)
    assert labels(tagger, "b\nx\nx\n\na\nx\nx\n") == list("BBBAAA")


@every_template
def test_explanations_sum_to_the_marginals(fit_columns, template):
    tagger = fit_columns(CORPUS, template)
    decisions = [decision for _, decision in tagger._model.explain(TEXT)]
    summed = np.array([softmax(decision.weights.sum(axis=0)) for decision in decisions])
    assert decisions[0].labels == LABELS
    assert summed == pytest.approx(probabilities(tagger), abs=1e-5)


@every_template
def test_answers_do_not_depend_on_batches(fit_columns, monkeypatch, template):
    tagger = fit_columns(CORPUS, template)
    together = probabilities(tagger)
    monkeypatch.setattr(layer_module, "_SCORES_AT_ONCE", 1)
    assert probabilities(tagger) == pytest.approx(together, abs=1e-6)


@pytest.mark.parametrize("template", [None, "B\n", *TEMPLATES.values()])
def test_a_saved_model_gives_the_same_answers(fit_columns, template):
    tagger = fit_columns(CORPUS, template, "m")
    assert Tagger.load("m").classify(TEXT) == tagger.classify(TEXT)


def test_default_features_know_a_name_by_its_shape(fit_columns):
    pairs = zip(["Ana", "Luis", "Pedro", "Eva"], ["pan", "agua", "todo", "eso"], strict=True)
    tagger = fit_columns("".join(f"veo O\n{a} B-PER\n\nveo O\n{b} O\n\n" for a, b in pairs))
    assert labels(tagger, "veo\nÍñigx\n\nveo\níñigx\n") == ["O", "B-PER", "O", "O"]


def test_sentences_of_one_token_have_no_steps(fit_columns):
    assert labels(fit_columns("a A\n\nb B\n", WORDS + "B\n"), "b\na\n") == ["B", "A"]


def test_a_very_long_sentence(fit_columns):
    tagger = fit_columns("a A\nx B\nx C\n" * 200, WORDS + "B\n", iterations=8)
    predictions = tagger.classify("a\nx\nx\n" * 700)
    assert [prediction.label for prediction in predictions] == list("ABC" * 700)
    assert min(p.probabilities[p.label] for p in predictions) > 0.9


def test_cutoff_drops_rare_features(fit_columns):
    rare, unseen, common = probabilities(fit_columns(CORPUS, WORDS, cutoff=2), "dog\ncat\nthe\n")
    assert rare.tolist() == unseen.tolist() != common.tolist()


def test_l1_leaves_fewer_weights(fit_columns):
    models = (fit_columns(CORPUS, FLAT, l1=l1)._model for l1 in (0, 0.5))
    dense, sparse = (model.summaries()[0].weights for model in models)
    assert 0 < sparse < dense / 3


def test_a_file_named_twice_counts_twice(fit_columns):
    once = fit_columns(CORPUS, FLAT + "B\n", l2=1)
    twice = train(["in.txt"] * 2, format="columns", template="t.txt", l2=2, jobs=1)
    assert probabilities(twice) == pytest.approx(probabilities(once), abs=1e-3)


@every_template
def test_init_centres_the_prior_on_the_old_model(fit_columns, template):
    old = fit_columns(CORPUS, template, "old")
    new = fit_columns("cats N O\nnap V B\n", init="old", l2=1e6)
    assert probabilities(new) == pytest.approx(probabilities(old), abs=1e-4)


def test_init_adds_labels_and_features_and_keeps_the_rest(fit_columns):
    old = fit_columns(CORPUS, WORDS + "B\n")
    new = fit_columns("oh U A\n\n" * 3 + "oh U A\noh U A\n", init=old)
    assert labels(new, "oh\n\nthe\ndog\nruns\n") == ["A", "B", "I", "O"]


def test_init_takes_a_new_template(fit_columns):
    old = fit_columns(CORPUS, WORDS)
    new = fit_columns("a X I\n\nb Y O\n", WORDS + "U1:%x[0,1]\n", init=old)
    assert labels(new, "the Z\nc X\nc Y\n") == ["B", "I", "O"]


@pytest.mark.parametrize(
    ("corpus", "options", "message"),
    [
        ("\na\nb\n", {}, "in.txt:2: the line has 1 column, but needs 2. .* then its label"),
        ("a O\nb O\n", {}, "in.txt: there is only one label, 'O'. .* label last"),
        ("a A\nb B\n", {"template": WORDS, "cutoff": 2}, "no feature occurs 2 times or more"),
        ("a A\nb B\n", {"template": "U:%x[0,1]"}, "t.txt:1: .* the label. Use column 0."),
        ("".join(f"a {n}\n" for n in range(5001)), {}, "5,001 labels, and the limit is 5,000"),
    ],
    ids=["no labels", "one label", "cutoff", "template", "many labels"],
)
def test_corpora_that_cannot_be_learnt(fit_columns, corpus, options, message):
    with pytest.raises(DataError, match=message):
        fit_columns(corpus, **options)


def test_files_must_agree_on_their_columns(write):
    with pytest.raises(DataError, match="two:1: the line has 2 columns, but one has 3"):
        train([write("one", CORPUS), write("two", "a B\n")], format="columns")


def test_init_needs_the_columns_of_the_old_model(fit_columns):
    with pytest.raises(DataError, match="the line has 2 columns, but needs 3"):
        fit_columns("a B\n", init=fit_columns(CORPUS, FLAT))


def test_iterative_scaling_needs_a_u_template(fit_columns):
    with pytest.raises(SettingError, match="GIS cannot train a chain, and every template"):
        fit_columns(CORPUS, "B\n", algorithm="gis")


def test_models_too_large_to_fit_are_refused(fit_columns, monkeypatch):
    monkeypatch.setattr(learning, "_MOST_STEP_SCORES", 50)
    with pytest.raises(DataError, match=r"10 tokens and 3 labels are too many .* a bare B"):
        fit_columns(CORPUS, "B:%x[0,0]\n")
    assert fit_columns(CORPUS, "B:%x[0,0]\n", algorithm="adagrad")._model.is_chain
    monkeypatch.setattr(labelling, "MOST_WEIGHTS", 20)
    with pytest.raises(DataError, match=r"7 features and 3 labels make over 20 .* --cutoff 2"):
        fit_columns(CORPUS, WORDS)
