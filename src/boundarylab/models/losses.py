"""The negative log-likelihoods of the logistic and softmax models, with their derivatives."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boundarylab.arrays import Floats, Ints
from boundarylab.models.classifier import softmax
from boundarylab.models.design import BLOCK_POINTS, Design, total
from boundarylab.solvers.jobs import checkpoint
from boundarylab.solvers.objective import Evaluation

# Multiplications in one block of a Hessian: a few hundredths of a second.
BLOCK_WORK = 600_000_000


def hessian_block(size: int) -> int:
    """How many points to take at once for a Hessian (size, size)."""
    return min(BLOCK_POINTS, BLOCK_WORK // size**2)


class Labels(ABC):
    """Labelled points, as a loss on their scores."""

    rows: int  # score functions
    curvature: float  # a bound on the loss's second derivative with respect to the scores

    @abstractmethod
    def evaluate(self, design: Design, theta: Floats) -> Evaluation:
        """The summed loss of the scores θ·X, for θ flattened from (rows, p)."""

    @abstractmethod
    def residuals(self, scores: Floats, points: Ints) -> Floats:
        """∂loss/∂s at the scores (rows, m) of some points."""

    @abstractmethod
    def separated_by(self, scores: Floats) -> bool:
        """Whether the scores (rows, n) put every point strictly on its own side."""


@dataclass(frozen=True, eq=False)
class Likelihood:
    """f(θ) = Σᵢ loss(θ·xᵢ) + ½·Σₖ θₖᵀ·P·θₖ, for the `penalty` P (p, p)."""

    labels: Labels
    design: Design
    penalty: Floats

    def __call__(self, theta: Floats) -> Evaluation:
        loss = self.labels.evaluate(self.design, theta)
        pull = (self._rows(theta) @ self.penalty).ravel()

        def hessian() -> Floats:
            matrix, size = loss.hessian(), self.design.size
            for first in range(0, len(matrix), size):
                matrix[first : first + size, first : first + size] += self.penalty
            return matrix

        return Evaluation(loss.value + float(theta @ pull) / 2, lambda: loss.gradient() + pull, hessian)

    def batch_gradient(self, theta: Floats, batch: Ints) -> Floats:
        """The batch's summed gradient, plus its share of the penalty's."""
        rows = self._rows(theta)
        gradient = rows @ self.penalty * (len(batch) / self.design.n_points)
        for first in range(0, len(batch), BLOCK_POINTS):
            checkpoint()
            points = batch[first : first + BLOCK_POINTS]
            x = self.design.take(points)
            gradient += self.labels.residuals(rows @ x, points) @ x.T
        return gradient.ravel()

    def separates(self, theta: Floats) -> bool:
        return self.labels.separated_by(self.design.scores(self._rows(theta)))

    def _rows(self, theta: Floats) -> Floats:
        return theta.reshape(self.labels.rows, -1)


class TwoClasses(Labels):
    """loss = log(1 + e⁻ᵐ) for the margin m = y·s, y = ±1.

    ∂/∂s = −y·σ(−m) and ∂²/∂s² = σ(m)·σ(−m).
    """

    rows, curvature = 1, 0.25

    def __init__(self, y: Floats) -> None:
        self.y = y

    def evaluate(self, design: Design, theta: Floats) -> Evaluation:
        margins = self.y * design.scores(theta)
        odds = np.exp(-np.abs(margins))

        def gradient() -> Floats:
            return -design.times(self.y * np.where(margins > 0, odds, 1.0) / (1 + odds))

        def hessian() -> Floats:
            weights = odds / (1 + odds) ** 2
            return total((x * weights[rows]) @ x.T for rows, x in design.blocks())

        return Evaluation(float((np.log1p(odds) - np.minimum(margins, 0)).sum()), gradient, hessian)

    def residuals(self, scores: Floats, points: Ints) -> Floats:
        return (np.tanh(scores / 2) - self.y[points]) / 2

    def separated_by(self, scores: Floats) -> bool:
        return bool((self.y * scores > 0).all())


class ManyClasses(Labels):
    """loss = −log p_y for p = softmax(s).

    ∂/∂sₖ = pₖ − [k = y] and ∂²/∂sₖ∂sⱼ = pₖ·([k = j] − pⱼ). Nothing is found as 1 − p, which would
    lose the small losses that decide a nearly separable fit.
    """

    curvature = 0.5

    def __init__(self, y: Ints, n_classes: int) -> None:
        self.y, self.rows = y, n_classes

    @cached_property
    def _own(self) -> Floats:
        return np.asarray(self.y == np.arange(self.rows)[:, None], dtype=float)

    def evaluate(self, design: Design, theta: Floats) -> Evaluation:
        value, shares = 0.0, np.empty((self.rows, design.n_points))
        for rows, x in design.blocks():
            scores, own = theta.reshape(self.rows, -1) @ x, self._own[:, rows]
            scores -= scores.max(axis=0)
            shortfall = (scores * own).sum(axis=0)
            np.exp(scores, out=scores)
            excess = (scores - own).sum(axis=0)
            value += float((np.log1p(excess) - shortfall).sum())
            np.divide(scores, 1 + excess, out=shares[:, rows])

        def gradient() -> Floats:
            return total(self._errors(shares[:, rows], rows) @ x.T for rows, x in design.blocks()).ravel()

        return Evaluation(value, gradient, lambda: self._hessian(design, shares))

    def _errors(self, shares: Floats, rows: slice) -> Floats:
        own = self._own[:, rows]
        wrong = shares - shares * own
        return np.asarray(wrong - own * wrong.sum(axis=0))

    def _hessian(self, design: Design, shares: Floats) -> Floats:
        size, classes = self.rows * design.size, np.arange(self.rows)
        spread = (
            (shares[:, None, rows] * x).reshape(size, -1) for rows, x in design.blocks(hessian_block(size))
        )
        blocks = -total(part @ part.T for part in spread).reshape(self.rows, design.size, self.rows, -1)
        # Adding one function to every score changes nothing, so each row of blocks sums to zero.
        blocks[classes, :, classes] = 0
        blocks[classes, :, classes] = -blocks.sum(axis=2)
        return blocks.reshape(size, size)

    def residuals(self, scores: Floats, points: Ints) -> Floats:
        return softmax(scores.T).T - self._own[:, points]

    def separated_by(self, scores: Floats) -> bool:
        own = scores[self.y, np.arange(len(self.y))]
        return bool(((scores >= own).sum(axis=0) == 1).all())
