"""Least squares on the labels ±1, as if they were measurements.

X (n, p) has a row xᵢ = (φ(point i), 1), θ = (w, b) is (p,), and y (n,) is ±1. Point i counts cᵢ times.
With the residuals r = X·θ − y:

    f(θ) = ½·Σᵢ cᵢ·rᵢ²      + ½·λ·‖w‖²
    ∇f   = Xᵀ·diag(c)·r     + λ·(w, 0)
    ∇²f  = Xᵀ·diag(c)·X     + λ·diag(1, ..., 1, 0)

f is quadratic, so ∇f = 0 is the linear system ∇²f·θ = −∇f(0) = Xᵀ·diag(c)·y: the normal equations.
With λ₁·‖w‖₁ added there is no such formula; that is the lasso, which `solvers/lasso.py` solves.
"""

import numpy as np

from boundarylab.base.arrays import Floats
from boundarylab.learning.basis import Basis
from boundarylab.learning.losses import Loss
from boundarylab.learning.model import MarginLoss, Model, Problem, Step, penalised
from boundarylab.learning.multiclass import BinaryStep, BinaryTask, wrap
from boundarylab.learning.newton_fit import OUT_OF_DIGITS, Likelihood
from boundarylab.learning.recipe import Recipe, call
from boundarylab.learning.settings import (
    CLASS_WEIGHT,
    FEATURE_SETTINGS,
    L1,
    Settings,
    l2_setting,
    multiclass_setting,
)
from boundarylab.learning.sparse_fit import coordinate_run
from boundarylab.solvers.driver import Ending, Outcome, Run, Trace, finished

SOLVED = Ending(
    Outcome.CONVERGED,
    "Solved in one step; squared error also punishes points that lie far on their own side.",
)


def residuals(theta: Floats, x: Floats, y: Floats) -> Floats:
    return x @ theta - y


def value(r: Floats, x: Floats, y: Floats, c: Floats) -> float:
    return float(c @ r**2) / 2


def gradient(r: Floats, x: Floats, y: Floats, c: Floats) -> Floats:
    return x.T @ (c * r)


def hessian(r: Floats, x: Floats, y: Floats, c: Floats) -> Floats:
    return (x.T * c) @ x


SQUARED_ERROR = Loss(residuals, value, gradient, hessian, curvature=1)


def _learn(task: BinaryTask, settings: Settings) -> Run[BinaryStep]:
    fit = Likelihood(SQUARED_ERROR, task.features, task.X, task.y, task.c, start=task.start, parts=task.parts)
    if settings["l1"]:
        return coordinate_run(fit, settings["l2"], settings["l1"]).map(lambda fitted: BinaryStep(*fitted))
    basis = Basis(task.features, task.X, settings["l2"], task.parts)
    f, zero = fit.objective(basis.design, basis.penalty), np.zeros(basis.design.size)
    best = np.asarray(np.linalg.lstsq(f.hessian(zero), -f.gradient(zero))[0], dtype=float)
    # The basis makes this matrix the identity, unless a far point's powers have used up every digit.
    trusted = np.abs(basis.design.gram() + np.diag(basis.penalty) - np.eye(len(zero))).max() < 0.1
    first = np.zeros(task.features.size + 1) if task.start is None else task.start
    steps = (
        BinaryStep(task.scorer(first), f.value(basis.coordinates(first))),
        BinaryStep(basis.scorer(best), f.value(best), passes=1),
    )
    return finished(steps, SOLVED if trusted else OUT_OF_DIGITS)


_LASSO = '''\
class LassoClassifier(sklearn.base.ClassifierMixin, sklearn.base.BaseEstimator):
    """The elastic net on the labels -1 and +1. scikit-learn's loss is a mean, where this one is a sum."""

    def __init__(self, l1, l2):
        self.l1, self.l2 = l1, l2

    def fit(self, X, y, sample_weight=None):
        self.classes_, penalty = np.unique(y), self.l1 + self.l2
        n = len(y) if sample_weight is None else sample_weight.sum()
        net = sklearn.linear_model.ElasticNet(penalty / n, l1_ratio=self.l1 / penalty)
        net.set_params(tol=1e-12, max_iter=1_000_000)
        self.net_ = net.fit(X, np.where(y == self.classes_[1], 1, -1), sample_weight)
        return self

    def decision_function(self, X):
        return self.net_.predict(X)

    def predict(self, X):
        return self.classes_[(self.decision_function(X) >= 0).astype(int)]
'''


def _recipe(problem: Problem, settings: Settings, trace: Trace[Step]) -> Recipe:
    if settings["l1"]:
        return Recipe(call("LassoClassifier", l1=settings["l1"], l2=settings["l2"]), definitions=_LASSO)
    return Recipe(call("sklearn.linear_model.RidgeClassifier", alpha=settings["l2"], solver="svd"))


LEAST_SQUARES = Model(
    "least-squares",
    "Least squares",
    "Fits the labels −1 and +1 by linear regression. A far point drags it, even on the right side.",
    (multiclass_setting("ova"), l2_setting(0.0), L1, CLASS_WEIGHT, *FEATURE_SETTINGS),
    wrap(_learn),
    traits={"linear", "weights", "chosen-start"},
    formula=lambda settings, n_classes: penalised(r"\frac{1}{2} \sum_i (\target - (\score))^2", settings),
    margin_loss=lambda settings: MarginLoss(
        lambda margins: (1 - margins) ** 2 / 2, settings["l2"], settings["l1"]
    ),
    sweeps=("degree", "l2", "l1"),
    recipe=_recipe,
    idea="A weighted sum",
    purpose="Shows why regression on labels goes wrong.",
)
