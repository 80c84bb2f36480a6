"""What the plots about decisions draw, against scikit-learn, and what dragging on them does."""

import numpy as np
import pytest
from msgspec.structs import replace
from sklearn import metrics as peer
from sklearn.calibration import calibration_curve

from boundarylab.analysis.explaining.probe import probe_at
from boundarylab.analysis.fitting.fits import fit_panel
from boundarylab.analysis.scoring.metrics import metrics_of
from boundarylab.figure.kit.study import Studies
from boundarylab.figure.kit.thresholds import best_thresholds
from boundarylab.figure.marks import Area, Curve, Ink, Label, Markers
from boundarylab.figure.maths.equations import boundary_equations
from boundarylab.figure.plots.registry import PLOTS
from boundarylab.figure.studies import run_studies
from boundarylab.lessons.quantities import value_of
from boundarylab.scene.datasets import example_scene
from boundarylab.scene.panels import make_panel
from boundarylab.scene.scene import Costs

NOISY = example_scene("imbalanced", 300, 0.6)


class Drawn:
    def __init__(self, plot, scene=NOISY, model="logistic", **settings):
        self.scene = scene = replace(scene, panels=(make_panel(model, settings), *scene.panels[1:]))
        self.plot, self.fit = PLOTS[plot], fit_panel(scene, scene.panel)
        *_, studies = run_studies(scene, [plot])
        self.chart = self.plot.chart(scene, self.fit, studies)
        self.keys = [key.text for key in self.chart.keys]

    def marks(self, kind, **fields):
        chosen = [mark for mark in self.chart.marks if isinstance(mark, kind)]
        return [mark for mark in chosen if all(getattr(mark, name) == fields[name] for name in fields)]

    def truth_and_shares(self, held=False):
        rows = self.fit.sample.held == held
        return self.fit.sample.y[rows], self.fit.classifier.probabilities(self.scene.xy[rows])[:, 1]

    def dragged_to(self, *spot):
        scene = self.plot.drag(self.fit, Studies(), spot, spot).change(self.scene)
        return fit_panel(scene, scene.panel)


def area_under(curve):
    return abs(np.trapezoid(*curve.lines[0].T[::-1]))


@pytest.mark.parametrize(
    ("plot", "area"), [("roc", peer.roc_auc_score), ("precision-recall", peer.average_precision_score)]
)
@pytest.mark.parametrize("model", ["logistic", "knn"])
def test_the_stated_area_is_scikit_learns_and_lies_under_the_curve(plot, area, model):
    drawn = Drawn(plot, replace(NOISY, test_fraction=0.3), model)
    for held, name, dash in ((True, "held out", "solid"), (False, "training", "dash")):
        expected = area(*drawn.truth_and_shares(held))
        (curve,) = drawn.marks(Curve, dash=dash)
        assert area_under(curve) == pytest.approx(expected, abs=1e-3)
        assert f"{name}, area {expected:.3f}" in drawn.keys


@pytest.mark.parametrize("model", ["logistic", "perceptron"])
def test_the_dots_are_the_threshold_in_use_and_follow_a_drag(model):
    roc, other = Drawn("roc", model=model), Drawn("precision-recall", model=model)
    now = metrics_of(roc.fit, False)
    assert roc.marks(Markers)[0].xy[0] == pytest.approx([1 - now.specificity, now.recall])
    assert other.marks(Markers)[0].xy[0] == pytest.approx([now.recall, now.precision])
    for drawn in (roc, other):
        vertex = (line := drawn.marks(Curve, dash="solid")[0].lines[0])[2 * (len(line) // 6)]
        moved = Drawn(drawn.plot.name, model=model, threshold=drawn.dragged_to(*vertex).threshold)
        assert moved.marks(Markers)[0].xy[0] == pytest.approx(vertex)
    assert [metrics_of(roc.dragged_to(end, end), False).recall for end in (-1, 2)] == [0, 1]


def test_compared_panels_keep_their_curves_when_the_same_scene_is_opened_again():
    """The session then keeps its fit, whose points are equal to the study's but another object."""
    drawn = Drawn("roc", replace(NOISY, panels=(*NOISY.panels, make_panel("qda"))))
    reopened = replace(drawn.scene, points=drawn.scene.points.changed())
    *_, studies = run_studies(reopened, ["roc"])
    assert [key.text for key in drawn.plot.chart(reopened, drawn.fit, studies).keys] == drawn.keys


def test_compared_panels_share_the_plot_each_with_its_own_threshold():
    scene = replace(NOISY, panels=(*NOISY.panels, make_panel("qda", {"threshold": 0.1})))
    drawn, second = Drawn("roc", scene), metrics_of(fit_panel(scene, scene.panels[1]), False)
    _, curve = drawn.marks(Curve, dash="solid")
    assert area_under(curve) == pytest.approx(second.roc_auc, abs=1e-3)
    assert drawn.keys[1].endswith(f"area {second.roc_auc:.3f}")
    assert drawn.marks(Markers, color=curve.color)[0].xy[0] == pytest.approx(
        [1 - second.specificity, second.recall]
    )


def test_three_classes_each_stand_against_the_rest_and_have_no_threshold():
    drawn = Drawn("roc", example_scene("iris"), "softmax")
    shares = drawn.fit.classifier.probabilities(drawn.scene.xy)
    for k, each in enumerate(drawn.scene.classes):
        expected = peer.roc_auc_score(drawn.fit.sample.y == k, shares[:, k])
        assert area_under(*drawn.marks(Curve, color=each.color)) == pytest.approx(expected, abs=1e-3)
    assert not drawn.marks(Markers) and drawn.plot.click(drawn.fit, Studies(), (0.5, 0.5)) is None
    assert not PLOTS["scores"].applies(drawn.scene)


def test_the_histograms_hold_each_class_and_the_line_cuts_them():
    drawn = Drawn("scores", threshold=0.2)
    truth, shares = drawn.truth_and_shares()
    for bars, k, sign in zip(drawn.marks(Area), (1, 0), (1, -1), strict=True):
        counts = np.histogram(shares[truth == k], 25, (0, 1))[0]
        assert bars.color == NOISY.classes[k].color
        assert bars.rings[0][1:-1:2, 1] == pytest.approx(sign * counts / counts.sum())
    assert drawn.marks(Curve, color=Ink.ACCENT)[0].lines[0][:, 0] == pytest.approx(0.2)
    (passed, alarms), (missed, found) = peer.confusion_matrix(truth, shares >= 0.2)
    texts = [f"{missed} missed", f"{found} found", f"{passed} passed", f"{alarms} false alarms"]
    assert [label.text for label in drawn.marks(Label)] == texts
    assert [drawn.dragged_to(x, 0).threshold for x in (-3, 0.3504, 7)] == [0, 0.35, 1]


@pytest.mark.parametrize("costs", [Costs(5, 1), Costs(1, 3), Costs(40, 0.5)])
def test_the_best_thresholds_and_the_line_of_equal_cost(costs):
    drawn = Drawn("roc", replace(NOISY, costs=costs))
    truth, shares = drawn.truth_and_shares()

    def cost(threshold):
        said = shares >= threshold
        return costs.miss * (~said & (truth == 1)).sum() + costs.false_alarm * (said & (truth == 0)).sum()

    theory, points = (each.threshold for each in best_thresholds(drawn.scene, drawn.fit))
    assert theory * costs.miss == pytest.approx((1 - theory) * costs.false_alarm)
    assert cost(points) == min(map(cost, [*shares, 1]))
    x, y = np.vstack(
        [drawn.marks(Curve, color=Ink.ALERT)[0].lines[0], drawn.marks(Markers, shape="star")[0].xy]
    ).T
    along = costs.miss * (1 - y) * truth.sum() + costs.false_alarm * x * (1 - truth).sum()
    assert along == pytest.approx(cost(points))


def test_a_model_without_probabilities_has_no_best_in_theory_and_no_calibration():
    drawn = Drawn("roc", replace(NOISY, costs=Costs(5, 1)), "svm")
    assert "best on points" in drawn.keys and "best in theory" not in drawn.keys
    assert not PLOTS["calibration"].applies(drawn.scene)


@pytest.mark.parametrize("model", ["gaussian-nb", "knn"])
def test_calibration_is_scikit_learns_with_the_count_in_each_bin(model):
    drawn = Drawn("calibration", replace(NOISY, test_fraction=0.4), model)
    truth, shares = drawn.truth_and_shares(held=True)
    observed, predicted = calibration_curve(truth, shares, n_bins=10)
    assert np.allclose(drawn.marks(Curve, dash="solid")[0].lines[0].T, [predicted, observed])
    counts = [int(label.text) for label in drawn.marks(Label)]
    assert (len(counts), sum(counts), counts[0]) == (10, len(truth), (shares <= 0.1).sum())


def test_a_threshold_that_leaves_no_boundary_has_no_equation():
    drawn = Drawn("roc", model="logistic", threshold=0)
    assert boundary_equations(drawn.scene, drawn.fit.result, drawn.fit) == []


@pytest.mark.parametrize("model", ["logistic", "softmax", "lda"])
def test_the_equation_and_the_probe_follow_the_threshold(model):
    drawn = Drawn("roc", model=model, threshold=0.2)
    scene, fit = drawn.scene, drawn.fit
    line, note = boundary_equations(scene, fit.result, fit)
    first, second, bias = (
        float(each.partition("\\")[0]) for each in line[:-4].replace("- ", "-").replace("+ ", "").split()
    )
    spot = np.array([[1.0, -(bias + first) / second]])
    assert fit.classifier.probabilities(spot)[0, 1] == pytest.approx(0.2, abs=0.003)
    assert note.endswith("b + 1.39")
    assert probe_at(scene, fit, *(spot[0] + 0.1)).verdict.startswith("P(B) is at least the threshold 0.2, so")
    assert probe_at(scene, fit, *(spot[0] - 0.1)).verdict.endswith(
        "below the threshold 0.2, so the class is “A”."
    )


def test_lessons_can_quote_the_decision():
    drawn = Drawn("roc", replace(NOISY, costs=Costs(4, 1), test_fraction=0.3), threshold=0.3)
    (_, alarms), (missed, found) = peer.confusion_matrix(
        (pair := drawn.truth_and_shares())[0], pair[1] >= 0.3
    )
    expected = {
        "threshold": 0.3,
        "recall": found / (found + missed),
        "misses": missed,
        "false_alarms": alarms,
        "errors": missed + alarms,
        "cost": 4 * missed + alarms,
        "theory_threshold": 0.2,
        "test_roc_auc": peer.roc_auc_score(*drawn.truth_and_shares(held=True)),
    }
    assert {name: value_of(name, drawn.scene, [drawn.fit]) for name in expected} == pytest.approx(expected)
