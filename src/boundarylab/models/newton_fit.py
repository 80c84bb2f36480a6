"""Maximising a likelihood by Newton's method, and telling an optimum from weights that grow for ever."""

import itertools
import math
from collections.abc import Callable, Generator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from boundarylab.arrays import Floats
from boundarylab.models.basis import whitened_basis
from boundarylab.models.classifier import Classifier, Link, Rule
from boundarylab.models.features import FeatureMap
from boundarylab.models.losses import Labels, Likelihood
from boundarylab.models.model import Evidence, Step
from boundarylab.models.scorers import LinearScorer
from boundarylab.solvers.driver import Ending, Outcome, Run, drive
from boundarylab.solvers.jobs import Cancelled
from boundarylab.solvers.newton import Stop, newton
from boundarylab.solvers.objective import Evaluation, Iterate

NEWTON_BUDGET = 500
# With a summed loss below log 2 every point is on its own side; a few more steps show the weights growing.
SEPARATED_LOSS = 0.01
# No objective is below 0, so one this small is optimal, however slowly it still falls.
VANISHED_LOSS = 1e-9
PATIENCE = 150

CONVERGED = Ending(Outcome.CONVERGED, "Converged: no other weights give a lower loss.")
SEPARABLE = Ending(
    Outcome.NO_FINITE_OPTIMUM,
    "The classes are separable and λ = 0, so the weights grow without end; any λ above 0 gives an optimum.",
)
PARTLY_SEPARABLE = Ending(
    Outcome.NO_FINITE_OPTIMUM,
    "Some of the points are perfectly separable from the other classes and λ = 0, so the weights grow "
    "without end; any λ above 0 gives an optimum.",
)
OUT_OF_STEPS = Ending(Outcome.ITERATION_LIMIT, "The step limit came before the optimum; allow more steps.")
OUT_OF_DIGITS = Ending(
    Outcome.ITERATION_LIMIT,
    "Rounding error stopped the fit short of the optimum; standardize, or try a lower degree or a larger λ.",
)


@dataclass(frozen=True, eq=False)
class Fit:
    """A likelihood to maximise. `warm` and `start` are (w, b) as (rows, d + 1).

    `parts` is the number of such fits that run side by side.
    """

    labels: Labels
    features: FeatureMap
    xy: Floats
    warm: Floats | None = None
    start: Floats | None = None
    parts: int = 1

    def scorer(self, theta: Floats) -> LinearScorer:
        rows = theta.reshape(self.labels.rows, -1)
        return LinearScorer(self.features, rows[:, :-1], rows[:, -1])


class Fitted(NamedTuple):
    scorer: LinearScorer
    objective: float
    passes: float
    evidence: Evidence

    def joint_step(self, link: Link) -> Step:
        classifier = Classifier(self.scorer, Rule.ARGMAX, len(self.scorer.bias), link)
        return Step(classifier, self.objective, self.passes, (self.evidence,))


def optimum(fit: Fit, l2: float) -> tuple[Fitted, Ending]:
    """The best that Newton's method finds, and whether that is a finite optimum."""
    trace = drive(newton_run(replace(fit, warm=None, start=None), l2), history=False)
    if trace.stopped:
        raise Cancelled
    return trace.steps[-1], trace.ending


def newton_run(fit: Fit, l2: float) -> Run[Fitted]:
    basis = whitened_basis(fit.features, fit.xy, l2, fit.parts)
    likelihood = Likelihood(fit.labels, basis.design, basis.penalty)
    rows, size = fit.labels.rows, basis.design.size
    objective = _summing_to_zero(likelihood) if fit.labels.relative else likelihood
    first, here = np.zeros(rows * size), None
    if fit.start is not None:
        first = basis.coordinates(fit.start).ravel()
    # With no penalty the earlier weights may be on their way to infinity, which is no place to start.
    elif fit.warm is not None and l2 > 0:
        warm = basis.coordinates(fit.warm).ravel()
        there = objective(warm)
        if there.value < len(fit.xy) * math.log(max(rows, 2)):
            first, here = warm, there

    def iterates() -> Generator[Iterate, None, Ending]:
        steps = newton(objective, first, here, fit.labels.convex)
        try:
            for count in itertools.count():
                yield (state := next(steps))
                assert state.value is not None
                if l2 == 0 and state.value < SEPARATED_LOSS:
                    return SEPARABLE
                if count >= PATIENCE and state.value < VANISHED_LOSS:
                    break
        except StopIteration as end:
            if end.value is Stop.STALLED:
                return at_limit(state, CONVERGED if (state.value or 0) < VANISHED_LOSS else OUT_OF_DIGITS)
            if l2 == 0 and end.value is Stop.DRIFT:
                return PARTLY_SEPARABLE
        return CONVERGED

    def describe(state: Iterate) -> Fitted:
        assert state.value is not None
        if fit.start is not None and state.theta is first:
            return Fitted(fit.scorer(fit.start), state.value, 0, Evidence())
        theta = state.theta.reshape(rows, size)
        scorer = basis.scorer(theta - theta.mean(axis=0) if fit.labels.relative else theta)
        return Fitted(scorer, state.value, state.passes, Evidence())

    def at_limit(state: Iterate, otherwise: Ending = OUT_OF_STEPS) -> Ending:
        return SEPARABLE if l2 == 0 and likelihood.separates(state.theta) else otherwise

    return Run(iterates(), describe, at_limit, NEWTON_BUDGET)


def _summing_to_zero(likelihood: Likelihood) -> Callable[[Floats], Evaluation]:
    """Softmax is flat along "add one function to every score". Curvature there keeps Newton off it."""
    rows, size = likelihood.labels.rows, likelihood.design.size
    same = np.arange(size)

    def objective(theta: Floats) -> Evaluation:
        here = likelihood(theta)

        def hessian() -> Floats:
            matrix = here.hessian()
            matrix.reshape(rows, size, rows, size)[:, same, :, same] += (
                matrix.diagonal().reshape(rows, size).sum(axis=0)[:, None, None] / rows**2
            )
            return matrix

        return Evaluation(here.value, here.gradient, hessian)

    return objective
