"""scikit-learn's k nearest neighbours."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from boundarylab.base.arrays import Floats
from boundarylab.learning.external import by_shares, first_of_ties, fitted, from_sklearn
from boundarylab.learning.features import FeatureMap
from boundarylab.learning.insides import Neighbours
from boundarylab.learning.model import Model, Problem, Step
from boundarylab.learning.recipe import Recipe, call
from boundarylab.learning.scorers import Scorer, in_chunks
from boundarylab.learning.settings import STANDARDIZE, Setting, Settings
from boundarylab.solvers.driver import Ending, Outcome, Run, Trace, finished

# How many points past the k-th are looked at, to tell which classes could gain a vote.
SPARE = 6


@dataclass(frozen=True, eq=False)
class NeighbourScorer(Scorer):
    """Each class's share of the votes. The `estimator` holds the `problem`'s points, scaled by `features`."""

    estimator: Any
    features: FeatureMap
    problem: Problem
    smooth = False

    def at(self, X: Floats) -> Floats:
        if not len(X):
            return np.zeros((0, self.problem.n_classes))
        return first_of_ties(in_chunks(self.estimator.predict_proba, self.features.scale(X)))

    def extremes(self, X: Floats, moves: Floats) -> Floats:
        """A move of length r changes no distance by more than r.

        So a point nearer than dₖ₊₁ − 2r keeps its vote, and one beyond dₖ + 2r gets none. The best that a
        class can do is to take all the open votes, if it has a point in between.
        """
        k, y, classes = self.estimator.n_neighbors, self.problem.y, np.eye(self.problem.n_classes)
        r = max(float(np.linalg.norm(moves / self.features.deviation, axis=1).max()), 1e-100)
        d, rows = self.estimator.kneighbors(self.features.scale(X), min(k + SPARE, len(y)))
        sure = d < d[:, k:].min(axis=1, initial=np.inf, keepdims=True) - 2 * r
        between = ~sure & (d <= d[:, [k - 1]] + 2 * r)
        least = most = np.ones_like(d)
        if self.estimator.weights == "distance":
            least, most = r / (d + r), r / np.maximum(d - r, 1e-100 * r)

        def by_class(votes: Floats) -> Floats:
            cells = np.arange(len(X))[:, None] * len(classes) + y[rows]
            sums = np.bincount(cells.ravel(), votes.ravel(), len(X) * len(classes))
            return sums.astype(float).reshape(len(X), -1)

        # If the last point that was looked at is in between, unseen ones of any class may be too.
        may_gain = (by_class(1.0 * between) > 0) | between[:, -1:]
        open_votes = (k - sure.sum(axis=1)) * (most * between).max(axis=1)
        low, high = by_class(least * sure), by_class(most * sure) + may_gain * open_votes[:, None]
        votes = np.where(classes, high[:, None], low[:, None])
        votes = np.where(votes.any(axis=2, keepdims=True), votes, classes[y[rows[:, :1]]])
        shares = votes / votes.sum(axis=2, keepdims=True)
        return first_of_ties(shares.reshape(-1, len(classes))).reshape(shares.shape)

    def neighbours(self, x: Floats) -> Neighbours:
        (distances,), (rows,) = self.estimator.kneighbors(self.features.scale(x[None]))
        votes = np.ones(len(rows))
        if self.estimator.weights == "distance":
            # A point at the very spot outvotes all others.
            votes = 1 / distances if distances.all() else votes * (distances == 0)
        X, y = self.problem.X[rows], self.problem.y[rows]
        return Neighbours(X, y, distances, votes, np.array(self.features.deviation))


def _start(problem: Problem, settings: Settings) -> Run[Step]:
    features = FeatureMap.for_data(problem.X, settings)
    k = min(settings["n_neighbors"], len(problem.y))
    # With few points scikit-learn finds distances as ‖a‖² − 2a·b + ‖b‖², which cancels far from the origin.
    far = np.abs(problem.X).max() > 1e4 * np.ptp(problem.X, axis=0).max()
    neighbours = from_sklearn("neighbors", "KNeighborsClassifier")(
        k, weights=settings["weights"], algorithm="kd_tree" if far else "auto"
    )
    fitted(neighbours, features.scale(problem.X), problem.y)
    scorer = NeighbourScorer(neighbours, features, replace(problem, warm=None))
    if k < settings["n_neighbors"]:
        message = f"There are only {k:,} points, so all of them vote at every spot."
    elif k == 1:
        message = "Nothing is learnt: each spot takes the class of its nearest point."
    else:
        message = f"Nothing is learnt: the {k:,} nearest points vote, and a tie goes to the first class."
    return finished([Step(by_shares(scorer, problem.n_classes))], Ending(Outcome.CONVERGED, message))


def _recipe(problem: Problem, settings: Settings, trace: Trace[Step]) -> Recipe:
    k = min(settings["n_neighbors"], len(problem.y))
    estimator = call("sklearn.neighbors.KNeighborsClassifier", n_neighbors=k, weights=settings["weights"])
    return Recipe(estimator, shiftable=True)


KNN = Model(
    "knn",
    "Nearest neighbours",
    "Lets the k nearest points vote. A small k follows every point; a large k smooths.",
    (
        Setting(
            "n_neighbors",
            "Neighbours k",
            "How many of the nearest points vote.",
            "int",
            5,
            limits=(1, 500),
            slider=(1, 100),
            log=True,
            in_title="k = {}",
            restrains=True,
            counts_points=True,
        ),
        Setting(
            "weights",
            "Votes",
            "Count every neighbour alike, or weigh each by 1 / distance.",
            "choice",
            "uniform",
            choices=(("uniform", "equal"), ("distance", "by distance")),
        ),
        replace(
            STANDARDIZE,
            advanced=False,
            help="Give both coordinates deviation 1, so that both count in a distance.",
        ),
    ),
    _start,
    traits={"probabilities", "sklearn", "neighbours"},
    sweeps=("n_neighbors",),
    recipe=_recipe,
    idea="Neighbours, trees and networks",
    purpose="Any shape, with nothing to train.",
)
