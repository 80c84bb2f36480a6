"""Maximising a likelihood by Newton's method, and telling an optimum from weights that grow for ever."""

import itertools
from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from boundarylab.base.arrays import Floats
from boundarylab.base.jobs import Cancelled
from boundarylab.learning.basis import Basis, centred_features
from boundarylab.learning.classifier import Classifier, Link, Rule
from boundarylab.learning.features import FeatureMap
from boundarylab.learning.losses import Loss, PenalisedLoss
from boundarylab.learning.model import Evidence, Step
from boundarylab.learning.scorers import LinearScorer, in_chunks
from boundarylab.numerics.design import Design
from boundarylab.solvers.driver import Ending, Outcome, Run, drive
from boundarylab.solvers.newton import Stop, newton
from boundarylab.solvers.objective import Iterate
from boundarylab.solvers.saddles import newton_past_saddles

NEWTON_BUDGET = 500
# With a summed loss below log 2 every point is on its own side; a few more steps show the weights growing.
SEPARATED_LOSS = 0.01
# No objective is below 0, so one this small is optimal, however slowly it still falls.
VANISHED_LOSS = 1e-9
FEW_STEPS, PATIENCE = 12, 150
# By how many digits a point's features may exceed the usual size: before it is far, and before it is lost.
FAR_DIGITS, LOST_DIGITS = 6, 16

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
    "Rounding error stopped the fit short of the optimum; try a lower degree, or move far points nearer.",
)


@dataclass(frozen=True, eq=False)
class Likelihood:
    """A loss on the points `xy` with labels `y`, each of which counts `c` times.

    `warm` and `start` are rows (w, b), one for each score. `parts` is the number of such fits that run side
    by side.
    """

    loss: Loss[Any]
    features: FeatureMap
    xy: Floats
    y: NDArray[Any]
    c: Floats
    n_scores: int = 1
    warm: Floats | None = None
    start: Floats | None = None
    parts: int = 1

    def objective(self, design: Design, penalty: Floats, l1: float = 0.0) -> PenalisedLoss:
        return PenalisedLoss(self.loss, design, self.y, self.c, penalty, self.n_scores, l1)

    def penalised(self, design: Design, l2: float, l1: float) -> PenalisedLoss:
        """The objective on a design whose last column is the bias's."""
        return self.objective(design, np.array([l2] * (design.size - 1) + [0.0]), l1)

    @cached_property
    def lightest(self) -> float:
        """The unit in which a loss is small."""
        return float(self.c.min())

    def scorer(self, theta: Floats) -> LinearScorer:
        rows = theta.reshape(self.n_scores, -1)
        return LinearScorer(self.features, rows[:, :-1], rows[:, -1])


class Fitted(NamedTuple):
    scorer: LinearScorer
    objective: float
    passes: float
    evidence: Evidence

    def joint_step(self, link: Link) -> Step:
        classifier = Classifier(self.scorer, Rule.ARGMAX, len(self.scorer.bias), link)
        return Step(classifier, self.objective, self.passes, (self.evidence,))


def optimum(fit: Likelihood, l2: float) -> tuple[Fitted, Ending]:
    """The best that Newton's method finds, and whether that is a finite optimum."""
    return last_of(newton_run(replace(fit, warm=None, start=None), l2))


def last_of(run: Run[Fitted]) -> tuple[Fitted, Ending]:
    trace = drive(run, history=False)
    if trace.stopped:
        raise Cancelled
    return trace.steps[-1], trace.ending


def newton_run(fit: Likelihood, l2: float) -> Run[Fitted]:
    basis = Basis(fit.features, fit.xy, l2, fit.parts)
    f = fit.objective(basis.design, basis.penalty)
    first = np.zeros(len(f.penalty))
    if fit.start is not None:
        first = basis.coordinates(fit.start)
    # With no penalty the earlier weights may be on their way to infinity, which is no place to start.
    elif fit.warm is not None and l2 > 0:
        first = min(first, basis.coordinates(fit.warm), key=f.value)

    def iterates() -> Generator[Iterate | Fitted, None, Ending]:
        steps = newton(f, first) if fit.loss.convex else newton_past_saddles(f, first)
        try:
            for count in itertools.count():
                yield (state := next(steps))
                value = (state.value or 0.0) / fit.lightest
                if l2 == 0 and value < SEPARATED_LOSS:
                    return SEPARABLE
                if count >= PATIENCE and value < VANISHED_LOSS:
                    return CONVERGED
                if count == PATIENCE and fit.loss.convex and (rescued := rescue(state)):
                    yield rescued[0]
                    return rescued[1]
        except StopIteration as end:
            stop = end.value
        if value < VANISHED_LOSS or not fit.loss.convex:
            return CONVERGED
        # Far points take many steps to shake off, so a short run has none.
        if count > FEW_STEPS and (rescued := rescue(state)):
            yield rescued[0]
            return rescued[1]
        if stop is Stop.STALLED or (count > FEW_STEPS and _remoteness(fit).max() > LOST_DIGITS):
            return at_limit(state, OUT_OF_DIGITS)
        return PARTLY_SEPARABLE if l2 == 0 and stop is Stop.DRIFT else CONVERGED

    def rescue(state: Iterate) -> tuple[Fitted, Ending] | None:
        return _without_outliers(fit, l2, describe(state))

    def describe(state: Iterate | Fitted) -> Fitted:
        if isinstance(state, Fitted):
            return state
        assert state.value is not None
        if fit.start is not None and state.theta is first:
            return Fitted(fit.scorer(fit.start), state.value, 0, Evidence())
        theta = state.theta.reshape(fit.n_scores, -1)
        scorer = basis.scorer(theta - theta.mean(axis=0) if fit.loss.relative else theta)
        return Fitted(scorer, state.value, state.passes, Evidence())

    def at_limit(state: Iterate, otherwise: Ending = OUT_OF_STEPS) -> Ending:
        return SEPARABLE if l2 == 0 and f.separates(state.theta) else otherwise

    return Run(iterates(), describe, at_limit, NEWTON_BUDGET)


def _remoteness(fit: Likelihood) -> Floats:
    """For each point, by how many digits its largest feature exceeds the usual size."""
    distances = np.abs(centred_features(fit.features, fit.xy).scale(fit.xy)).max(axis=1)
    return np.asarray(fit.features.degree * np.log10(distances + 1e-300))


def _without_outliers(fit: Likelihood, l2: float, reached: Fitted) -> tuple[Fitted, Ending] | None:
    """The optimum of the ordinary points, if it is better than `reached` for all the points.

    A far point's powers can outweigh the others' by more digits than a float has, which pins the
    weights. If the others' optimum puts it safely on its own side, that is everyone's optimum.
    """
    far = _remoteness(fit) > FAR_DIGITS
    if not far.any() or far.all():
        return None
    best, ending = optimum(replace(fit, xy=fit.xy[~far], y=fit.y[~far], c=fit.c[~far]), l2)
    # With the far points' scores as their features, and the identity as weights, this is their loss.
    identity = np.eye(fit.n_scores) if fit.n_scores > 1 else np.ones(1)
    scores, y = in_chunks(best.scorer.at, fit.xy[far]), fit.y[far]
    far_loss = fit.loss.value(fit.loss.outputs(identity, scores, y), scores, y, fit.c[far])
    if far_loss > VANISHED_LOSS * best.objective or best.objective > reached.objective * (1 + VANISHED_LOSS):
        return None
    return best._replace(passes=reached.passes + best.passes), ending
