"""Softmax regression: P(k | x) = exp(θₖ·x) / Σⱼ exp(θⱼ·x).

X (n, p) has a row xᵢ = (φ(point i), 1), and Θ (K, p) a row θₖ = (wₖ, bₖ). P (n, K) holds the
probabilities, and Y (n, K) is 1 at each point's class yᵢ and 0 elsewhere. Point i counts cᵢ times.

    f(Θ)          = −Σᵢ cᵢ·log P[i, yᵢ]                  + ½·λ·Σₖ ‖wₖ‖²
    ∇f            = (P − Y)ᵀ·diag(c)·X                   + λ·(W, 0)
    ∂²f/∂θₖ∂θⱼ    = Σᵢ cᵢ·Pᵢₖ·([k = j] − Pᵢⱼ)·xᵢ·xᵢᵀ     + [k = j]·λ·diag(1, ..., 1, 0)

The sums are below. `PenalisedLoss` adds the terms in λ, which every linear model shares, and λ₁·Σₖ ‖wₖ‖₁.
"""

import numpy as np

from boundarylab.base.arrays import Floats, Ints
from boundarylab.learning.classifier import Link, log_sigmoid
from boundarylab.learning.likelihood_fit import SOLVER_SETTINGS, STOCHASTIC_SEED, likelihood_run
from boundarylab.learning.losses import Loss
from boundarylab.learning.model import MarginLoss, Model, Problem, Step, penalised
from boundarylab.learning.newton_fit import Likelihood
from boundarylab.learning.settings import CLASS_WEIGHT, FEATURE_SETTINGS, L1, MAX_ITER, Settings, l2_setting
from boundarylab.learning.weighting import loss_weights
from boundarylab.models.linear.logistic import logistic_recipe
from boundarylab.numerics.probabilities import Probabilities, class_blocks, class_scores
from boundarylab.solvers.driver import Run


def probabilities(theta: Floats, x: Floats, y: Ints) -> Probabilities:
    return Probabilities(class_scores(x, theta), y)


def value(given: Probabilities, x: Floats, y: Ints, c: Floats) -> float:
    return float(c @ given.cross_entropy())


def gradient(given: Probabilities, x: Floats, y: Ints, c: Floats) -> Floats:
    return (given.minus_one_hot().T * c) @ x


def hessian(given: Probabilities, x: Floats, y: Ints, c: Floats) -> Floats:
    return class_blocks(x, c, given.p)


CROSS_ENTROPY = Loss(probabilities, value, gradient, hessian, curvature=0.5, relative=True)


def _start(problem: Problem, settings: Settings) -> Run[Step]:
    warm = None
    if problem.warm is not None and (scorer := problem.warm.classifier.scorer.linear()):
        warm = np.column_stack([scorer.weights, scorer.bias])
    features = problem.features(settings)
    # Two scores that sum to zero, and whose difference is the chosen line.
    chosen = problem.start is not None and problem.n_classes == 2 and features.degree == 1
    start = np.outer([-0.5, 0.5], np.array(problem.start)) if chosen else None

    c = loss_weights(problem, settings)
    fit = Likelihood(CROSS_ENTROPY, features, problem.X, problem.y, c, problem.n_classes, warm, start)
    return likelihood_run(fit, settings).map(lambda fitted: fitted.joint_step(Link.SOFTMAX))


SOFTMAX = Model(
    "softmax",
    "Softmax",
    "Fits a score for every class at once, so the probabilities sum to 1 and no region is ambiguous.",
    (l2_setting(1.0), L1, CLASS_WEIGHT, *FEATURE_SETTINGS, *SOLVER_SETTINGS, MAX_ITER, STOCHASTIC_SEED),
    _start,
    traits={"linear", "weights", "probabilities", "log-odds", "chosen-start"},
    formula=lambda settings, n_classes: penalised(
        r"-\sum_i \log \frac{e^{\classscore{y_i}}}{\sum_k e^{\classscore{k}}}", settings, joint=True
    ),
    # Two softmax scores are ±½ of one logistic score, which halves the L2 penalty and leaves the L1.
    margin_loss=lambda settings: MarginLoss(
        lambda margins: -log_sigmoid(margins), settings["l2"] / 2, settings["l1"]
    ),
    sweeps=("degree", "l2", "l1"),
    recipe=lambda problem, settings, trace: logistic_recipe(
        settings["l2"], settings["l1"], 2 if problem.n_classes == 2 else 1
    ),
    idea="Many classes",
    purpose="One joint fit, with no ambiguous region.",
)
