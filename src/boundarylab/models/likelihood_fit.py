"""The three solvers that logistic and softmax regression share, and what their endings mean."""

import math
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

import numpy as np

from boundarylab.arrays import Floats, read_only
from boundarylab.models.basis import whitened_basis
from boundarylab.models.design import Design
from boundarylab.models.features import FeatureMap
from boundarylab.models.losses import Labels, Likelihood
from boundarylab.models.model import Evidence
from boundarylab.models.scorers import LinearScorer
from boundarylab.models.settings import SEED, Setting, Settings
from boundarylab.solvers.descent import gradient_descent, stochastic_descent
from boundarylab.solvers.driver import Ending, Outcome, Run, drive
from boundarylab.solvers.jobs import checkpoint
from boundarylab.solvers.newton import Stop, newton
from boundarylab.solvers.objective import Evaluation, Iterate

NEWTON_BUDGET = 500
DESCENT_BUDGET = 10_000
# How near the optimum's objective a descent must come, relative to it.
DESCENT_TOLERANCE = 1e-9
STOCHASTIC_TOLERANCE = 1e-4
# With a summed loss below log 2 every point is on its own side; a few more steps show the weights growing.
SEPARATED_LOSS = 0.01
OVERSHOOTS_SHOWN = 8
OVERFLOW = 1e100

SOLVER_SETTINGS = (
    Setting(
        "solver",
        "Solver",
        "Newton's method uses curvature and needs few steps. Gradient descent follows the slope, and "
        "stochastic descent the slope of a few points at a time.",
        "choice",
        "newton",
        choices=(("newton", "Newton"), ("gd", "gradient descent"), ("sgd", "stochastic descent")),
    ),
    Setting(
        "learning_rate",
        "Learning rate",
        "The size of a step. The automatic rate is safe; one that is too large overshoots and diverges.",
        "float",
        None,
        limits=(1e-30, 1e12),
        slider=(1e-5, 10),
        log=True,
        automatic="auto",
        applies=lambda settings, n_classes: settings["solver"] != "newton",
    ),
    Setting(
        "batch_size",
        "Batch size",
        "How many points each stochastic step looks at. Larger batches give a steadier path.",
        "int",
        1,
        limits=(1, 1_000_000),
        slider=(1, 256),
        log=True,
        applies=lambda settings, n_classes: settings["solver"] == "sgd",
    ),
)
STOCHASTIC_SEED = replace(SEED, applies=lambda settings, n_classes: settings["solver"] == "sgd")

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
DIVERGED = Ending(
    Outcome.DIVERGED, "The steps overshoot and the loss has diverged; try a smaller learning rate."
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


class Fitted(NamedTuple):
    scorer: LinearScorer
    objective: float
    passes: float
    evidence: Evidence


def likelihood_run(fit: Fit, settings: Settings) -> Run[Fitted]:
    return _newton_run(fit, settings["l2"]) if settings["solver"] == "newton" else _descent_run(fit, settings)


def _plain_scorer(fit: Fit, theta: Floats) -> LinearScorer:
    rows = theta.reshape(fit.labels.rows, -1)
    return LinearScorer(fit.features, rows[:, :-1], rows[:, -1])


def _newton_run(fit: Fit, l2: float) -> Run[Fitted]:
    basis = whitened_basis(fit.features, fit.xy, l2, fit.parts)
    likelihood = Likelihood(fit.labels, basis.design, basis.penalty)
    rows, size = fit.labels.rows, basis.design.size
    objective = likelihood if rows == 1 else _summing_to_zero(likelihood)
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
        steps = newton(objective, first, here)
        while True:
            try:
                state = next(steps)
            except StopIteration as end:
                if end.value is Stop.STALLED:
                    return at_limit(state, OUT_OF_DIGITS)
                return PARTLY_SEPARABLE if l2 == 0 and end.value is Stop.DRIFT else CONVERGED
            yield state
            if l2 == 0 and state.value is not None and state.value < SEPARATED_LOSS:
                return SEPARABLE

    def describe(state: Iterate) -> Fitted:
        assert state.value is not None
        theta = state.theta.reshape(rows, size)
        if fit.start is not None and state.theta is first:
            return Fitted(_plain_scorer(fit, fit.start), state.value, 0, Evidence())
        centred = theta if rows == 1 else theta - theta.mean(axis=0)
        return Fitted(basis.scorer(centred), state.value, state.passes, Evidence())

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
            matrix.reshape(rows, size, rows, size)[:, same, :, same] += matrix.trace() / len(matrix) / rows
            return matrix

        return Evaluation(here.value, here.gradient, hessian)

    return objective


def safe_rate(design: Design, curvature: float, l2: float, batch_size: int) -> float:
    """1 / L, where L bounds the curvature of the objective of any batch."""
    spread = float(np.linalg.eigvalsh(design.gram())[-1])
    if batch_size < design.n_points:
        lengths = np.concatenate([(x * x).sum(axis=0) for _, x in design.blocks()])
        spread = min(spread, float(np.sort(lengths)[-batch_size:].sum()))
    return 1 / (curvature * spread + l2 * batch_size / design.n_points)


def _descent_run(fit: Fit, settings: Settings) -> Run[Fitted]:
    """Always cold: where a descent has got to depends on its start, and a drag should show the same."""
    l2, n, chosen_rate = settings["l2"], len(fit.xy), settings["learning_rate"]
    design = Design.of(fit.features, fit.xy, fit.parts)
    likelihood = Likelihood(fit.labels, design, np.diag([l2] * (design.size - 1) + [0.0]))
    first = np.zeros(fit.labels.rows * design.size) if fit.start is None else fit.start.ravel()
    batch_size = min(settings["batch_size"], n) if settings["solver"] == "sgd" else n
    stochastic = batch_size < n
    rate = chosen_rate or safe_rate(design, fit.labels.curvature, l2, batch_size)
    budget = max(DESCENT_BUDGET // max(fit.parts, min(fit.labels.rows, 2)), 1000)
    budget = max(budget, 3 * n // batch_size)
    starting_value = likelihood(first).value
    # Past this rate the penalty's own step multiplies the weights by less than −1: there is no way back.
    explodes = rate * l2 * batch_size / n > 2

    def rate_in_pass(passes: int) -> float:
        """The automatic rate falls to a twentieth over the default budget, so that the jitter dies down."""
        return float(chosen_rate or rate / (1 + 19 * (passes * n / batch_size / budget) ** 2))

    def value_of(state: Iterate) -> float:
        return likelihood(state.theta).value if state.value is None else state.value

    @cache
    def optimum() -> tuple[float, Ending]:
        """A slow descent looks like a finished one, so Newton's method says where the bottom is."""
        trace = drive(_newton_run(replace(fit, warm=None, start=None), l2), history=False)
        checkpoint()
        return trace.steps[-1].objective, trace.ending

    def iterates() -> Generator[Iterate, None, Ending]:
        steps: Iterator[Iterate] = (
            stochastic_descent(
                likelihood.batch_gradient, first, n, batch_size, rate_in_pass, settings["seed"]
            )
            if stochastic
            else gradient_descent(likelihood, first, rate)
        )
        tolerance, previous = STOCHASTIC_TOLERANCE if stochastic else DESCENT_TOLERANCE, math.inf
        for count, state in enumerate(steps):
            if not (state.theta @ state.theta < OVERFLOW and (state.value or 0) < math.inf):
                break
            yield state
            if explodes and count >= OVERSHOOTS_SHOWN and value_of(state) > 100 * starting_value:
                break
            if state.passes % 1 == 0:
                value = value_of(state)
                if l2 == 0 and value < SEPARATED_LOSS:
                    return SEPARABLE
                if abs(previous - value) <= tolerance * value:
                    lowest, ending = optimum()
                    if value <= lowest * (1 + tolerance):
                        return ending
                previous = value
        return DIVERGED

    def describe(state: Iterate) -> Fitted:
        batch = None if state.batch is None else read_only(state.batch.copy())
        evidence = Evidence(batch=batch, learning_rate=state.rate)
        return Fitted(_plain_scorer(fit, state.theta), value_of(state), state.passes, evidence)

    def at_limit(state: Iterate) -> Ending:
        if chosen_rate and value_of(state) > starting_value * (1 + DESCENT_TOLERANCE):
            return DIVERGED
        if l2 == 0 and likelihood.separates(state.theta):
            return SEPARABLE
        advice = "allow more steps" if settings["standardize"] else "standardize the coordinates"
        if stochastic:
            cause = "Stochastic descent was still wandering at the step limit"
            return Ending(Outcome.ITERATION_LIMIT, f"{cause}; {advice}, or use a larger batch.")
        cause = "Gradient descent had not reached the optimum at the step limit"
        return Ending(Outcome.ITERATION_LIMIT, f"{cause}; {advice}, or use Newton's method.")

    return Run(iterates(), describe, at_limit, budget)
