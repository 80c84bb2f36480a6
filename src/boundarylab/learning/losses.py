"""A linear model's objective: its loss summed over the points, plus the penalty."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import numpy as np
from numpy.typing import NDArray

from boundarylab.base.arrays import Floats, Ints
from boundarylab.numerics.definite import stiffen_common_shift
from boundarylab.numerics.design import BLOCK_POINTS, Design, blocks

# Multiplications in one block of a Hessian: a few hundredths of a second.
BLOCK_WORK = 600_000_000

Outputs = TypeVar("Outputs")


@dataclass(frozen=True)
class Loss(Generic[Outputs]):
    """A sum over points and its derivatives, for X (n, p). Point i counts cᵢ > 0 times.

    A binary loss has θ (p,) and y = ±1. A joint one has Θ (K, p) and y in 0 ... K−1.
    `outputs` takes (θ, X, y) to what θ makes of each point, such as its margin. Each sum takes those
    outputs, X, y and c.
    """

    outputs: Callable[[Floats, Floats, Any], Outputs]
    value: Callable[[Outputs, Floats, Any, Floats], float]
    gradient: Callable[[Outputs, Floats, Any, Floats], Floats]
    hessian: Callable[[Outputs, Floats, Any, Floats], Floats]
    curvature: float  # a bound on a point's second derivative with respect to its scores
    convex: bool = True
    relative: bool = False  # whether only the differences between the scores matter


class PenalisedLoss:
    """f(θ) = loss(θ, X, y, c) + ½·Σⱼ penaltyⱼ·θⱼ² + Σⱼ l1ⱼ·|θⱼ|, for the flat θ that a solver holds.

    `penalty` (p,) is λ for a weight and 0 for the bias, and `l1` likewise λ₁. A joint loss has `n_scores`
    rows of θ. |θⱼ| has no slope at 0, so the derivatives leave the L1 term to the proximal solvers.
    """

    def __init__(
        self,
        loss: Loss[Any],
        design: Design,
        y: NDArray[Any],
        c: Floats,
        penalty: Floats,
        n_scores: int = 1,
        l1: float = 0.0,
    ) -> None:
        self.loss, self.design, self.y, self.c, self.n_scores = loss, design, y, c, n_scores
        self.penalty = np.tile(penalty, n_scores)
        self.l1 = np.tile([l1] * (design.size - 1) + [0.0], n_scores)
        self._shape = (design.size,) if n_scores == 1 else (n_scores, design.size)
        # A solver asks for all three sums at one θ, so the latest θ's outputs are kept, block by block.
        self._latest: tuple[bytes, int] | None = None
        self._outputs: dict[int, Any] = {}

    def value(self, theta: Floats) -> float:
        penalties = (self.penalty * theta) @ theta / 2 + self.l1 @ np.abs(theta)
        return float(self._summed(self.loss.value, theta) + penalties)

    def gradient(self, theta: Floats) -> Floats:
        return np.asarray(self._summed(self.loss.gradient, theta).ravel() + self.penalty * theta)

    def hessian(self, theta: Floats) -> Floats:
        points = min(BLOCK_POINTS, 1 + BLOCK_WORK // len(theta) ** 2)
        hessian: Floats = self._summed(self.loss.hessian, theta, points) + np.diag(self.penalty)
        if self.loss.relative:
            stiffen_common_shift(hessian, self.n_scores, self.l1[: self.design.size] == 0)
        return hessian

    def batch_gradient(self, theta: Floats, batch: Ints) -> Floats:
        """The batch's summed gradient, plus its share of the penalty's."""
        gradient = len(batch) / self.design.n_points * self.penalty * theta
        for part in blocks(len(batch), len(theta)):
            rows = batch[part]
            x, y, c = self.design.take(rows), self.y[rows], self.c[rows]
            outputs = self.loss.outputs(theta.reshape(self._shape), x, y)
            gradient += self.loss.gradient(outputs, x, y, c).ravel()
        return gradient

    def separates(self, theta: Floats) -> bool:
        """Whether θ puts every point strictly on its own side."""
        scores = self.design.scores(theta.reshape(self._shape))
        if self.n_scores == 1:
            return bool((self.y * scores > 0).all())
        own = np.take_along_axis(scores, self.y[:, None], axis=1)
        return bool(((scores >= own).sum(axis=1) == 1).all())

    def _summed(self, term: Callable[..., Any], theta: Floats, points: int = BLOCK_POINTS) -> Any:
        if (asked := (theta.tobytes(), points)) != self._latest:
            self._latest, self._outputs = asked, {}
        total = 0.0
        for block, (rows, x) in enumerate(self.design.blocks(points)):
            y = self.y[rows]
            if block not in self._outputs:
                self._outputs[block] = self.loss.outputs(theta.reshape(self._shape), x, y)
            total += term(self._outputs[block], x, y, self.c[rows])
        return total
