"""Event models, against scikit-learn."""

import tracemalloc

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from maxent_tag import DataError, MaxEnt, SettingError, Tagger
from maxent_tag.classifiers.event_files import read_events

ALGORITHMS = ["lbfgs", "iis", "gis", "adagrad"]
WEATHER = "hot sun:900 wind:0.001\ncold sun:0.002 wind:750\n"
BAND = "".join(f"{'mild' if 10 <= t < 20 else 'harsh'} t:{t}\n" for t in range(-10, 40))


def problem(classes, binary=False):
    random = np.random.default_rng(0)
    X = random.normal(size=(120, 5))
    X = (X > 0) * 1.0 if binary else X
    return X, (X @ random.normal(size=(5, classes)) + random.gumbel(size=(120, classes))).argmax(1)


def as_text(X, y, sign=":"):
    rows = (" ".join(f"x{n}{sign}{x}" for n, x in enumerate(row) if x) for row in X)
    return "".join(f"{label} {row}\n" for label, row in zip(y, rows, strict=True))


def probabilities(tagger, text):
    return np.array(
        [[p for _, p in sorted(e.probabilities.items())] for e in tagger.classify(text)]
    )


def labels(tagger, text):
    return [prediction.label for prediction in tagger.classify(text)]


@pytest.mark.parametrize(("classes", "C"), [(2, 2 / 3), (4, 1 / 3)])
@pytest.mark.parametrize(
    ("algorithm", "values"), [("lbfgs", ":"), ("lbfgs", "="), ("iis", None), ("gis", None)]
)
def test_probabilities_are_those_of_logistic_regression(fit_events, classes, C, algorithm, values):
    X, y = problem(classes, binary=not values)
    text = as_text(X, y, values or "=")
    tagger = fit_events(text, values=values, algorithm=algorithm, l2=3)
    peer = LogisticRegression(C=C, fit_intercept=False, tol=1e-9).fit(X, y)
    assert probabilities(tagger, text) == pytest.approx(peer.predict_proba(X), abs=1e-3)


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("l2", [0, None])
@pytest.mark.parametrize("text", [WEATHER, "hot sun:1e30 wind:1e-30\ncold sun:1e-30 wind:1e30\n"])
@pytest.mark.filterwarnings("error")
def test_values_of_very_different_sizes(fit_events, algorithm, l2, text):
    fit_events(text, "m", values=":", algorithm=algorithm, l2=l2)
    tagger = Tagger.load("m")
    assert np.isfinite(tagger._model.weights).all()
    assert probabilities(tagger, text).sum(axis=1) == pytest.approx([1, 1])
    assert labels(tagger, text) == ["hot", "cold"]


def test_a_repeated_feature_counts_twice(fit_events):
    tagger = fit_events("y a a b\nn b\n", values="=")
    twice, doubled, once = probabilities(tagger, "? a a\n? a=2\n? a\n")
    assert twice == pytest.approx(doubled)
    assert twice[1] > once[1] > 0.5


def test_unknown_and_rare_features_say_nothing(fit_events):
    tagger = fit_events("y a rare\ny a\nn b\nn b\n", cutoff=2)
    assert probabilities(tagger, "? new\n? rare\n?\n").tolist() == [[0.5, 0.5]] * 3


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_thresholds_learn_a_band_and_take_negative_values(fit_events, algorithm):
    fit_events(BAND, "m", values=":", thresholds=4, algorithm=algorithm)
    text = "? t:-99\n? t:5\n? t:15\n? t:25\n? t:99\n"
    assert labels(Tagger.load("m"), text) == ["harsh", "harsh", "mild", "harsh", "harsh"]


def test_thresholds_are_the_same_from_python(fit_events):
    X, y = problem(3)
    tagger = fit_events(as_text(X, y), values=":", thresholds=3)
    expected = MaxEnt(thresholds=3, fit_intercept=False).fit(X, y).predict_proba(X)
    assert probabilities(tagger, as_text(X, y)) == pytest.approx(expected, abs=1e-3)


@pytest.mark.parametrize("thresholds", [None, 4])
def test_init_centres_the_prior_on_the_old_model(fit_events, thresholds):
    old = fit_events(BAND, "old", values=":", thresholds=thresholds)
    new = fit_events("mild rain:1 t:39\nharsh rain:5\n", init="old", l2=1e7)
    assert probabilities(new, BAND) == pytest.approx(probabilities(old, BAND), abs=1e-3)


def test_init_adds_labels_names_and_their_thresholds(fit_events):
    old = fit_events(BAND, values=":", thresholds=4)
    fit_events("mild rain:1\nflood rain:50\n" * 9, "new", init=old)
    text = "? t:15\n? t:35\n? rain:0\n? rain:60\n"
    assert labels(Tagger.load("new"), text) == ["mild", "harsh", "mild", "flood"]


def test_init_cannot_add_thresholds(fit_events):
    with pytest.raises(SettingError, match="the model for --init has no thresholds"):
        fit_events(BAND, init=fit_events(BAND, values=":"), thresholds=2)


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
def test_iterative_scaling_refuses_negative_values(fit_events, algorithm):
    message = f"in.txt:3: 'sun' is -2, and {algorithm.upper()} cannot fit negative values. Use"
    with pytest.raises(DataError, match=message):
        fit_events(WEATHER + "cold wind:1 sun:-2\n", values=":", algorithm=algorithm)


@pytest.mark.parametrize(
    ("text", "options", "error", "message"),
    [
        ("y a\ny b\n", {}, DataError, "in.txt: there is only one label, 'y'. .* label first"),
        ("y,a\nn,b\n", {}, DataError, "in.txt: no event has a feature. .* spaces or tabs"),
        ("y a\nn b\n", {"cutoff": 2}, DataError, "no feature occurs 2 times or more. Lower"),
        (WEATHER + "hot sun:nan wind:1\n", {"values": ":"}, DataError, "in.txt:3: 'sun:nan'"),
        (WEATHER, {"values": ""}, SettingError, "values is ''. Give a separator"),
        (WEATHER, {"values": " "}, SettingError, "values is ' '. Give a separator"),
        (WEATHER, {"thresholds": 2}, SettingError, "--thresholds needs numbers. Add --values"),
        (WEATHER, {"values": ":", "thresholds": 1001}, SettingError, "from 1 to 1000"),
        (WEATHER, {"template": "t"}, SettingError, "--template is for columns, not events"),
    ],
)
def test_refusals(fit_events, text, options, error, message):
    with pytest.raises(error, match=message):
        fit_events(text, **options)


@pytest.mark.parametrize(
    ("text", "values", "doubt"),
    [
        (WEATHER, None, "If the numbers are values, add --values :"),
        (WEATHER.replace(":", "="), None, "If the numbers are values, add --values ="),
        ("w=a t=b yes\nw=c t=d no\n", None, "The label must be first on each line, not last."),
        (WEATHER, ":", None),
        ("<=50 year=1998 w=a\n>50 year=2001\n", None, None),
    ],
)
def test_a_file_that_looks_like_another_dialect_gets_a_note(fit_events, text, values, doubt):
    lines = []
    fit_events(text, values=values, report=lines.append)
    assert [line.partition(". ")[2] for line in lines[:-1]] == [doubt] * bool(doubt)


@pytest.mark.parametrize("algorithm", ["iis", "gis"])
@pytest.mark.parametrize("sizes", [(2000, 1), (1e6, 1, 1e-3, 50)])
@pytest.mark.parametrize("classes", [2, 5])
def test_scaling_matches_lbfgs_whatever_the_sizes_of_values(fit_events, algorithm, sizes, classes):
    random = np.random.default_rng(0)
    X = random.random((400, len(sizes)))
    scores = X @ random.normal(0, 9, (len(sizes), classes)) + random.gumbel(size=(400, classes))
    text, lines = as_text(X * sizes, (scores - scores.mean(axis=0)).argmax(axis=1)), []
    tagger = fit_events(text, values=":", algorithm=algorithm, report=lines.append)
    best = probabilities(fit_events(text, values=":"), text)
    assert probabilities(tagger, text) == pytest.approx(best, abs=1e-3)
    assert lines[-1].startswith("events: converged")


DAYS = "walk sky=clear heat=18\nstay sky=rain heat=9\nwalk sky=cloudy heat=21\n" * 5


@pytest.mark.parametrize("values", [None, "=", ":"])
@pytest.mark.parametrize(
    "heading",
    ["label features", "Class\tsky\theat", "标签 特征", "play sky heat", "Days out\n\nlabel x1 x2"],
)
def test_a_title_or_a_header_row_is_not_an_event(fit_events, heading, values):
    text = DAYS.replace("sky=", "").replace(" heat=", ":") if values == ":" else DAYS
    clean, headed = (fit_events(start + text, values=values) for start in ("", heading + "\n"))
    assert headed.classify(text) == clean.classify(text)


@pytest.mark.parametrize("first", ["swim sky=hot heat=40", "swim sky=clear", "label heat=18"])
def test_a_rare_label_on_the_first_line_is_kept(fit_events, first):
    assert first.split()[0] in fit_events(f"{first}\n{DAYS}").classify("? x")[0].probabilities


@pytest.mark.parametrize(
    ("header", "rows", "example"),
    [
        ("label sky heat", "walk clear 18\nstay rain 9\n", "sky=clear"),
        ("y\tx1\tx2", "1\t0.5\t3\n0\t0.1\t4\n" * 9, "x1=0.5"),
        ("play windy wet", "walk no no\nstay no yes\nstay yes no\n" * 9, "windy=no"),
    ],
)
def test_a_table_is_told_from_events(fit_events, header, rows, example):
    with pytest.raises(DataError, match=f"in.txt:1: this looks like a table .* like '{example}'"):
        fit_events(f"{header}\n{rows}")


def test_memory_does_not_grow_with_events_times_labels(fit_events):
    text = "".join(f"L{n % 2000} a{n % 2000} b{n % 7}\n" for n in range(12_000))
    tracemalloc.start()
    try:
        layer = fit_events(text, iterations=2)._model
        found, _ = layer.best(read_events("in.txt"))
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert found == text.split()[::3]
    # One table of scores for all the events would take this much by itself.
    assert peak < 12_000 * 2000 * 8
