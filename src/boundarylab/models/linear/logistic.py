"""Logistic regression: P(y = +1 | x) = σ(θ·x).

X (n, p) has a row xᵢ = (φ(point i), 1), θ = (w, b) is (p,), and yᵢ = ±1. Point i counts cᵢ times:
once, unless it is weighted. With the margins mᵢ = yᵢ·θ·xᵢ:

    f(θ) = Σᵢ cᵢ·log(1 + e^(−mᵢ))      + ½·λ·‖w‖²
    ∇f   = −Σᵢ cᵢ·σ(−mᵢ)·yᵢ·xᵢ         + λ·(w, 0)
    ∇²f  = Σᵢ cᵢ·σ(mᵢ)·σ(−mᵢ)·xᵢ·xᵢᵀ   + λ·diag(1, ..., 1, 0)

The sums are below. `PenalisedLoss` adds the terms in λ, which every linear model shares, and λ₁·‖w‖₁.
"""

from dataclasses import replace

from boundarylab.base.arrays import Floats
from boundarylab.learning.classifier import Link, log_sigmoid, sigmoid
from boundarylab.learning.likelihood_fit import SOLVER_SETTINGS, STOCHASTIC_SEED, likelihood_run
from boundarylab.learning.losses import Loss
from boundarylab.learning.model import MarginLoss, Model, penalised
from boundarylab.learning.multiclass import BinaryStep, BinaryTask, wrap
from boundarylab.learning.newton_fit import Likelihood
from boundarylab.learning.recipe import Recipe
from boundarylab.learning.settings import (
    CLASS_WEIGHT,
    FEATURE_SETTINGS,
    L1,
    MAX_ITER,
    Settings,
    l2_setting,
    multiclass_setting,
)
from boundarylab.solvers.driver import Run


def margins(theta: Floats, x: Floats, y: Floats) -> Floats:
    return y * (x @ theta)


def value(m: Floats, x: Floats, y: Floats, c: Floats) -> float:
    return float(-(c @ log_sigmoid(m)))


def gradient(m: Floats, x: Floats, y: Floats, c: Floats) -> Floats:
    return -((c * sigmoid(-m) * y) @ x)


def hessian(m: Floats, x: Floats, y: Floats, c: Floats) -> Floats:
    return (x.T * (c * sigmoid(m) * sigmoid(-m))) @ x


LOG_LOSS = Loss(margins, value, gradient, hessian, curvature=0.25)


def _learn(task: BinaryTask, settings: Settings) -> Run[BinaryStep]:
    fit = Likelihood(
        LOG_LOSS, task.features, task.X, task.y, task.c, warm=task.warm, start=task.start, parts=task.parts
    )
    return likelihood_run(fit, settings).map(lambda fitted: BinaryStep(*fitted))


def logistic_recipe(l2: float, l1: float, share: int = 1) -> Recipe:
    """scikit-learn weighs the loss by C, where we weigh the penalty by λ = share / C."""
    if l1:
        total = l1 + l2 / share
        options = f"C=1 / {total!r}, l1_ratio={l1 / total!r}, solver='saga', tol=1e-10, max_iter=100_000"
        return Recipe(f"sklearn.linear_model.LogisticRegression({options})", shiftable=True)
    c = f"{share} / {l2!r}" if l2 else "np.inf"
    options = f"C={c}, solver='newton-cholesky', tol=1e-10, max_iter=1000"
    return Recipe(f"sklearn.linear_model.LogisticRegression({options})", shiftable=True)


LOGISTIC = Model(
    "logistic",
    "Logistic",
    "Passes a linear score through the sigmoid, and makes the labels as likely as it can.",
    (
        # Tucked away, since each rule has a button of its own.
        replace(multiclass_setting("ova"), advanced=True),
        l2_setting(1.0),
        L1,
        CLASS_WEIGHT,
        *FEATURE_SETTINGS,
        *SOLVER_SETTINGS,
        MAX_ITER,
        STOCHASTIC_SEED,
    ),
    wrap(_learn, Link.SIGMOID),
    traits={"linear", "weights", "probabilities", "log-odds", "chosen-start"},
    formula=lambda settings, n_classes: penalised(r"\sum_i \log(1 + e^{-\target (\score)})", settings),
    formula_01=lambda settings, n_classes: (
        penalised(r"-\sum_i (y_i \log p_i + (1 - y_i) \log(1 - p_i))", settings)
        + r" \quad \text{where } p_i = \sigma(\score)"
    ),
    margin_loss=lambda settings: MarginLoss(lambda m: -log_sigmoid(m), settings["l2"], settings["l1"]),
    sweeps=("degree", "l2", "l1"),
    recipe=lambda problem, settings, trace: logistic_recipe(settings["l2"], settings["l1"]),
    idea="A weighted sum",
    purpose="A line with probabilities. The first one to try.",
)
