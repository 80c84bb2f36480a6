"""Where symmetry leaves no boundary, rounding error must not draw one."""

import numpy as np
import pytest

import boundarylab

XOR = np.array([[0, 0], [1, 1], [0, 1], [1, 0]]), "aabb"
IN_A_ROW = np.array([[0, 0], [1, 1], [2, 2]]), "aba"
NESTED = np.array([[0, 0], [1, 1], [2, 2], [3, 3]]), "abba"
SPOTS = np.random.default_rng(0).uniform(-5, 5, (200, 2))


@pytest.mark.parametrize("model", ["logistic", "softmax", "least-squares", "svm", "lda"])
@pytest.mark.parametrize(("xy", "y"), [XOR, IN_A_ROW, NESTED])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (2, -1), (0.7, 0.1), (3, 100), (1e-6, 0), (1e6, 0)])
def test_no_line_helps(model, xy, y, scale, offset):
    result = boundarylab.fit(xy * scale + offset, list(y), model)
    assert len(set(result.predict(SPOTS * scale + offset))) == 1
    assert result.report()["margin"] is None


@pytest.mark.parametrize("l2", [0, 1])
@pytest.mark.parametrize("xy", [XOR[0], 2 * XOR[0] - 1])
def test_pure_powers_do_not_help_with_xor(l2, xy):
    report = boundarylab.fit(xy, list(XOR[1]), degree=2, cross_terms=False, l2=l2).report()
    assert not np.any(report["weights"]) and report["bias"] == [0]


def test_softmax_gives_twin_classes_one_score():
    xy = [[0, 0], [1, 2], [1, 2], [0, 0], [4, 1], [5, 0]]
    report = boundarylab.fit(xy, list("aabbcc"), "softmax").report()
    assert report["weights"][0] == report["weights"][1] and report["bias"][0] == report["bias"][1]


def test_equal_word_shares_give_equal_weights():
    weights = boundarylab.fit([[1, 3], [3, 7]], ["a", "b"], "multinomial-nb").report()["weights"]
    assert weights[0] == weights[1]


@pytest.mark.parametrize("model", ["logistic", "softmax", "least-squares"])
def test_halfway_between_two_points_counts_as_positive(model):
    assert list(boundarylab.fit([[-1, 0], [1, 0]], ["a", "b"], model).predict([[0, 0]])) == ["b"]


def test_normalised_sigmoids_leave_the_saddle_that_they_start_on():
    weak, strong = (
        boundarylab.fit(2 * XOR[0] - 1, list(XOR[1]), "normalized-sigmoid", l2=l2).report()
        for l2 in (0.01, 1)
    )
    assert weak["outcome"] == "converged" and weak["objective"] < 0.7 * 4 * np.log(2)
    assert not np.any(strong["weights"])
