"""MaxEnt, against scikit-learn."""

import pickle
import subprocess
import sys

import numpy as np
import pytest
from scipy import sparse
from sklearn import config_context
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris, load_wine
from sklearn.exceptions import ConvergenceWarning, NotFittedError, UnsetMetadataPassedError
from sklearn.feature_extraction import DictVectorizer
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_validate
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

from maxent_tag import DataError, MaxEnt, SettingError

X, y = load_iris(return_X_y=True)
PAIR = [[1.0], [2.0]]


def peer(**params):
    return LogisticRegression(solver="newton-cg", tol=1e-9, max_iter=1000, **params)


def near(expected):
    return pytest.approx(expected, abs=1e-3)


class Frame(list):
    """Rows with named columns, as a data frame has."""

    def __init__(self, rows, *columns):
        super().__init__(rows)
        self.columns = columns


@pytest.mark.parametrize("load", [load_iris, load_wine])
@pytest.mark.parametrize("fit_intercept", [True, False])
@pytest.mark.parametrize("binary", [False, True])
@pytest.mark.filterwarnings("ignore:.*[Ll]ine [Ss]earch")
def test_it_is_logistic_regression_on_unscaled_data(load, fit_intercept, binary):
    X, y = load(return_X_y=True)
    y = y == 1 if binary else y
    ours = MaxEnt(l2=2, fit_intercept=fit_intercept).fit(X, y)
    theirs = peer(C=1 if binary else 0.5, fit_intercept=fit_intercept).fit(X, y)
    assert ours.converged_
    assert ours.predict_proba(X) == near(theirs.predict_proba(X))
    assert ours.coef_ == pytest.approx(theirs.coef_, abs=0.01)
    assert ours.decision_function(X) == pytest.approx(theirs.decision_function(X), abs=0.02)
    assert (X @ ours.coef_.T + ours.intercept_).squeeze() == near(ours.decision_function(X))
    assert np.exp(ours.predict_log_proba(X)) == near(ours.predict_proba(X))
    assert ours.score(X, y) == theirs.score(X, y)


@pytest.mark.parametrize("algorithm", ["lbfgs", "iis", "gis"])
def test_sample_weights(algorithm):
    above, weights = X.mean(axis=0) < X, np.random.default_rng(0).integers(0, 4, len(y))
    ours = MaxEnt(algorithm=algorithm, l2=10, iterations=2000).fit(above, y, weights)
    theirs = peer(C=0.1).fit(above.repeat(weights, axis=0), y.repeat(weights))
    assert ours.predict_proba(above) == near(theirs.predict_proba(above))
    assert ours.score(above, y, weights) == near(theirs.score(above, y, weights))


def test_adagrad_nears_the_optimum():
    model = MaxEnt(algorithm="adagrad").fit(X, y)
    assert np.mean(model.predict(X) == peer().fit(X, y).predict(X)) > 0.95


def test_l1_selects_the_features_that_liblinear_does():
    ours = MaxEnt(l2=0, l1=5, fit_intercept=False).fit(X, y == 2)
    theirs = LogisticRegression(
        C=0.2, l1_ratio=1, solver="liblinear", fit_intercept=False, tol=1e-8, max_iter=10_000
    ).fit(X, y == 2)
    assert ours.predict_proba(X) == near(theirs.predict_proba(X))
    assert ours.coef_.astype(bool).tolist() == theirs.coef_.astype(bool).tolist()


@pytest.mark.parametrize("thresholds", [None, 3])
@pytest.mark.parametrize(
    "convert",
    [
        sparse.csr_matrix,
        sparse.coo_array,
        np.ndarray.tolist,
        lambda rows: (dict(enumerate(row)) for row in rows),
    ],
    ids=["csr", "coo", "lists", "dicts"],
)
def test_every_kind_of_input_gives_the_same_model(convert, thresholds):
    rows = (X - 2).clip(0)
    expected = MaxEnt(thresholds=thresholds).fit(rows, y).predict_proba(rows)
    model = MaxEnt(thresholds=thresholds).fit(convert(rows), iter(y))
    assert model.predict_proba(convert(rows)) == near(expected)


@pytest.mark.parametrize("convert", [np.array, sparse.csr_array])
def test_the_input_is_left_alone(convert):
    given = convert(X)
    MaxEnt().fit(given, y).predict(given)
    assert abs(given - X).max() == 0


def test_dicts_are_read_as_dict_vectorizer_reads_them():
    rows = [{"w": "a", "n": 2, "up": True}, {"w": "b", "near": ["x", "y"]}, {"n": -1, "up": False}]
    labels, new = ["p", "q", "r"], [{"w": "c", "n": 1, "other": 5}, {}]
    ours, theirs = MaxEnt().fit(rows, labels), make_pipeline(DictVectorizer(), peer())
    assert ours.predict_proba(rows + new) == near(
        theirs.fit(rows, labels).predict_proba(rows + new)
    )
    assert ours.feature_names_ == ["w=a", "n", "up", "w=b", "near=x", "near=y"]


@pytest.mark.parametrize("many", [list, tuple, set, np.array, iter])
def test_each_item_of_a_collection_is_a_feature(many):
    model = MaxEnt().fit([{"near": many(["x", "y"])}, {"near": many(["z"])}], [0, 1])
    assert model.feature_names_ == ["near=x", "near=y", "near=z"]
    assert model.predict([{"near": ("y", "new")}, {"near": "z"}]).tolist() == [0, 1]


def test_the_columns_of_a_frame_are_remembered():
    model = MaxEnt().fit(Frame(PAIR, "a"), [0, 1])
    assert (model.feature_names_in_.tolist(), model.feature_names_in_.dtype) == (["a"], object)
    with pytest.warns(UserWarning, match="X does not have valid feature names"):
        model.predict(PAIR)
    assert not hasattr(model.fit(PAIR, [0, 1]), "feature_names_in_")
    with pytest.warns(UserWarning, match="fitted without feature names"):
        model.predict(Frame(PAIR, "a"))


def test_sample_weights_are_routed():
    weights, rows = np.where(y == 1, 0.01, 1), np.arange(len(y))
    options = {"params": {"sample_weight": weights}, "cv": [(rows, rows)], "return_estimator": True}
    with config_context(enable_metadata_routing=True):
        with pytest.raises(UnsetMetadataPassedError):
            cross_validate(MaxEnt(), X, y, **options)
        model = MaxEnt().set_fit_request(sample_weight=True).set_score_request(sample_weight=True)
        found = cross_validate(make_pipeline(model), X, y, **options)
    direct = MaxEnt().fit(X, y, weights)
    assert found["estimator"][0][-1].coef_ == near(direct.coef_)
    assert found["test_score"] == near([direct.score(X, y, weights)])
    assert is_classifier(model)


@pytest.mark.parametrize("algorithm", ["lbfgs", "iis", "gis"])
@pytest.mark.filterwarnings("error")
def test_only_a_fit_that_the_limit_stops_warns(algorithm):
    X, y = load_wine(return_X_y=True)
    with pytest.warns(ConvergenceWarning, match="failed to converge in 2 iterations"):
        MaxEnt(algorithm=algorithm, iterations=2).fit(X, y)
    model = MaxEnt(algorithm=algorithm).fit(X, y)
    assert model.predict_proba(X) == near(MaxEnt().fit(X, y).predict_proba(X))


def test_thresholds_learn_a_band_and_are_named():
    values = np.arange(9.0)
    rows, band = Frame(values[:, None].repeat(9, axis=0), "t"), (abs(values - 3.5) < 1).repeat(9)
    model = MaxEnt(thresholds=3).fit(rows, band)
    assert model.feature_names_ == ["t", "t > 2", "t > 4", "t > 6"]
    assert model.score(rows, band) == 1 > MaxEnt().fit(rows, band).score(rows, band)


def test_cutoff_ignores_rare_features():
    model = MaxEnt(cutoff=2).fit([{"a": 1, "rare": 1}, {"a": 1}, {}], [1, 1, 0])
    assert model.coef_.astype(bool).tolist() == [[True, False]]


def test_a_grid_search_over_a_pipeline():
    texts, labels = ["good fun", "good plot", "bad plot", "bad mess"] * 2, list("ppnn") * 2
    pipeline = make_pipeline(CountVectorizer(), MaxEnt())
    search = GridSearchCV(pipeline, {"maxent__l2": [100, 0.1]}, cv=2, scoring="neg_log_loss")
    assert search.fit(texts, labels).best_params_ == {"maxent__l2": 0.1}
    assert search.predict(["so good", "so bad"]).tolist() == ["p", "n"]


def test_clones_and_pickles():
    with pytest.warns(ConvergenceWarning):
        model = MaxEnt(l2=3, thresholds=2, iterations=4).fit(X, y)
    assert (model.n_iter_, model.converged_) == (4, False)
    assert (pickle.loads(pickle.dumps(model)).predict_proba(X) == model.predict_proba(X)).all()
    assert clone(model).get_params() == model.get_params()
    with pytest.raises(NotFittedError, match="Call fit first"):
        clone(model).predict(X)


@pytest.mark.filterwarnings("ignore")
def test_the_conventions_of_scikit_learn():
    precision = "asks for seven digits, which is beyond the optimiser's tolerance"
    excused = {
        "check_sample_weight_equivalence_on_dense_data": precision,
        "check_sample_weight_equivalence_on_sparse_data": precision,
        "check_supervised_y_2d": "wants a warning of scikit-learn's own class",
    }
    results = check_estimator(MaxEnt(iterations=30), expected_failed_checks=excused, on_fail=None)
    assert [result["check_name"] for result in results if result["status"] == "failed"] == []


def test_scikit_learn_is_not_needed():
    code = (
        "import sys; sys.modules['sklearn'] = None; from maxent_tag import MaxEnt;"
        "print(MaxEnt().fit([[0], [1]], ['a', 'b']).predict([[1]]))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "['b']\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([[1], [np.nan]], [0, 1]), r"X\[1\]\[0\] is nan. Give numbers"),
        (([{"a": 1}, {"b": np.inf}], [0, 1]), r"X\[1\]\['b'\] is inf"),
        (([1, 2], [0, 1]), r"X has shape \(2,\). Reshape"),
        (([["a", "b"], ["c"]], [0, 1]), "the rows of X differ in length"),
        (([["a"], ["b"]], [0, 1]), "X is not numeric: .* in dicts"),
        (([[1j], [2j]], [0, 1]), "Complex data not supported"),
        (([{}, {}], [0, 1]), r"X has 0 feature\(s\)"),
        ((PAIR, [0]), "y should be a 1d array of 2 labels"),
        ((PAIR, [0.5, 1]), "y is continuous"),
        ((PAIR, [None, "a"]), "y mixes types"),
        ((PAIR, ["a", "a"]), "y has only one class"),
        ((PAIR, [0, 1], [1]), "Give one for each of 2 samples"),
        ((PAIR, [0, 1], [1, -1]), "sample_weight has a negative number"),
        ((PAIR, [0, 1], [0, 0]), "every sample weight is zero"),
    ],
)
def test_bad_data(arguments, message):
    with pytest.raises(DataError, match=message):
        MaxEnt().fit(*arguments)


@pytest.mark.parametrize(
    ("params", "rows", "error", "message"),
    [
        ({"C": 1}, PAIR, SettingError, "MaxEnt has no parameter 'C'. Choose from algorithm, l2"),
        ({"algorithm": "sgd"}, PAIR, SettingError, "unknown algorithm 'sgd'"),
        ({"algorithm": "iis", "l1": 1}, PAIR, SettingError, "IIS cannot fit an L1 penalty"),
        ({"algorithm": "gis"}, [[1], [-1]], DataError, "cannot fit negative feature values"),
        ({"thresholds": 0}, PAIR, SettingError, "thresholds is 0. Give a whole number"),
        ({"thresholds": 2.5}, PAIR, SettingError, "thresholds is 2.5. Give a whole number"),
        ({"thresholds": 2}, sparse.csr_array((2, 10**9)), DataError, "look at zeros too"),
        ({"cutoff": 3}, PAIR, DataError, "no feature occurs 3 times or more"),
    ],
)
def test_bad_parameters(params, rows, error, message):
    with pytest.raises(error, match=message):
        MaxEnt().set_params(**params).fit(rows, [0, 1])


@pytest.mark.parametrize(
    ("fitted", "given", "message"),
    [
        (PAIR, [{"a": 1}], "X holds dicts, but MaxEnt was fitted on an array"),
        (PAIR, [[1, 2]], "X has 2 features, but MaxEnt is expecting 1"),
        (Frame(PAIR, "a"), Frame(PAIR, "b"), "X has other columns than it had in fit"),
    ],
)
def test_inputs_unlike_those_of_fit(fitted, given, message):
    with pytest.raises(DataError, match=message):
        MaxEnt().fit(fitted, [0, 1]).predict(given)
