"""Newton's method with a backtracking line search."""

import math
from collections.abc import Generator
from enum import Enum, auto

import numpy as np

from boundarylab.arrays import Floats
from boundarylab.solvers.jobs import checkpoint
from boundarylab.solvers.objective import Evaluation, Iterate, Objective

# The decrement gᵀH⁻¹g is twice the estimated gap to the optimum; this is relative to the objective.
TOLERANCE = 1e-12
NEGLIGIBLE = 1e-30
# Accepted only once the objective is too noisy to show a decrease.
NOISY_TOLERANCE = 1e-7
SUFFICIENT_DECREASE = 1e-4
# Near a finite optimum the decrement is squared at each step; on the way to infinity it shrinks by 1/e.
LINEAR_RATE = 0.02
DAMPINGS = (1e-15, 1e-11, 1e-8, 1e-6, 1e-4, 1e-3, 1e-2, 0.1, 0.3, 1.0, 3.0, 10.0, 100.0)
BLOCK = 256


class Stop(Enum):
    OPTIMUM = auto()
    DRIFT = auto()  # the objective has settled but θ has not: the infimum lies at infinity
    STALLED = auto()  # rounding error hides any further decrease


def newton(
    objective: Objective, theta: Floats, here: Evaluation | None = None, convex: bool = True
) -> Generator[Iterate, None, Stop]:
    """θ ← θ − t·H⁻¹g, where t is the first of 1, ½, ¼, ... that lowers the objective enough.

    `here` is the objective at θ, if the caller has it already. Where the objective is not
    `convex`, H's diagonal is raised until H is positive definite.
    """
    here = here or objective(theta)
    passes, previous = 0, math.inf
    yield Iterate(theta, here.value, passes)
    while True:
        gradient = here.gradient()
        step = _newton_step(here.hessian(), gradient, convex)
        decrement = float(gradient @ step)
        settled = decrement <= TOLERANCE * here.value + NEGLIGIBLE
        # Where every point is saturated there is no curvature, and the step is absurdly long.
        length = min(1.0, 1e3 * math.sqrt((1 + theta @ theta) / (step @ step + NEGLIGIBLE)))
        while True:
            there = objective(moved := theta - length * step)
            passes += 1
            wanted = -TOLERANCE * here.value if settled else SUFFICIENT_DECREASE * length * decrement
            if here.value - there.value >= wanted:
                break
            length /= 2
            if settled or not TOLERANCE * here.value / 100 < length * decrement < math.inf:
                return Stop.OPTIMUM if settled or decrement < NOISY_TOLERANCE * here.value else Stop.STALLED
        theta, here = moved, there
        yield Iterate(theta, here.value, passes)
        if settled:
            return Stop.DRIFT if decrement > LINEAR_RATE * previous else Stop.OPTIMUM
        previous = decrement


def _newton_step(hessian: Floats, gradient: Floats, convex: bool) -> Floats:
    """H⁻¹g, with just enough added to the diagonal to make it point downhill."""
    scale = (np.abs(hessian.diagonal()) + 1e-100) ** -0.5
    hessian *= scale * scale[:, None]
    diagonal = hessian.reshape(-1)[:: len(hessian) + 1]
    for damping in DAMPINGS:
        diagonal += damping
        try:
            step = scale * _solve(hessian, scale * gradient, convex)
        except np.linalg.LinAlgError:
            continue
        if gradient @ step >= 0:
            return step
    return np.asarray(scale**2 * gradient)


def _solve(matrix: Floats, right: Floats, definite: bool) -> Floats:
    """Solve by blocks, so that a large system can be stopped. Unless known `definite`, check that it is."""
    corner = matrix[:BLOCK, :BLOCK]
    if not definite:
        np.linalg.cholesky(corner)
    if len(right) <= BLOCK:
        return np.asarray(np.linalg.solve(matrix, right))
    checkpoint()
    edge, rest = matrix[:BLOCK, BLOCK:], matrix[BLOCK:, BLOCK:]
    solved = np.linalg.solve(corner, np.column_stack([edge, right[:BLOCK]]))
    checkpoint()
    tail = _solve(rest - edge.T @ solved[:, :-1], right[BLOCK:] - edge.T @ solved[:, -1], definite)
    return np.concatenate([solved[:, -1] - solved[:, :-1] @ tail, tail])
