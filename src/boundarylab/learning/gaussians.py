"""What the three Gaussian models share: estimates, a floor for flat classes, and their scores."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from boundarylab.base.arrays import Floats, read_only
from boundarylab.base.errors import InputError
from boundarylab.data.dataset import Gaussians
from boundarylab.learning.classifier import Classifier, Link, Rule
from boundarylab.learning.model import Problem, Step
from boundarylab.learning.scorers import Scorer
from boundarylab.learning.settings import Setting, Settings
from boundarylab.learning.weighting import is_weighted, loss_weights
from boundarylab.numerics.design import blocks
from boundarylab.solvers.driver import Ending, Outcome, Run, finished

# A direction with no spread is given this share of the whole data's variance: 1% of its deviation.
VARIANCE_FLOOR = 1e-4
# Points whose 1 − ρ² is below this lie on a line, to within rounding; likewise in more dimensions.
FLAT = 1e-12

PRIORS = Setting(
    "priors",
    "Priors",
    "How likely each class is before a point is seen: its share of the data, or the same for all.",
    "choice",
    "data",
    choices=(("data", "from the data"), ("equal", "equal")),
)


def gaussian_formula(covariance: str) -> Callable[[Settings, int], str]:
    latex = rf"-\sum_i \log(\pi_{{y_i}} \, N(x_i \mid \mu_{{y_i}}, {covariance}))"
    return lambda settings, n_classes: latex


@dataclass(frozen=True, eq=False)
class GaussianScorer(Scorer):
    """sₖ(x) = log πₖ + log N(x | μₖ, Σₖ) = cₖ − ½·‖Lₖ⁻¹·(x − μₖ)‖², where Σₖ = Lₖ·Lₖᵀ."""

    gaussians: Gaussians

    @cached_property
    def _factors(self) -> tuple[Floats, Floats]:
        """L⁻¹ (K, d, d), and the peaks c (K,) = log πₖ − (d/2)·log 2π − log det Lₖ."""
        lower = np.linalg.cholesky(self.gaussians.covariances)
        diagonal = lower.diagonal(axis1=1, axis2=2)
        peaks = np.log(self.gaussians.priors) - np.log(math.sqrt(2 * np.pi) * diagonal).sum(axis=1)
        # With its rows scaled, features in very different units do not upset the inverse.
        return np.tril(np.linalg.inv(lower / diagonal[:, :, None])) / diagonal[:, None], peaks

    def at(self, X: Floats) -> Floats:
        inverses, peaks = self._factors
        distances = np.empty((len(peaks), len(X)))
        for rows in blocks(len(X), self.gaussians.means.size):
            offsets = np.ascontiguousarray(X[rows].T) - self.gaussians.means[..., None]
            distances[:, rows] = np.square(inverses @ offsets).sum(axis=1)
        return np.asarray(peaks - distances.T / 2)

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """L⁻¹ is triangular, so all but one sum and one square is done on the grid's lines."""
        inverses, peaks = self._factors
        m, means = math.sqrt(0.5) * inverses[..., None, None], self.gaussians.means[..., None, None]
        x, y = xs - means[:, 0], ys[:, None] - means[:, 1]
        first, second = m[:, 0, 0] * x, m[:, 1, 0] * x + m[:, 1, 1] * y
        return np.asarray(
            np.subtract(peaks[:, None, None] - first**2, np.square(second, out=second), out=second)
        )

    def polynomial_degree(self) -> int:
        return 2


def _moments(X: Floats, c: Floats) -> tuple[Floats, Floats]:
    """μ = Σ cᵢ·xᵢ / Σ cᵢ, and Σ = Σ cᵢ·(xᵢ − μ)·(xᵢ − μ)ᵀ / Σ cᵢ. A constant feature gets exactly 0."""
    offsets = (X - X[0]).T.copy()
    shift = np.average(offsets, axis=1, weights=c)
    offsets = (offsets - shift[:, None]) * np.sqrt(c)
    return X[0] + shift, offsets @ offsets.T / c.sum()


def _floor(covariance: Floats, floors: Floats) -> Floats:
    """What to add to a covariance (d, d) so that it has spread in every direction; mostly nothing."""
    variances = covariance.diagonal()
    constant = variances <= floors * FLAT**3
    added, rest = np.diag(floors * constant), np.ix_(~constant, ~constant)
    deviations, units = np.sqrt(variances[~constant, None]), np.sqrt(floors[~constant, None])
    spreads, directions = np.linalg.eigh(covariance[rest] / deviations / deviations.T)
    if (flat := spreads < FLAT / 2).any():
        # The normals to the flat that the points lie in, in units of the whole data's deviations.
        across = np.linalg.qr(directions[:, flat] / deviations * units).Q * units
        added[rest] = across @ across.T
    return added


def gaussian_run(
    problem: Problem,
    settings: Settings,
    constrain: Callable[[Floats, Floats], Floats],
    scorer: Callable[[Gaussians], Scorer],
    message: str,
) -> Run[Step]:
    """`constrain(covariances, shares)` turns the classes' own covariances (K, d, d) into the model's."""
    c = loss_weights(problem, settings)
    counts = np.bincount(problem.y, c).astype(float)
    shares = counts / counts.sum()
    moments = [_moments(problem.X[problem.y == k], c[problem.y == k]) for k in range(problem.n_classes)]
    means, own = (np.array(part) for part in zip(*moments, strict=True))
    overall = _moments(problem.X, c)[1].diagonal()
    floors = VARIANCE_FLOOR * np.where(
        overall > 1e-200, overall, max(overall.max(), 1e-200) if overall.any() else 1
    )
    covariances = constrain(own, shares)
    added = np.array([_floor(covariance, floors) for covariance in covariances])
    if added.any():
        # Beside that floor, a tiny spread in another direction may be lost to rounding in its turn.
        added += [_floor(covariance, floors) for covariance in covariances + added]
    priors = shares if settings["priors"] == "data" else np.full(len(shares), 1 / len(shares))
    gaussians = Gaussians(read_only(means), read_only(covariances + added), read_only(priors))

    flat = [name for name, extra in zip(problem.class_names, added, strict=True) if extra.any()]
    if flat:
        who = "every class" if len(flat) == len(counts) else ", ".join(flat)
        message = (
            f"The points of {who} have no spread in some direction, so the variance there has a floor: "
            "a deviation of 1% of the whole data's."
        )
    classifier = Classifier(scorer(gaussians), Rule.ARGMAX, len(counts), Link.SOFTMAX, gaussians=gaussians)
    step = Step(classifier, _negative_log_likelihood(gaussians, own, counts), passes=1)
    return finished([step], Ending(Outcome.CONVERGED, message))


def _negative_log_likelihood(gaussians: Gaussians, own: Floats, counts: Floats) -> float:
    """Σₖ nₖ·((d/2)·log 2π − log πₖ + ½·log det Σₖ + ½·tr Σₖ⁻¹Sₖ), with the classes' `own` Sₖ."""
    spread = np.linalg.slogdet(gaussians.covariances).logabsdet
    misfit = np.trace(np.linalg.solve(gaussians.covariances, own), axis1=1, axis2=2)
    constant = own.shape[1] * np.log(2 * np.pi)
    return float(counts @ ((constant + spread + misfit) / 2 - np.log(gaussians.priors)))


def class_offsets(problem: Problem) -> list[Floats]:
    """Each class's points (nₖ, d), measured from the first of them."""
    return [(members := problem.X[problem.y == k]) - members[0] for k in range(problem.n_classes)]


def require_spread(*groups: Floats) -> None:
    """scikit-learn has no floor for a variance, so each group of offsets (n, d) must span d directions."""
    for offsets in groups:
        if np.linalg.matrix_rank(offsets) < offsets.shape[1]:
            raise InputError("A class has no spread in some direction, and scikit-learn cannot fit that.")


def require_unweighted(problem: Problem, settings: Settings) -> None:
    if is_weighted(problem, settings):
        raise InputError("scikit-learn's discriminant analysis takes no weights, so it cannot make this fit.")


def priors_argument(problem: Problem, settings: Settings) -> str:
    n_classes = problem.n_classes
    return f", priors=[1 / {n_classes}] * {n_classes}" if settings["priors"] == "equal" else ""
