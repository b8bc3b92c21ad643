"""The inputs of `MaxEnt`, as scikit-learn passes them: dicts, arrays and sparse matrices."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, issparse

from maxent_tag.arrays import Floats, Ints, numbered
from maxent_tag.classifiers.event_files import VALUE_LIMIT, Entries
from maxent_tag.errors import DataError

_MOST_CELLS = 200_000_000


class Samples(NamedTuple):
    """names: of the columns, if they came from dicts or a data frame."""

    entries: Entries
    width: int
    names: Sequence[str] | None = None
    are_dicts: bool = False


def read_samples(data: Any, *, with_zeros: bool) -> Samples:
    """with_zeros: keep an entry for each zero of an array or a sparse matrix."""
    data = list(data) if isinstance(data, Iterator) else data
    try:
        rows = data if issparse(data) else np.asarray(data)
    except ValueError:
        cure = "Give rows of numbers that are equally long, or a dict for each sample."
        raise DataError(f"the rows of X differ in length or in kind. {cure}") from None
    if rows.ndim == 1 and rows.dtype == object and all(isinstance(r, Mapping) for r in rows):
        samples = _from_dicts(rows)
    else:
        names = list(getattr(data, "columns", ()))
        is_named = names and all(isinstance(name, str) for name in names)
        samples = Samples(
            _from_matrix(rows, with_zeros), rows.shape[1], names if is_named else None
        )
    entries = samples.entries
    for entry in np.flatnonzero(~(np.abs(entries.values) <= VALUE_LIMIT))[:1]:
        column = int(entries.columns[entry])
        place = f"X[{entries.rows[entry]}][{samples.names[column] if samples.names else column!r}]"
        cure = f"Give numbers within ±{VALUE_LIMIT:g}, with no NaN or infinity."
        raise DataError(f"{place} is {entries.values[entry]}. {cure}")
    return samples


def read_classes(labels: Any, count: int) -> tuple[NDArray, Ints]:
    """The distinct labels in order, and the index of each of `count` labels."""
    y = np.asarray(list(labels) if isinstance(labels, Iterator) else labels)
    y = y[:, 0] if y.shape == (count, 1) else y
    if y.shape != (count,):
        raise DataError(f"y should be a 1d array of {count} labels, but its shape is {y.shape}.")
    if y.dtype.kind == "f" and not (np.isfinite(y) & (y == y.round())).all():
        raise DataError("y is continuous, or has NaN or infinity. Give whole numbers or strings.")
    try:
        classes, gold = np.unique(y, return_inverse=True)
    except TypeError:
        raise DataError("y mixes types. Give only strings, or only whole numbers.") from None
    if len(classes) < 2:
        raise DataError("y has only one class, or none. Give samples of two or more.")
    return classes, gold


def read_importance(sample_weight: Any, count: int) -> Floats:
    weights = np.asarray(1 if sample_weight is None else sample_weight, np.float64)
    if weights.shape not in ((), (count,)):
        raise DataError(
            f"sample_weight has shape {weights.shape}. Give one for each of {count} samples."
        )
    if not (np.isfinite(weights) & (weights >= 0)).all():
        raise DataError("sample_weight has a negative number, NaN or infinity. Give zero or more.")
    if not weights.any():
        raise DataError("every sample weight is zero. Give some sample a positive one.")
    return np.broadcast_to(weights, count)


def _from_matrix(matrix: Any, with_zeros: bool) -> Entries:
    if matrix.ndim != 2:
        cure = "Reshape your data to a row for each sample, or give a list of dicts."
        raise DataError(f"X has shape {matrix.shape}. {cure}")
    if matrix.dtype.kind == "c":
        raise DataError("Complex data not supported. Give real numbers.")
    if with_zeros and issparse(matrix):
        if matrix.shape[0] * matrix.shape[1] > _MOST_CELLS:
            cause = f"thresholds look at zeros too, and X has over {_MOST_CELLS:,} cells"
            raise DataError(f"{cause}. Leave out thresholds, or give dicts.")
        matrix = matrix.toarray()
    try:
        matrix = matrix.astype(np.float64)
    except ValueError as error:
        raise DataError(
            f"X is not numeric: {error}. Give features that are strings in dicts."
        ) from None
    if with_zeros:
        rows, width = matrix.shape
        return Entries(np.full(rows, width), np.tile(np.arange(width), rows), matrix.ravel())
    sparse = csr_array(matrix)
    sparse.eliminate_zeros()
    return Entries(np.diff(sparse.indptr), sparse.indices, sparse.data)


def _from_dicts(rows: Iterable[Mapping]) -> Samples:
    features = [list(_features(row)) for row in rows]
    names, columns = numbered([name for row in features for name, _ in row])
    values = np.array([value for row in features for _, value in row], np.float64)
    sizes = np.fromiter(map(len, features), np.int64, len(features))
    return Samples(Entries(sizes, columns, values), len(names), names, are_dicts=True)


def _features(row: Mapping) -> Iterator[tuple[str, Any]]:
    """A number is its key's value. Anything else, or each item of a collection, is key=item."""
    for key, value in row.items():
        if isinstance(value, str):
            yield f"{key}={value}", 1
        elif isinstance(value, (Real, np.bool_)):
            yield str(key), value
        else:
            is_many = isinstance(value, Iterable) and not isinstance(value, (bytes, Mapping))
            items = sorted(value, key=str) if is_many else [value]
            yield from ((f"{key}={item}", 1) for item in items)
