"""A draft takes over what it can from the fit before, and must still be what a cold fit gives."""

import numpy as np
import pytest
from fitted_scenes import fitted
from msgspec.structs import replace
from training import blobs, spots

from boundarylab.analysis.fitting.fits import fit_panel
from boundarylab.data.dataset import Dataset
from boundarylab.scene import edits
from boundarylab.scene.datasets import scene_from
from boundarylab.scene.panels import make_panel


def four_classes(model, **settings):
    xy, y = blobs(4, 60, spread=0.55)
    return edits.set_panel(scene_from(Dataset(xy, y, tuple("ABCD"))), make_panel(model, settings))


def nudged(scene, point, by=0.4):
    return edits.move_points(scene, np.array([point]), scene.points.X[[point]] + by)


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("ovo", {}),
        ("ova", {}),
        ("ovo", {"standardize": True}),
        ("ovo", {"degree": 3}),
        ("ovo", {"solver": "gd", "max_iter": 5}),
        ("max-margin", {}),
        ("perceptron", {"multiclass": "ovo", "max_iter": 30}),
        ("svm", {}),
        ("svm", {"kernel": "rbf"}),
        ("svm", {"kernel": "rbf", "gamma": 1}),
    ],
)
def test_a_draft_is_the_cold_fit(model, settings):
    scene = four_classes(model, **settings)
    draft = fit_panel(scene, scene.panel)
    for point, by in ((0, 0.4), (1, -0.6), (1, 0), (3, 0.5)):
        scene = nudged(scene, point, by)
        draft, cold = fit_panel(scene, scene.panel, draft=True, earlier=draft), fit_panel(scene, scene.panel)
        assert draft.trace.ending == cold.trace.ending
        assert draft.result.objective == pytest.approx(cold.result.objective)
        assert draft.classifier.scorer.at(spots()) == pytest.approx(
            cold.classifier.scorer.at(spots()), abs=1e-5
        )
        for ours, theirs in zip(draft.result.evidence, cold.result.evidence, strict=True):
            assert list(ours.support) == list(theirs.support)


def test_only_the_pairs_of_the_moved_point_are_fitted_again():
    scene = four_classes("ovo")
    before = fit_panel(scene, scene.panel)
    after = fit_panel(nudged(scene, 1), scene.panel, draft=True, earlier=before)
    kept = [new is old for new, old in zip(after.result.evidence, before.result.evidence, strict=True)]
    assert kept == [1 not in side for side in after.classifier.sides]


def test_a_draft_from_another_start_is_fitted_again():
    scene, before = fitted("separable", "perceptron")
    panel = replace(scene.panel, start=(-3.0, 8.0, 1.0))
    draft, cold = fit_panel(scene, panel, draft=True, earlier=before), fit_panel(scene, panel)
    assert draft.classifier.scorer.weights.tolist() == cold.classifier.scorer.weights.tolist()


def test_a_draft_takes_nothing_over_from_the_same_labels_with_other_features():
    X, y = np.random.default_rng(0).normal(size=(10, 3)), np.arange(10) % 2
    narrow, wide = (scene_from(Dataset(X[:, :d], y, ("A", "B"))) for d in (2, 3))
    draft = fit_panel(wide, wide.panel, draft=True, earlier=fit_panel(narrow, narrow.panel))
    assert draft.result.objective == fit_panel(wide, wide.panel).result.objective
