"""A maximum-entropy classifier that follows scikit-learn's conventions without needing it."""

import sys
import warnings
from copy import deepcopy
from dataclasses import dataclass, fields, replace
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack
from scipy.special import log_softmax, softmax

from maxent_tag.arrays import Floats, Ints
from maxent_tag.classifiers.event_files import Entries
from maxent_tag.classifiers.event_fitting import TUNING, as_matrix, event_examples
from maxent_tag.classifiers.samples import Samples, read_classes, read_importance, read_samples
from maxent_tag.classifiers.thresholds import Thresholds
from maxent_tag.core.settings import SCALING
from maxent_tag.core.trainer import Trainer
from maxent_tag.errors import DataError, SettingError


@dataclass(eq=False, kw_only=True)
class MaxEnt:
    """p(y|x) ∝ exp(Σ λ f(x, y)), fitted to minimise −Σ log p(y|x) + l2/2 · |λ|² + l1 · |λ|₁.

    X is a list of dicts, an array, a data frame or a sparse matrix. In a dict, a number is a
    feature's value and a string is part of its name: {"word": "the", "length": 3}.

    algorithm: "lbfgs", "iis", "gis" or "adagrad". IIS and GIS take no l1 and no negative values.
    l2: scikit-learn's 1 / C, or 2 / C with two classes, since here each class has weights.
    cutoff: ignore features that fewer samples have.
    iterations: at most this many; by default, what suits the algorithm.
    thresholds: replace each number by indicators, value > t, at this many quantiles.
    fit_intercept: add a constant feature, which l2 spares except under AdaGrad.

    After `fit` it has `classes_`, `coef_`, `intercept_`, `n_iter_` and `converged_`. The columns
    of `coef_` are the inputs and then their thresholds, and `feature_names_` names them. After
    a fit on a data frame, `feature_names_in_` has its columns.
    """

    algorithm: str = "lbfgs"
    l2: float = 1.0
    l1: float = 0.0
    cutoff: int = 1
    iterations: int | None = None
    thresholds: int | None = None
    fit_intercept: bool = True

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    def set_params(self, **params: Any) -> Self:
        for name in params.keys() - self.get_params():
            choices = ", ".join(self.get_params())
            raise SettingError(f"MaxEnt has no parameter {name!r}. Choose from {choices}.")
        vars(self).update(params)
        return self

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> Self:
        """A sample of weight 2 counts twice in the likelihood, but once in cutoff and quantiles."""
        trainer = Trainer(self.algorithm, self.l2, self.l1, self.cutoff, self.iterations)
        samples = read_samples(X, with_zeros=self.thresholds is not None)
        entries, width, count = samples.entries, samples.width, len(samples.entries.sizes)
        if not width:
            cause = f"X has 0 feature(s) (shape={count, 0}) while a minimum of 1 is required"
            raise DataError(f"{cause}. Give a column or a key for each feature.")
        classes, gold = read_classes(y, count)
        importance = read_importance(sample_weight, count)
        frequent = np.bincount(entries.columns, minlength=width) >= (self.cutoff or 1)
        if len(entries.columns) and not frequent.any():
            raise DataError(f"no feature occurs {self.cutoff} times or more. Lower cutoff.")
        entries = entries.renumbered(np.where(frequent, np.arange(width), -1))
        cuts = (
            None if self.thresholds is None else Thresholds.at_quantiles(entries, self.thresholds)
        )
        weights, intercept, training = self._solve(
            trainer, _contexts(entries, width, cuts), gold, importance
        )

        self._weights, self._intercept, self._cuts = weights, intercept, cuts
        self._names = samples.names
        self._numbers = {name: number for number, name in enumerate(samples.names or ())}
        self.classes_, self.n_features_in_ = classes, width
        self.n_iter_: int = training["iterations"]
        self.converged_: bool = training["stopped"].startswith("converged")
        vars(self).pop("feature_names_in_", None)
        if samples.names and not samples.are_dicts:
            self.feature_names_in_ = np.array(samples.names, object)
        # AdaGrad has no test of convergence: it always makes all its passes.
        if not self.converged_ and self.algorithm != "adagrad":
            cause = f"{self.algorithm} failed to converge in {self.n_iter_} iterations"
            category = _sklearn_class("ConvergenceWarning", UserWarning)
            warnings.warn(f"{cause}. Raise iterations, or l2.", category, stacklevel=2)
        return self

    def _solve(
        self, trainer: Trainer, contexts: csr_array, gold: Ints, importance: Floats
    ) -> tuple[Floats, Floats, dict[str, Any]]:
        count, width = contexts.shape
        centre = np.zeros(width)
        if self.fit_intercept:
            if self.algorithm not in SCALING and not self.l1:
                # The intercept takes up the shift, and the optimiser needs far fewer steps.
                is_dense = np.bincount(contexts.indices, minlength=width) == count
                centre = is_dense * (importance @ contexts) / importance.sum()
                contexts.data = contexts.data - centre[contexts.indices]
            contexts = hstack([contexts, csr_array(np.ones((count, 1)))], format="csr")
        mean = np.zeros((contexts.shape[1], gold.max() + 1))
        tuning = replace(TUNING, intercept=bool(self.fit_intercept))
        weights, training = trainer.fit(
            "", event_examples(contexts, gold, importance), mean, tuning
        )
        return weights[:width], weights[width:].sum(axis=0) - centre @ weights[:width], training

    def predict(self, X: Any) -> NDArray:
        best = self._scores(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Any) -> Floats:
        """(samples, classes), in the order of `classes_`."""
        return softmax(self._scores(X), axis=1)

    def predict_log_proba(self, X: Any) -> Floats:
        return log_softmax(self._scores(X), axis=1)

    def decision_function(self, X: Any) -> Floats:
        """Σ λf for each class; with two classes, the log odds of the second."""
        scores = _against_first(self._scores(X).T)
        return scores[0] if len(scores) == 1 else scores.T

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of samples that get the right class."""
        predicted = self.predict(X)
        right = predicted == np.reshape(y, len(predicted))
        return float(np.average(right, weights=read_importance(sample_weight, len(right))))

    @property
    def coef_(self) -> Floats:
        """(classes, features); with two classes, one row for the log odds of the second."""
        return _against_first(self._weights.T)

    @property
    def intercept_(self) -> Floats:
        return _against_first(self._intercept)

    @property
    def feature_names_(self) -> list[str]:
        names = list(self._names or (f"x{column}" for column in range(self.n_features_in_)))
        if cuts := self._cuts:
            names += [cuts.describe(cut, names) for cut in range(len(cuts.cuts))]
        return names

    def _scores(self, X: Any) -> Floats:
        if not hasattr(self, "classes_"):
            error = _sklearn_class("NotFittedError", SettingError)
            raise error("this MaxEnt is not fitted yet. Call fit first.")
        entries = self._aligned(read_samples(X, with_zeros=self._cuts is not None))
        return _contexts(entries, self.n_features_in_, self._cuts) @ self._weights + self._intercept

    def _aligned(self, samples: Samples) -> Entries:
        """The entries in the columns that `fit` saw. Keys that it never saw are left out."""
        if samples.are_dicts:
            if not self._names:
                raise DataError("X holds dicts, but MaxEnt was fitted on an array. Give an array.")
            return samples.entries.renamed(samples.names or (), self._numbers)
        if samples.names and self._names and samples.names != self._names:
            raise DataError("X has other columns than it had in fit. Give the same, in order.")
        if samples.width != self.n_features_in_:
            expected = f"MaxEnt is expecting {self.n_features_in_} features as input"
            raise DataError(f"X has {samples.width} features, but {expected}.")
        if not samples.names and hasattr(self, "feature_names_in_"):
            cause = "X does not have valid feature names, but MaxEnt was fitted with feature names"
            warnings.warn(cause, stacklevel=4)
        elif samples.names and not self._names:
            cause = "X has feature names, but MaxEnt was fitted without feature names"
            warnings.warn(cause, stacklevel=4)
        return samples.entries

    def set_fit_request(self, *, sample_weight: bool | str | None) -> Self:
        """Say whether scikit-learn's metadata routing passes `fit` weights, or under what name."""
        return self._request("fit", sample_weight)

    def set_score_request(self, *, sample_weight: bool | str | None) -> Self:
        """As `set_fit_request`, for `score`."""
        return self._request("score", sample_weight)

    def get_metadata_routing(self) -> Any:
        from sklearn.utils.metadata_routing import MetadataRequest

        if hasattr(self, "_metadata_request"):
            return deepcopy(self._metadata_request)
        request = MetadataRequest(owner=type(self).__name__)
        for method in (request.fit, request.score):
            method.add_request(param="sample_weight", alias=None)
        return request

    def _request(self, method: str, alias: bool | str | None) -> Self:
        request = self.get_metadata_routing()
        getattr(request, method).add_request(param="sample_weight", alias=alias)
        # Under this name, `clone` carries it over.
        self._metadata_request: Any = request
        return self

    def __sklearn_tags__(self) -> Any:
        from sklearn.utils import ClassifierTags, InputTags, Tags, TargetTags

        needs_positive = self.algorithm in SCALING and self.thresholds is None
        return Tags(
            estimator_type="classifier",
            target_tags=TargetTags(required=True),
            classifier_tags=ClassifierTags(),
            input_tags=InputTags(sparse=True, dict=True, positive_only=needs_positive),
        )


def _sklearn_class(name: str, otherwise: type[Exception]) -> Any:
    """Whoever would catch or filter scikit-learn's own class has already imported it."""
    return getattr(sys.modules.get("sklearn.exceptions"), name, otherwise)


def _contexts(entries: Entries, width: int, cuts: Thresholds | None) -> csr_array:
    if cuts:
        return as_matrix(cuts.indicators(entries, width), width + len(cuts.cuts))
    return as_matrix(entries, width)


def _against_first(by_class: Floats) -> Floats:
    """With two classes scikit-learn keeps one row: the second less the first."""
    return np.diff(by_class, axis=0) if len(by_class) == 2 else by_class
