"""The features of the training points, a block at a time."""

from collections.abc import Callable, Iterator

import numpy as np

from boundarylab.arrays import Floats, Ints
from boundarylab.models.features import FeatureMap
from boundarylab.solvers.jobs import checkpoint

BLOCK_POINTS = 4096
# A fit keeps at most this many feature values (240 MB); past it they are worked out afresh each pass.
KEPT_VALUES = 30_000_000


class Design:
    """A matrix X (p, n) with a column for each point, made by `columns`: xy (m, 2) -> (p, m).

    `copies` says how many designs of this size the fit holds at once.
    """

    def __init__(self, xy: Floats, columns: Callable[[Floats], Floats], size: int, copies: int = 1) -> None:
        self.xy, self.size, self.copies, self.n_points = xy, size, copies, len(xy)
        self._columns = columns
        self._kept: Floats | None = None
        if len(xy) * size * copies > KEPT_VALUES:
            return
        if len(xy) <= BLOCK_POINTS:
            self._kept = columns(xy)
            return
        kept = np.empty((size, len(xy)))
        for rows, block in self.blocks():
            kept[:, rows] = block
        self._kept = kept

    @classmethod
    def of(cls, features: FeatureMap, xy: Floats, copies: int = 1) -> "Design":
        """The columns (φ(x), 1)."""
        return cls(xy, features.columns, len(features.powers) + 1, copies)

    def take(self, rows: slice | Ints) -> Floats:
        return self._columns(self.xy[rows]) if self._kept is None else self._kept[:, rows]

    def blocks(self, points: int = BLOCK_POINTS) -> Iterator[tuple[slice, Floats]]:
        for first in range(0, self.n_points, points):
            checkpoint()
            rows = slice(first, first + points)
            yield rows, self.take(rows)

    def transformed(self, matrix: Floats) -> "Design":
        """matrix·X, for a matrix (q, p)."""
        columns = self._columns
        if self._kept is None or self.n_points > BLOCK_POINTS:
            return Design(self.xy, lambda xy: matrix @ columns(xy), len(matrix), self.copies)
        product = matrix @ self._kept
        return Design(self.xy, lambda xy: product, len(matrix), self.copies)

    def gram(self) -> Floats:
        """X·Xᵀ, (p, p)."""
        return total(block @ block.T for _, block in self.blocks())

    def times(self, values: Floats) -> Floats:
        """values·Xᵀ: (..., n) -> (..., p)."""
        return total(values[..., rows] @ block.T for rows, block in self.blocks())

    def scores(self, theta: Floats) -> Floats:
        """θ·X: (..., p) -> (..., n)."""
        return np.concatenate([theta @ block for _, block in self.blocks()], axis=-1)


def total(terms: Iterator[Floats]) -> Floats:
    """The sum of one or more fresh arrays, added in place."""
    result = next(terms)
    for term in terms:
        result += term
    return result
