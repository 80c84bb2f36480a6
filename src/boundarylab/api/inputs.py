"""From Python's lists, arrays and data frames to a scene, and from class numbers back to labels."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.api.features import (
    check_rows,
    column_names,
    feature_names,
    features_of,
    numbers_of,
    text_columns,
)
from boundarylab.api.labels import declared_order, label_array, missing_labels
from boundarylab.base.arrays import Floats, Ints
from boundarylab.base.errors import InputError
from boundarylab.base.limits import check_counts
from boundarylab.data.dataset import Dataset
from boundarylab.data.labels import encode_labels, label_name
from boundarylab.data.notes import quoted, some
from boundarylab.models.guests.dialect import Dialect
from boundarylab.scene.datasets import scene_from
from boundarylab.scene.scene import Scene

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def savable(text: str) -> str:
    """Bytes that Python could not decode arrive as lone surrogates, which no file can hold."""
    return text.encode(errors="backslashreplace").decode()


def _like(X: Any, name: str, dialect: Dialect, n_features: int) -> Floats:
    """More points (m, d), with the features of the first ones."""
    table = features_of(X, name, dialect.columns, dialect.texts)
    if len(table) and table.shape[1] != n_features:
        count = len(dialect.columns) or n_features
        raise InputError(
            f"{name} must have one row a point and {count} column{'s' * (count > 1)}, as X has, "
            f"but its shape is {np.shape(X)}."
        )
    return table.reshape(-1, n_features)


@dataclass(frozen=True, eq=False)
class Given:
    """The user's points as a scene, each class's label (K,) as it was given, and their `dialect`."""

    scene: Scene
    labels: NDArray[Any]
    dialect: Dialect
    skipped_rows: list[int]
    notices: list[str]

    def points(self, Q: Any) -> Floats:
        points = _like(Q, "Q", self.dialect, self.scene.points.n_features)
        check_rows(points, "Q")
        return points


class _Rows(NamedTuple):
    X: Floats
    labels: NDArray[Any]
    weights: Floats
    skipped: Ints

    def notices(self, of: str) -> list[str]:
        if len(self.skipped) == 1:
            return [f"Skipped row {self.skipped[0]} of {of}, which has a missing value."]
        counted = f"Skipped {len(self.skipped):,} rows of {of} with a missing value"
        return [f"{counted}: rows {some(self.skipped.tolist())}."] if len(self.skipped) else []


def _complete_rows(X: Floats, y: Any, sample_weight: Any, name: str) -> _Rows:
    check_rows(X, name, may_be_missing=True)
    labels = label_array(y)
    if len(X) != len(labels):
        raise InputError(f"{name} has {len(X):,} points but y has {len(labels):,} labels.")
    weights = np.ones(len(X)) if sample_weight is None else numbers_of(sample_weight, "sample_weight")
    if weights.shape not in ((len(X),), (len(X), 1)):
        raise InputError(f"X has {len(X):,} points but the shape of sample_weight is {weights.shape}.")
    weights = weights.ravel()
    missing = np.isnan(X, order="F").any(axis=1) | missing_labels(labels) | np.isnan(weights)
    if missing.all():
        raise InputError(f"Every row of {name} has a missing value." if len(X) else f"{name} has no points.")
    check_counts(int((~missing).sum()), 0)
    return _Rows(X.compress(~missing, axis=0), labels[~missing], weights[~missing], np.flatnonzero(missing))


def _dialect_of(X: Any) -> Dialect:
    columns = column_names(X)
    if len(set(columns)) != len(columns):
        return Dialect()
    is_frame = columns and hasattr(X, "columns") and hasattr(X, "dtypes")
    return Dialect({}, columns, type(X) if is_frame else None, text_columns(X))


def _input_names(X: Any, dialect: Dialect, n_features: int) -> tuple[str, ...]:
    names = [savable(name) for name in feature_names(column_names(X), dialect.texts) if isinstance(name, str)]
    if len(names) == n_features:
        return tuple(names)
    return tuple(f"x{number}".translate(_SUBSCRIPTS) for number in range(1, n_features + 1))


def _test_rows(test: Any, dialect: Dialect, n_features: int) -> _Rows:
    if not (isinstance(test, tuple | list) and len(test) == 2):
        raise InputError("test must be a pair, (X, y), of the held-out points and their labels.")
    return _complete_rows(_like(test[0], "test[0]", dialect, n_features), test[1], None, "test[0]")


def given_points(X: Any, y: Any, sample_weight: Any = None, test: Any = None) -> Given:
    """A data frame's columns name the features, and an ordered categorical orders the classes."""
    dialect = _dialect_of(X)
    rows = _complete_rows(features_of(X, "X", dialect.columns, dialect.texts), y, sample_weight, "X")
    table, weights, notices = rows.X, rows.weights, rows.notices("X")
    classes, numbers = encode_labels(rows.labels)
    if declared := declared_order(y):
        order = np.argsort([declared.index(label) for label in classes])
        classes, numbers = [classes[k] for k in order], order.argsort()[numbers]
    labels = rows.labels[[(numbers == number).argmax() for number in range(len(classes))]]
    if test is not None:
        held = _test_rows(test, dialect, table.shape[1])
        table, weights = np.vstack([table, held.X]), np.append(weights, held.weights)
        numbers = np.append(numbers, _class_numbers(held.labels, classes))
        notices += held.notices("the test set")
    names = tuple(savable(label_name(label)) for label in classes)
    tested = np.arange(len(table)) >= len(rows.X)
    inputs = _input_names(X, dialect, table.shape[1])
    scene = scene_from(Dataset(table, numbers, names, inputs, weights=weights, tested=tested))
    dialect = Dialect(dict(zip(names, classes, strict=True)), dialect.columns, dialect.frame, dialect.texts)
    return Given(scene, labels, dialect, rows.skipped.tolist(), notices)


def _class_numbers(labels: NDArray[Any], classes: list[Any]) -> Ints:
    theirs, numbers = encode_labels(labels)
    number_of = {label: number for number, label in enumerate(classes)}
    for label in theirs:
        if label not in number_of:
            raise InputError(f"The test set has the label {quoted(label_name(label))}, which y does not.")
    return np.array([number_of[label] for label in theirs])[numbers]
