"""Naive Bayes and discriminant analysis."""

import numpy as np
import pytest
from scipy.stats import multivariate_normal
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.naive_bayes import GaussianNB, MultinomialNB
from training import blobs, classifier_of, spots, train

from boundarylab.base.errors import InputError
from boundarylab.geometry.box import Box

gaussian_models = pytest.mark.parametrize("name", ["gaussian-nb", "lda", "qda"])


@pytest.mark.parametrize(
    ("name", "priors", "peer"),
    [
        ("gaussian-nb", "data", GaussianNB(var_smoothing=0)),
        ("gaussian-nb", "equal", GaussianNB(var_smoothing=0, priors=[1 / 3] * 3)),
        ("lda", "data", LinearDiscriminantAnalysis(solver="lsqr")),
    ],
)
def test_agrees_with_scikit_learn(name, priors, peer):
    xy, y = blobs(3)
    ours = classifier_of(name, xy, y, priors=priors)
    np.testing.assert_allclose(
        ours.probabilities(spots()), peer.fit(xy, y).predict_proba(spots()), atol=1e-10
    )


def test_qda_scores_are_log_joint_densities_with_maximum_likelihood_covariances():
    xy, y = blobs(3)
    step = train("qda", xy, y).steps[-1]
    normals = [
        multivariate_normal(xy[y == k].mean(axis=0), np.cov(xy[y == k].T, bias=True)) for k in range(3)
    ]
    joint = np.column_stack([normal.logpdf(xy) for normal in normals]) + np.log(np.bincount(y) / len(y))
    np.testing.assert_allclose(step.classifier.scorer.at(xy), joint)
    assert step.objective == pytest.approx(-joint[np.arange(len(y)), y].sum())


@gaussian_models
@pytest.mark.parametrize(("scale", "offset"), [(1e-6, 0), ([1e-6, 1e9], 0), (1, 1e9)])
@pytest.mark.parametrize("flat", [False, True])
def test_units_do_not_matter(name, scale, offset, flat):
    xy, y = blobs(3)
    if flat:
        xy[y == 1, 0] = 0.25
    plain, moved = classifier_of(name, xy, y), classifier_of(name, xy * scale + offset, y)
    np.testing.assert_allclose(moved.probabilities(xy * scale + offset), plain.probabilities(xy), atol=1e-5)


@gaussian_models
def test_only_flat_classes_get_the_floor(name):
    xy, y = np.array([[0.0, 0], [0, 1], [0, 2], [4, 4]]), [0, 0, 0, 1]
    trace = train(name, xy, y)
    assert "floor" in trace.ending.message
    assert trace.steps[-1].classifier.predict(xy).tolist() == y
    xy, y = blobs()
    assert "floor" not in train(name, xy + 1e8 * y[:, None], y).ending.message


def test_a_slanted_flat_class_keeps_its_variance_along_the_line():
    xy, y = blobs()
    xy[y == 1, 1] = 2 * xy[y == 1, 0]
    covariance = classifier_of("qda", xy, y).gaussians.covariances[1]
    assert np.linalg.eigvalsh(covariance)[0] > 1e-5
    np.testing.assert_allclose(covariance, np.cov(xy[y == 1].T, bias=True), atol=1e-3)


@pytest.mark.parametrize("gap", [1e-15, 1e-12, 1e-9])
def test_a_flat_class_whose_points_all_but_coincide_gets_the_floor_along_its_line_too(gap):
    others = [(4, 0), (5, 3), (-2, 4)]
    apart, together = (
        classifier_of("qda", [(1, 1), (1 + each, 1 + 2 * each), *others], [0, 0, 1, 1, 1])
        for each in (gap, 0)
    )
    np.testing.assert_allclose(apart.scorer.at(spots()), together.scorer.at(spots()), rtol=1e-6)


def test_multinomial_agrees_with_scikit_learn():
    y = np.arange(50) % 3
    xy = np.random.default_rng(0).poisson(np.array([[5, 1], [1, 4], [3, 3]])[y]).astype(float)
    ours, peer = classifier_of("multinomial-nb", xy, y, alpha=0.5), MultinomialNB(alpha=0.5).fit(xy, y)
    np.testing.assert_allclose(ours.scorer.weights, peer.feature_log_prob_)
    np.testing.assert_allclose(ours.probabilities(xy), peer.predict_proba(xy))


@pytest.mark.parametrize("alpha", [0, 3])
def test_the_multinomial_fit_minimises_the_objective_that_it_reports(alpha):
    xy, y = np.array([[3.0, 1], [5, 0], [1, 2], [0, 6]]), np.array([0, 0, 1, 1])

    def objective(shares):
        logs = np.log(np.column_stack([shares, 1 - shares]))
        return -(4 * np.log(0.5) + (xy * logs[y]).sum()) - alpha * logs.sum()

    step = train("multinomial-nb", xy, y, alpha=alpha).steps[-1]
    shares = np.exp(step.classifier.scorer.weights[:, 0])
    assert step.objective == pytest.approx(objective(shares))
    assert all(
        objective(shares + nudge) > step.objective for nudge in 1e-3 * np.vstack([np.eye(2), -np.eye(2)])
    )


def test_negative_counts_are_refused():
    with pytest.raises(InputError, match=r"negative.*Gaussian naive Bayes"):
        train("multinomial-nb", *blobs())


def test_an_unseen_word_rules_a_class_out():
    classifier = classifier_of("multinomial-nb", [[3, 0], [1, 0], [0, 2]], [0, 0, 1], alpha=0)
    scorer, points = classifier.scorer, np.array([[2.0, 0], [0, 2], [1, 1], [0, 0], [-1, -1]])
    assert scorer.weights.tolist() == [[0, -np.inf], [-np.inf, 0]]
    np.testing.assert_allclose(classifier.probabilities(points)[:, 0], [1, 0, 2 / 3, 2 / 3, 2 / 3])
    assert not classifier.claims_from(scorer.at(points))[2].any()
    assert scorer.affine() is None and not scorer.smooth
    assert sorted(scorer.cuts(Box(-1, 4, -2, 3)).tolist()) == [[[-1, 0], [4, 0]], [[0, -2], [0, 3]]]


def test_cuts_include_the_line_between_the_classes_that_remain():
    classifier = classifier_of("multinomial-nb", [[3, 0], [3, 1], [1, 3]], [0, 1, 2], alpha=0)
    assert [[1, 1], [4, 4]] in classifier.scorer.cuts(Box(1, 5, 0.5, 4)).round(9).tolist()
