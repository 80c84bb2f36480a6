"""The models that scikit-learn fits must draw what scikit-learn predicts."""

import subprocess
import sys
import threading

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LinearRegression, RidgeClassifier
from sklearn.naive_bayes import MultinomialNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier
from training import blobs, classifier_of, problem_of, spots, train

from boundarylab.base.errors import InputError
from boundarylab.base.jobs import Cancelled, Job, running
from boundarylab.geometry.box import Box
from boundarylab.learning import external, scorers
from boundarylab.models.from_sklearn import forest
from boundarylab.models.guests.estimator import estimator_model


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    ("name", "settings", "peer"),
    [
        ("tree", {}, DecisionTreeClassifier(random_state=0)),
        (
            "tree",
            {"min_samples_leaf": 2, "seed": 3},
            DecisionTreeClassifier(min_samples_leaf=2, random_state=3),
        ),
        ("forest", {"n_estimators": 6}, RandomForestClassifier(6, random_state=0)),
        ("knn", {"n_neighbors": 4}, KNeighborsClassifier(4)),
        (
            "knn",
            {"weights": "distance", "standardize": True},
            make_pipeline(StandardScaler(), KNeighborsClassifier(weights="distance")),
        ),
        ("mlp", {"max_iter": 15}, MLPClassifier((16,), learning_rate_init=0.03, max_iter=15, random_state=0)),
    ],
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_predictions_equal_scikit_learns_ties_included(name, settings, peer, n_classes):
    xy, y = blobs(n_classes, 90, 1.5)
    ours, points = classifier_of(name, xy, y, **settings), spots(2000)
    np.testing.assert_array_equal(ours.predict(points), peer.fit(xy, y).predict(points))
    np.testing.assert_allclose(ours.probabilities(points), peer.predict_proba(points), atol=1e-9)


def test_a_tree_grows_best_first():
    xy, y = blobs(3, 200)
    steps = train("tree", xy, y, history=True).steps
    assert steps[-1].objective == 0
    for splits in (1, 2, 4):
        peer = DecisionTreeClassifier(max_leaf_nodes=splits + 1, random_state=0).fit(xy, y)
        np.testing.assert_allclose(
            steps[splits].classifier.probabilities(xy), peer.predict_proba(xy), atol=1e-12
        )


@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-8, 0), (1, 1e9)])
def test_a_trees_rectangles_tile_the_view_and_hold_its_scores(scale, offset):
    xy, y = blobs(3)
    classifier = classifier_of("tree", xy * scale + offset, y)
    assert (classifier.predict(xy * scale + offset) == y).all()
    corners, scores = classifier.scorer.rectangles(Box(*np.array([-4.0, 4, -4, 4]) * scale + offset))
    asked = spots(2000) * 0.9 * scale + offset
    inside = ((corners[:, 0] < asked[:, None]) & (asked[:, None] <= corners[:, 1])).all(axis=2)
    assert (inside.sum(axis=1) == 1).all()
    assert (scores[inside.argmax(axis=1)] == classifier.scorer.at(asked)).all()


def test_a_forest_too_big_for_memory_says_that_its_trees_were_limited(monkeypatch):
    monkeypatch.setattr(forest, "MAX_BYTES", 2400)
    trace = train("forest", *blobs(2, 200, 2.0), n_estimators=3)
    assert "at most 5 leaves" in trace.ending.message


@pytest.mark.parametrize("n_classes", [2, 3, 4])
@pytest.mark.parametrize(
    "estimator",
    [SVC(), SVC(decision_function_shape="ovo"), RidgeClassifier(), KNeighborsClassifier(2)],
    ids=["svc", "pairs", "ridge", "knn"],
)
def test_any_classifier_can_be_wrapped(estimator, n_classes):
    xy, y = blobs(n_classes)
    ours = estimator_model(estimator).train(problem_of(xy, y), {}).steps[-1].classifier
    assert not hasattr(estimator, "classes_")
    peer = type(estimator)(**estimator.get_params()).fit(xy, y)
    np.testing.assert_array_equal(ours.predict(spots()), peer.predict(spots()))
    assert ours.has_probabilities == hasattr(peer, "predict_proba")
    if ours.has_probabilities:
        np.testing.assert_array_equal(ours.probabilities(spots()), peer.predict_proba(spots()))
        assert not ours.scorer.smooth


@pytest.mark.parametrize("thing", [LinearRegression(), SVC, 3])
def test_other_things_are_refused(thing):
    with pytest.raises(InputError, match="classifier"):
        estimator_model(thing)


def test_an_estimators_complaint_becomes_an_input_error():
    with pytest.raises(InputError, match="MultinomialNB could not be fitted: Negative"):
        estimator_model(MultinomialNB()).train(problem_of(*blobs()), {})


@pytest.mark.parametrize("name", ["tree", "forest", "knn", "mlp"])
def test_without_scikit_learn_the_message_says_how_to_get_it(name, monkeypatch):
    monkeypatch.setattr(external, "sklearn_available", lambda: False)
    with pytest.raises(InputError, match="pip install"):
        train(name, *blobs())


@pytest.mark.parametrize(("name", "settings"), [("knn", {}), ("forest", {"n_estimators": 2})])
def test_scoring_a_grid_can_be_cancelled(name, settings):
    scorer = classifier_of(name, *blobs(), **settings).scorer
    with running(Job(cancelled=True)), pytest.raises(Cancelled):
        scorer.on_grid(np.arange(500.0), np.arange(500.0))


def test_work_without_checkpoints_can_be_left_behind():
    release = threading.Event()
    with running(Job(cancelled=True)), pytest.raises(Cancelled):
        external.stoppable(release.wait)
    release.set()
    for thread in threading.enumerate():
        if thread.name.startswith("scikit-learn"):
            thread.join()


def test_work_that_was_left_behind_does_not_hold_up_the_exit():
    code = """
import contextlib, threading
from boundarylab.learning.external import stoppable
from boundarylab.base.jobs import Cancelled, Job, running
with running(Job(cancelled=True)), contextlib.suppress(Cancelled):
    stoppable(threading.Event().wait)
"""
    ended = subprocess.run([sys.executable, "-c", code], capture_output=True, timeout=60)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_network_that_stops_while_its_loss_falls_says_so():
    xy, y = blobs(2, 40, 0.2)
    trace = train("mlp", xy, y, history=True)
    peer = MLPClassifier((16,), learning_rate_init=0.03, max_iter=1000, random_state=0).fit(xy, y)
    fall = 100 * (1 - peer.loss_curve_[-1] / peer.loss_curve_[-12])
    assert trace.iterations[-1] == peer.n_iter_ and fall > 5
    assert f"by 0.0001. Over those epochs the loss still fell by {fall:.2g}%." in trace.ending.message


def test_the_networks_scores_do_not_follow_the_clock_even_in_their_last_digit(monkeypatch):
    classifier = classifier_of("mlp", *blobs(3), max_iter=5)
    sizes = {}
    predict = MLPClassifier.predict_proba
    for seconds in (0, np.inf):
        asked = sizes[seconds] = []
        monkeypatch.setattr(scorers, "CHUNK_SECONDS", seconds)
        monkeypatch.setattr(
            MLPClassifier,
            "predict_proba",
            lambda net, z, asked=asked: asked.append(len(z)) or predict(net, z),
        )
        classifier.scorer.at(spots(5_000))
    # A matrix product rounds by its size.
    assert sizes[0] == sizes[np.inf] != []
