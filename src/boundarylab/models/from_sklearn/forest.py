"""scikit-learn's random forest, shown tree by tree."""

from collections.abc import Generator
from dataclasses import dataclass
from typing import Any

import numpy as np

from boundarylab.base.arrays import Floats
from boundarylab.base.jobs import checkpoint
from boundarylab.geometry.box import Box
from boundarylab.geometry.planes import AS_THEY_ARE, Plane
from boundarylab.learning.external import by_shares, first_of_ties, fitted, from_sklearn
from boundarylab.learning.features import FeatureMap
from boundarylab.learning.model import Model, Problem, Step
from boundarylab.learning.recipe import Recipe
from boundarylab.learning.scorers import Scorer
from boundarylab.learning.settings import CLASS_WEIGHT, SEED, Setting, Settings
from boundarylab.learning.slices import SliceScorer
from boundarylab.learning.weighting import sample_weight
from boundarylab.models.from_sklearn.leaves import (
    add_corners,
    leaf_blocks,
    single,
    single_precision_frame,
    summed,
)
from boundarylab.models.from_sklearn.tree import (
    MAX_DEPTH,
    MIN_SAMPLES_LEAF,
    tree_options,
    tree_recipe,
)
from boundarylab.solvers.driver import Ending, Outcome, Run, Trace

MAX_BYTES = 400_000_000
# Trees are grown in batches that see about this many points in all.
BATCH_POINTS = 20_000
MOST_CUTS = 1_000
# Mean shares this close may be a tie, which only scikit-learn's own order of summing settles as it does.
NEAR_TIE = 1e-9


@dataclass(frozen=True, eq=False)
class ForestScorer(Scorer):
    """The mean of the trees' class shares, summed in scikit-learn's order so that ties fall alike."""

    trees: tuple[Any, ...]
    frame: FeatureMap
    n_classes: int
    smooth = False
    quick_grid = True

    def at(self, X: Floats) -> Floats:
        z = single(self.frame.scale(X))
        if not self.trees:
            return np.full((len(z), self.n_classes), 1 / self.n_classes)
        # Neighbours take nearly the same way down a tree, so it is far quicker to ask about them in turn.
        order = np.argsort(self.trees[0].apply(z))
        z, shares = z[order], np.zeros((len(z), self.n_classes))
        for tree in self.trees:
            checkpoint()
            shares += tree.value[:, 0].take(tree.apply(z), axis=0)
        shares[order] = shares / len(self.trees)
        return first_of_ties(shares)

    def on_plane(self, plane: Plane) -> Scorer | None:
        return _ForestSlice(self, plane) if plane.features else None

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        return _ForestSlice(self, AS_THEY_ARE).on_grid(xs, ys)


@dataclass(frozen=True, eq=False)
class _ForestSlice(SliceScorer):
    whole: ForestScorer
    quick_grid = True

    def on_grid(self, xs: Floats, ys: Floats) -> Floats:
        """Each leaf adds its shares to a block of the grid, so the work does not go with trees × nodes."""
        forest = self.whole
        tables = np.zeros((forest.n_classes, len(ys) + 1, len(xs) + 1))
        for tree in forest.trees:
            checkpoint()
            leaves, blocks = leaf_blocks(tree, forest.frame, self.plane, xs, ys)
            for table, values in zip(tables, tree.value[leaves, 0].T, strict=True):
                add_corners(table, blocks, values)
        # Rounding clears the noise of the running sums.
        shares = np.abs(summed(tables) / max(len(forest.trees), 1)).round(11)
        rows, columns = np.nonzero((shares > shares.max(axis=0) - NEAR_TIE).sum(axis=0) > 1)
        shares[:, rows, columns] = self.at(np.column_stack([xs[columns], ys[rows]])).T
        return shares

    def cuts(self, box: Box) -> Floats | None:
        """With one feature the regions are bands, some too thin for sampling to find."""
        trees, frame = self.whole.trees, self.whole.frame
        if frame.n_inputs > 1 or not trees:
            return None
        splits = np.unique(np.concatenate([tree.threshold[tree.feature >= 0] for tree in trees]))
        xs = splits * frame.deviation + frame.mean
        segments = [[(x, box.ymin), (x, box.ymax)] for x in xs[(box.xmin < xs) & (xs < box.xmax)]]
        return np.reshape(segments, (-1, 2, 2)) if len(segments) <= MOST_CUTS else None


def _start(problem: Problem, settings: Settings) -> Run[Step]:
    frame, wanted, n = single_precision_frame(problem.X), settings["n_estimators"], len(problem.y)
    z, c = frame.scale(problem.X), sample_weight(problem, settings)
    # A leaf brings two nodes, each of 64 bytes and a share for every class.
    affordable = MAX_BYTES // (wanted * 2 * (64 + 8 * problem.n_classes))
    forest = from_sklearn("ensemble", "RandomForestClassifier")(
        warm_start=True, max_leaf_nodes=affordable if affordable < n else None, **tree_options(settings)
    )

    def iterates() -> Generator[tuple[Any, ...], None, Ending]:
        trees: tuple[Any, ...] = ()
        yield trees
        while len(trees) < wanted:
            forest.set_params(n_estimators=min(wanted, len(trees) + BATCH_POINTS // n + 1))
            for estimator in fitted(forest, z, problem.y, sample_weight=c).estimators_[len(trees) :]:
                trees = (*trees, estimator.tree_)
                yield trees
        message = "The trees' class shares are averaged; each tree grew on its own resample of the points"
        if any(tree.n_leaves >= affordable for tree in trees):
            message += f", to at most {affordable:,} leaves so that the forest fits in memory"
        return Ending(Outcome.CONVERGED, f"{message}.")

    def describe(trees: tuple[Any, ...]) -> Step:
        scorer = ForestScorer(trees, frame, problem.n_classes)
        return Step(by_shares(scorer, problem.n_classes), passes=len(trees))

    unfinished = Ending(Outcome.ITERATION_LIMIT, "The forest was still growing.")
    return Run(iterates(), describe, lambda trees: unfinished, wanted)


def _recipe(problem: Problem, settings: Settings, trace: Trace[Step]) -> Recipe:
    options = {"n_estimators": settings["n_estimators"]} | tree_options(settings)
    return tree_recipe(problem, "ensemble.RandomForestClassifier", options)


FOREST = Model(
    "forest",
    "Random forest",
    "Averages many trees, each grown on a resample of the points, which smooths their ragged edges.",
    (
        Setting(
            "n_estimators",
            "Trees",
            "More trees give a steadier average and take longer; they do not over-fit.",
            "int",
            100,
            limits=(1, 1000),
            slider=(1, 300),
            log=True,
        ),
        MAX_DEPTH,
        MIN_SAMPLES_LEAF,
        CLASS_WEIGHT,
        SEED,
    ),
    _start,
    traits={"probabilities", "sklearn", "weights"},
    sweeps=("max_depth", "n_estimators", "min_samples_leaf"),
    recipe=_recipe,
    idea="Neighbours, trees and networks",
    purpose="A strong first guess for a table, with little tuning.",
)
