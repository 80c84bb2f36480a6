"""Logistic, softmax and normalised sigmoids: derivatives, optima and outcomes."""

from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from training import blobs, classifier_of, spots, theta_of, train

from boundarylab.learning.classifier import sigmoid
from boundarylab.learning.features import FeatureMap
from boundarylab.learning.losses import PenalisedLoss
from boundarylab.models.linear.least_squares import SQUARED_ERROR
from boundarylab.models.linear.logistic import LOG_LOSS
from boundarylab.models.linear.normalized_sigmoid import NORMALIZED_LOSS
from boundarylab.models.linear.softmax import CROSS_ENTROPY
from boundarylab.numerics import design
from boundarylab.solvers.driver import Outcome

both = pytest.mark.parametrize("name", ["logistic", "softmax"])


@pytest.mark.parametrize(
    ("loss", "n_scores"), [(LOG_LOSS, 1), (SQUARED_ERROR, 1), (CROSS_ENTROPY, 3), (NORMALIZED_LOSS, 3)]
)
@pytest.mark.parametrize("size", [0, 0.3])
@pytest.mark.parametrize("columns", [2, 6])
def test_derivatives_match_differences(loss, n_scores, size, columns):
    random, y = np.random.default_rng(0), np.arange(30) % 3
    x = design.Design(random.normal(size=(30, columns)), np.transpose)
    labels = y if n_scores > 1 else np.where(y == 1, 1.0, -1.0)
    f = PenalisedLoss(
        replace(loss, relative=False), x, labels, random.uniform(0.1, 3, 30), np.arange(columns), n_scores
    )
    theta = random.normal(size=n_scores * columns) * size
    for function, derivative in ((f.value, f.gradient), (f.gradient, f.hessian)):
        slopes = [(function(theta + h) - function(theta - h)) / 2e-5 for h in 1e-5 * np.eye(len(theta))]
        np.testing.assert_allclose(derivative(theta), slopes, atol=1e-6)
    batches = np.array_split(np.arange(30), 4)
    np.testing.assert_allclose(
        sum(f.batch_gradient(theta, b) for b in batches), f.gradient(theta), atol=1e-12
    )


def test_a_sure_point_keeps_its_tiny_loss_and_derivatives():
    """At a margin of 50 its probability rounds to 1, so 1 − p would be 0."""
    x, tiny = np.ones((1, 1)), np.exp(-50)
    for loss, theta, y, signs in ((LOG_LOSS, [50.0], 1, [1]), (CROSS_ENTROPY, [[50.0], [0]], 0, [1, -1])):
        arguments = loss.outputs(np.array(theta), x, np.array([y])), x, np.array([y]), np.ones(1)
        np.testing.assert_allclose(loss.value(*arguments), tiny)
        np.testing.assert_allclose(loss.gradient(*arguments).ravel(), -tiny * np.array(signs))
        np.testing.assert_allclose(loss.hessian(*arguments), tiny * np.outer(signs, signs))


@pytest.mark.parametrize(("name", "n_classes"), [("logistic", 2), ("softmax", 2), ("softmax", 4)])
@pytest.mark.parametrize(("degree", "l2"), [(1, 1), (1, 0), (3, 0.1)])
def test_agrees_with_scikit_learn(name, n_classes, degree, l2):
    xy, y = blobs(n_classes, 200, 1.3)
    features = FeatureMap(degree)
    c = (2 if (name, n_classes) == ("softmax", 2) else 1) / l2 if l2 else 1e14
    peer = LogisticRegression(C=c, solver="newton-cg", tol=1e-10).fit(features(xy), y)
    ours = classifier_of(name, xy, y, degree=degree, l2=l2)
    np.testing.assert_allclose(ours.probabilities(spots()), peer.predict_proba(features(spots())), atol=1e-6)


@pytest.mark.parametrize("solver", ["newton", "gd"])
def test_softmax_is_stationary_and_its_biases_sum_to_zero(solver):
    xy, y = blobs(3)
    trace = train("softmax", xy, y, l2=2, solver=solver)
    classifier = trace.steps[-1].classifier
    errors = classifier.probabilities(xy) - np.eye(3)[y]
    assert trace.ending.outcome is Outcome.CONVERGED
    tolerance = 1e-8 if solver == "newton" else 1e-3
    np.testing.assert_allclose(errors.T @ xy, -2 * classifier.scorer.weights, atol=tolerance)
    np.testing.assert_allclose(errors.sum(axis=0), 0, atol=tolerance)
    assert classifier.scorer.bias.sum() == pytest.approx(0, abs=1e-12)


@both
@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), (1e9, 0), ([1e-6, 1e9], 0), (1, 1e9), (3, 500)])
@pytest.mark.parametrize("degree", [1, 4])
def test_without_a_penalty_units_do_not_matter(name, scale, offset, degree):
    xy, y = blobs(2, 150, 2.0)
    plain, moved = (train(name, points, y, l2=0, degree=degree) for points in (xy, xy * scale + offset))
    assert moved.ending.outcome is Outcome.CONVERGED
    np.testing.assert_allclose(
        moved.steps[-1].classifier.probabilities(xy * scale + offset),
        plain.steps[-1].classifier.probabilities(xy),
        atol=1e-4,
    )


@pytest.mark.parametrize(("scale", "offset", "degree"), [(10, 60, 4), (1, 0, 12), (1, 3, 8)])
def test_the_reported_weights_are_stationary_on_unscaled_powers(scale, offset, degree):
    xy, y = blobs(2, 200, 2.0)
    xy = xy * scale + offset
    trace = train("logistic", xy, y, degree=degree)
    scorer = trace.steps[-1].classifier.scorer
    assert trace.ending.outcome is Outcome.CONVERGED
    phi, errors = scorer.features(xy), sigmoid(scorer.at(xy)[:, 0]) - y
    assert (np.abs(errors @ phi + scorer.weights[0]) <= 1e-6 * np.abs(errors) @ np.abs(phi)).all()
    x1, x2 = map(Fraction, xy[0])
    terms = zip(scorer.weights[0], scorer.features.powers.tolist(), strict=True)
    exact = sum(Fraction(w) * x1**i * x2**j for w, (i, j) in terms) + Fraction(scorer.bias[0])
    assert float(exact) == pytest.approx(scorer.at(xy[:1])[0, 0], rel=1e-6, abs=1e-6)


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize(("degree", "distance"), [(1, 1e9), (3, 1e5)])
def test_a_far_point_on_its_own_side_changes_nothing(l2, degree, distance):
    xy, y = blobs(2, 100, 2.0)
    near = train("logistic", xy, y, l2=l2, degree=degree).steps[-1]
    far = np.array([[distance, distance / 2]])
    trace = train("logistic", np.vstack([xy, far]), [*y, *near.classifier.predict(far)], l2=l2, degree=degree)
    assert trace.ending.outcome is Outcome.CONVERGED
    assert trace.steps[-1].objective == pytest.approx(near.objective, rel=1e-8)


def test_collinear_points_get_the_shortest_weights():
    xy, y = blobs(2, 60, 2.0)
    trace = train("logistic", xy[:, :1] * [1, 3] + [0, 7], y, l2=0)
    w1, w2, _ = theta_of(trace.steps[-1])[0]
    assert trace.ending.outcome is Outcome.CONVERGED
    assert w2 == pytest.approx(3 * w1)


@pytest.mark.parametrize(
    ("name", "settings"),
    [
        (name, {"solver": s, "max_iter": 300})
        for name in ("logistic", "softmax")
        for s in ("newton", "gd", "sgd")
    ]
    + [("normalized-sigmoid", {}), ("logistic", {"degree": 12})],
)
def test_separable_classes_have_no_finite_optimum(name, settings):
    xy, y = blobs(3, 30, 0.2)
    trace = train(name, xy, y, l2=0, **settings)
    assert trace.ending.outcome is Outcome.NO_FINITE_OPTIMUM
    assert (trace.steps[-1].classifier.predict(xy) == y).all()


@both
@pytest.mark.parametrize(("gap", "outcome"), [(0, Outcome.NO_FINITE_OPTIMUM), (1e-7, Outcome.CONVERGED)])
def test_classes_that_touch_are_told_from_classes_that_barely_overlap(name, gap, outcome):
    xy = [[-1, 0], [-2, 1], [gap, 0], [gap, 1], [0, 0], [0, 1], [1, 0], [2, 1]]
    assert train(name, xy, [0] * 4 + [1] * 4, l2=0).ending.outcome is outcome


def test_one_separable_class_is_enough():
    xy, y = blobs(3)
    xy[y == 2] += 30
    assert train("softmax", xy, y, l2=0).ending.outcome is Outcome.NO_FINITE_OPTIMUM
    assert train("softmax", xy, y, l2=1e-9).ending.outcome is Outcome.CONVERGED


@pytest.mark.parametrize(("name", "settings"), [("softmax", {}), ("logistic", {"degree": 6})])
def test_a_warm_start_needs_few_steps(name, settings):
    xy, y = blobs(3, 600, 1.5)
    warm = train(name, xy, y, **settings).steps[-1]
    xy[0] += 0.02
    assert train(name, xy, y, warm=warm, **settings).iterations[-1] <= 3


@both
@pytest.mark.parametrize("solver", ["newton", "gd", "sgd"])
@pytest.mark.parametrize("start", [(3.0, -2.0, 1.0), (4000.0, 3000.0, 0.0)])
def test_a_run_begins_at_the_chosen_start(name, solver, start):
    xy, y = blobs()
    trace = train(name, xy, y, start=start, solver=solver, history=True, max_iter=100)
    rows = theta_of(trace.steps[0])
    assert tuple(rows[0] if name == "logistic" else rows[1] - rows[0]) == start
    if solver == "newton":
        assert trace.steps[-1].objective == pytest.approx(train(name, xy, y).steps[-1].objective)


def test_the_default_rate_is_safe_and_slow_on_badly_scaled_data():
    xy, y = blobs()
    trace = train("logistic", xy * [1, 1e4] + 50, y, solver="gd", max_iter=400, history=True)
    assert (np.diff([step.objective for step in trace.steps]) <= 0).all()
    assert trace.ending.outcome is Outcome.ITERATION_LIMIT
    assert "standardize" in trace.ending.message


@both
def test_stochastic_descent_comes_close(name):
    xy, y = blobs()
    reached, best = (train(name, xy, y, solver=solver).steps[-1].objective for solver in ("sgd", "newton"))
    assert reached == pytest.approx(best, rel=0.002)


@both
@pytest.mark.parametrize(("rate", "l2"), [(5, 1), (1e12, 1), (5, 0)])
def test_too_large_a_rate_diverges_in_plain_sight(name, rate, l2):
    trace = train(
        name, *blobs(2, 90, 3.0), solver="gd", learning_rate=rate, l2=l2, max_iter=300, history=True
    )
    assert trace.ending.outcome is Outcome.DIVERGED
    assert len(trace.steps) >= 4
    assert trace.steps[0].objective < trace.steps[-1].objective < np.inf


def test_normalised_sigmoids_drift_into_softmax():
    xy, y = blobs(3)
    ours, limit = (train(name, xy, y) for name in ("normalized-sigmoid", "softmax"))
    assert ours.ending.outcome is Outcome.CONVERGED and "softmax" in ours.ending.message
    assert ours.steps[-1].objective == pytest.approx(limit.steps[-1].objective)


def test_normalised_sigmoids_can_beat_softmax_at_a_stationary_point():
    xy = spots(120)
    y = (xy[:, 0] * xy[:, 1] > 0).astype(int)
    step = train("normalized-sigmoid", xy, y).steps[-1]
    f = PenalisedLoss(
        NORMALIZED_LOSS, design.Design(xy, FeatureMap().columns), y, np.ones(len(y)), np.array([1.0, 1, 0]), 2
    )
    np.testing.assert_allclose(f.gradient(theta_of(step).ravel()), 0, atol=1e-6)
    assert step.objective < train("softmax", xy, y).steps[-1].objective - 1


@pytest.mark.parametrize("name", ["logistic", "softmax", "normalized-sigmoid", "least-squares"])
def test_features_that_are_not_kept_give_the_same_fit(name, monkeypatch):
    xy, y = blobs(3, design.BLOCK_POINTS + 50)
    kept = train(name, xy, y, degree=2).steps[-1]
    monkeypatch.setattr(design, "KEPT_VALUES", 0)
    assert train(name, xy, y, degree=2).steps[-1].objective == pytest.approx(kept.objective, rel=1e-10)
