"""Sigmoids divided by their sum and fitted together: P(k | x) = σ(sₖ) / Σⱼ σ(sⱼ), with sₖ = θₖ·x.

This is softmax of the logits log σ(sₖ), whose slopes are Q = σ(−S). With X (n, p), Θ (K, p), and P and
Y (n, K) and c (n,) as in `softmax.py`, and the errors E = P − Y:

    f(Θ)         = −Σᵢ cᵢ·log P[i, yᵢ]                                       + ½·λ·Σₖ ‖wₖ‖²
    ∇f           = (E ⊙ Q)ᵀ·diag(c)·X                                        + λ·(W, 0)
    ∂²f/∂θₖ²     = Σᵢ cᵢ·(Pᵢₖ·(1 − Pᵢₖ)·Qᵢₖ − Eᵢₖ·(1 − Qᵢₖ))·Qᵢₖ·xᵢ·xᵢᵀ      + λ·diag(1, ..., 1, 0)
    ∂²f/∂θₖ∂θⱼ   = −Σᵢ cᵢ·Pᵢₖ·Qᵢₖ·Pᵢⱼ·Qᵢⱼ·xᵢ·xᵢᵀ
"""

from collections.abc import Generator
from dataclasses import replace
from typing import Any

from boundarylab.base.arrays import Floats, Ints
from boundarylab.learning.classifier import Link, log_sigmoid, sigmoid
from boundarylab.learning.losses import Loss
from boundarylab.learning.model import Model, Problem, Step, penalised
from boundarylab.learning.newton_fit import (
    OUT_OF_STEPS,
    SEPARATED_LOSS,
    Fitted,
    Likelihood,
    newton_run,
    optimum,
)
from boundarylab.learning.scorers import LinearScorer, in_chunks
from boundarylab.learning.settings import CLASS_WEIGHT, FEATURE_SETTINGS, MAX_ITER, Settings, l2_setting
from boundarylab.learning.weighting import loss_weights
from boundarylab.models.linear.softmax import CROSS_ENTROPY
from boundarylab.numerics.probabilities import Probabilities, class_blocks, class_scores, one_minus
from boundarylab.solvers.driver import Ending, Outcome, Run
from boundarylab.solvers.objective import Iterate

SETTLED = Ending(
    Outcome.CONVERGED, "No more progress: this loss is not convex, so the minimum may be only a local one."
)
DRIFTING = Ending(
    Outcome.CONVERGED,
    "No more progress: the offsets are drifting towards minus infinity, where this model turns into softmax.",
)
ESCAPED = Ending(
    Outcome.CONVERGED,
    "No more progress at a poor local minimum, so the last step jumped towards offsets of minus infinity, "
    "where this model turns into softmax.",
)
# This far below zero σ(s) equals eˢ to twelve digits.
SOFTMAX_DEPTH = 28


class Sigmoids(Probabilities):
    """P, with the scores S = X·Θᵀ that it comes from, and Q = σ(−S)."""

    def __init__(self, theta: Floats, x: Floats, y: Ints) -> None:
        self.scores = class_scores(x, theta)
        self.q = sigmoid(-self.scores)
        super().__init__(log_sigmoid(self.scores), y)


def value(given: Sigmoids, x: Floats, y: Ints, c: Floats) -> float:
    return float(c @ given.cross_entropy())


def gradient(given: Sigmoids, x: Floats, y: Ints, c: Floats) -> Floats:
    return ((given.minus_one_hot() * given.q).T * c) @ x


def hessian(given: Sigmoids, x: Floats, y: Ints, c: Floats) -> Floats:
    p, q = given.p, given.q
    same = (p * one_minus(p) * q - given.minus_one_hot() * sigmoid(given.scores)) * q
    matrix, size = class_blocks(x, c, p * q), x.shape[1]
    for k, curvatures in enumerate(same.T):
        block = slice(k * size, (k + 1) * size)
        matrix[block, block] = (x.T * (c * curvatures)) @ x
    return matrix


NORMALIZED_LOSS = Loss(Sigmoids, value, gradient, hessian, curvature=0.75, convex=False)


def _lowered(scorer: LinearScorer, amount: float) -> LinearScorer:
    lowered: dict[str, Any] = {"bias": scorer.bias - amount}
    if (centred := scorer.about_centre().linear()) and centred is not scorer:
        lowered["centred"] = _lowered(centred, amount)
    return replace(scorer, **lowered)


def _start(problem: Problem, settings: Settings) -> Run[Step]:
    """Always cold: a warm start could settle in another minimum than the picture at rest."""
    features, l2 = problem.features(settings), settings["l2"]
    fit = Likelihood(
        NORMALIZED_LOSS, features, problem.X, problem.y, loss_weights(problem, settings), problem.n_classes
    )
    run = newton_run(fit, l2)

    def highest_score(fitted: Fitted) -> float:
        return float(in_chunks(fitted.scorer.at, problem.X).max())

    def iterates() -> Generator[Iterate | Fitted, None, Ending]:
        for state in run.iterates:
            yield state
        reached = run.describe(state)
        # Softmax is this model's limit, so a minimum above softmax's is certainly not the best.
        limit, ending = optimum(replace(fit, loss=CROSS_ENTROPY), l2)
        trapped = reached.objective > limit.objective * (1 + 1e-6) + SEPARATED_LOSS * fit.lightest
        if trapped:
            scorer = _lowered(limit.scorer, highest_score(limit) + SOFTMAX_DEPTH)
            yield limit._replace(scorer=scorer, passes=reached.passes + limit.passes)
        if ending.outcome is Outcome.NO_FINITE_OPTIMUM:
            return ending
        if trapped:
            return ESCAPED
        return DRIFTING if highest_score(reached) < -SOFTMAX_DEPTH / 4 else SETTLED

    def describe(state: Iterate | Fitted) -> Step:
        return run.describe(state).joint_step(Link.SIGMOID)

    return Run(iterates(), describe, lambda state: OUT_OF_STEPS, run.budget)


NORMALIZED_SIGMOID = Model(
    "normalized-sigmoid",
    "Normalised sigmoids",
    "Divides each class's sigmoid by their sum and fits them together. It is not softmax, and not convex.",
    (l2_setting(1.0), CLASS_WEIGHT, *FEATURE_SETTINGS, MAX_ITER),
    _start,
    traits={"linear", "weights", "probabilities"},
    formula=lambda settings, n_classes: penalised(
        r"-\sum_i \log \frac{\sigma(\classscore{y_i})}{\sum_k \sigma(\classscore{k})}", settings, joint=True
    ),
    sweeps=("degree", "l2"),
    idea="Many classes",
    purpose="A look-alike of softmax, to compare with it.",
)
