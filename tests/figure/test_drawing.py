import numpy as np
import pytest
from msgspec.structs import asdict, replace

from boundarylab.data.dataset import Dataset
from boundarylab.figure.compose import Workings, compose, study
from boundarylab.figure.layers import boundaries, disagreement, errors, points, support
from boundarylab.figure.layers.registry import shown_layers
from boundarylab.figure.marks import Area, Axis, Curve, Ink, Label, Markers, Segments
from boundarylab.figure.page.page import Page
from boundarylab.figure.ticks import ticks_for
from boundarylab.geometry.box import Box
from boundarylab.scene import edits
from boundarylab.scene.datasets import empty_scene, example_scene, first_scene, scene_from
from boundarylab.scene.panels import make_panel

WINDOW = Page(760, 600, live=True)


def figure_of(scene, page=WINDOW):
    return compose(scene, page, study(scene, page))


def scene_with(first, second, model, **settings):
    y = np.repeat([0, 1], [len(first), len(second)])
    scene = scene_from(Dataset(np.array([*first, *second], dtype=float), y, ("A", "B")))
    return edits.set_panel(scene, make_panel(model, settings))


def marks_like(figure, style):
    def look(mark):
        return {name: value for name, value in asdict(mark).items() if name not in ("xy", "rings", "lines")}

    return [mark for mark in figure.plots[0].marks if look(mark) == look(style)]


def spots(figure, style):
    return sorted(spot for mark in marks_like(figure, style) for spot in mark.xy.tolist())


def test_the_first_picture_has_its_four_ambiguous_regions_and_their_shares():
    figure = figure_of(first_scene())
    hatched = {id(mark.rings) for mark in figure.plots[0].marks if isinstance(mark, Area) and mark.hatch}
    assert len(hatched) == 4
    assert [key.text[-1] for _, key in figure.keys[3:]] == ["%", "%"]


def test_one_switch_resolves_ambiguity():
    figure = figure_of(edits.switch_layer(first_scene(), "ambiguous", False))
    assert [mark.hatch for mark in figure.plots[0].marks if isinstance(mark, Area)] == [None] * 3


def test_each_binary_line_has_its_class_colour_on_the_side_that_it_claims():
    scene = first_scene()
    workings = study(scene, WINDOW)
    curves = [mark for mark in compose(scene, WINDOW, workings).plots[0].marks if isinstance(mark, Curve)]
    for number, each in enumerate(scene.classes):
        (edge,) = [curve for curve in curves if curve.color == each.color]
        assert (workings.fits[0].classifier.scorer.at(edge.lines[0])[:, number] > 0).all()


def test_a_singled_out_classifier_relabels_or_leaves_out_the_others():
    rest = figure_of(replace(first_scene(), focus=0))
    grey = [m for m in rest.plots[0].marks if isinstance(m, Markers) and m.color is points.REST.color]
    assert sum(len(mark.xy) for mark in grey) == 50
    assert "Only A (25 points) against the rest (50)" in [text.text for text in rest.texts]
    pair = figure_of(replace(edits.set_panel(first_scene(), make_panel("ovo")), focus=0))
    faint = [m.color for m in pair.plots[0].marks if isinstance(m, Markers) and m.opacity < 1]
    assert faint == [first_scene().classes[2].color]


def test_max_margin_shows_its_gap_and_rings_a_mid_edge_point_faintly():
    figure = figure_of(scene_with([(0, 0), (0, 1), (0, 2), (-2, 1)], [(3, 1), (5, 5)], "max-margin"))
    assert spots(figure, support.SUPPORT) == [[0, 0], [0, 2], [3, 1]]
    assert spots(figure, support.FAINT) == [[0, 1]]
    assert np.allclose(
        marks_like(figure, Curve((), Ink.ACCENT, 2.4, meaning="shortest gap"))[0].lines[0], [(0, 1), (3, 1)]
    )
    assert [mark.text for mark in figure.plots[0].marks if isinstance(mark, Label)] == ["width 3"]


@pytest.mark.parametrize("standardize", [False, True])
def test_slack_ends_on_the_point_s_own_margin_line(standardize):
    scene = edits.set_panel(example_scene("overlap"), make_panel("svm", {"standardize": standardize}))
    workings = study(scene, WINDOW)
    marks = compose(scene, WINDOW, workings).plots[0].marks
    positive, negative = (m.ends for m in marks if isinstance(m, Segments))
    assert np.allclose(workings.fits[0].classifier.scorer.at(positive[:, 1]), 1)
    assert np.allclose(workings.fits[0].classifier.scorer.at(negative[:, 1]), -1)


def test_pairwise_margins_stay_where_one_of_the_pair_wins():
    scene = edits.set_panel(first_scene(), make_panel("svm"))
    workings = study(scene, WINDOW)
    classifier = workings.fits[0].classifier
    dashed = [
        m
        for m in compose(scene, WINDOW, workings).plots[0].marks
        if isinstance(m, Curve) and m.dash == "dash"
    ]
    for side, curve in zip(classifier.sides, dashed, strict=True):
        middles = np.array([line[:2].mean(axis=0) for line in curve.lines])
        assert set(classifier.predict(middles)) == set(side)


def test_hulls_explain_no_curved_boundary():
    for panel in (make_panel("max-margin", {"degree": 2}), make_panel("svm", {"kernel": "rbf"})):
        assert "hulls" not in shown_layers(replace(first_scene(), layers={"hulls": True}), panel)


APART = [(0, 0), (1, 2)], [(4, 0), (5, 3)]
CROSSED = [(0, 0), (2, 2)], [(0, 2), (2, 0)]


@pytest.mark.parametrize(
    ("scene", "words"),
    [
        (empty_scene(), "no points"),
        (edits.add_points(empty_scene(), (1, 1), 0), "second class"),
        (edits.add_class(scene_with(*APART, "logistic")), "“C” has no points"),
        (scene_with([(0, 0), (1, 1)], [(1, 1), (3, 0)], "logistic"), "(1, 1) is both “A” and “B”"),
        (scene_with([(0, 0), (1, 1)], [(2, 2), (3, 3)], "logistic"), "one line"),
        (scene_with(*APART, "logistic", l2=0), "without end"),
        (scene_with(*CROSSED, "max-margin"), "separates"),
        (edits.switch_layer(scene_with(*CROSSED, "none"), "hulls", True), "overlap, so no line separates"),
        (scene_with([(-1, 0)], [(1, 1)], "multinomial-nb"), "negative"),
    ],
)
def test_trouble_is_a_sentence_on_the_canvas(scene, words):
    assert words in figure_of(scene).plots[0].note.text


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768), (800, 800), (600, 1400)])
@pytest.mark.parametrize("count", range(1, 7))
def test_panels_share_one_view_with_equal_scales_and_the_legend_hides_none_of_it(size, count):
    scene = edits.set_panels(first_scene(), [make_panel("ova")] * count)
    page = Page.for_export(*size, scene)
    figure = figure_of(scene, page)
    rects = [plot.viewport.rect for plot in figure.plots] + [rect for rect, _ in figure.keys]
    for index, rect in enumerate(rects):
        assert rect.left >= 0 and rect.top >= 0 and rect.right <= page.width and rect.bottom <= page.height
        for other in rects[:index]:
            apart = max(
                rect.left - other.right,
                other.left - rect.right,
                rect.top - other.bottom,
                other.top - rect.bottom,
            )
            assert apart > -1e-9
    assert len({plot.viewport.box for plot in figure.plots}) == 1
    assert np.isclose(*figure.plots[0].viewport.unit)
    assert figure.plots[0].viewport.box.contains(scene.points.X).all()


def test_an_exact_view_is_drawn_exactly():
    scene = replace(first_scene(), view=Box(-6, 6, -6, 6))
    figure = figure_of(scene, Page.for_export(1920, 1080, scene, exact_view=True))
    assert np.allclose(figure.plots[0].viewport.box, scene.view)


def test_ticks_far_from_the_origin_count_from_a_named_offset():
    ticks = ticks_for(Axis("t"), 1e9, 1e9 + 4, 4)
    assert (ticks.title, ticks.labels) == ("t − 1000000000", ("0", "1", "2", "3", "4"))


def test_classes_on_the_very_same_points_draw_no_rounding_noise():
    scene = scene_with([(0, 0), (1, 1)], [(0, 0), (1, 1)], "svm", kernel="rbf")
    assert marks_like(figure_of(scene), boundaries.BOUNDARY)[0].lines == []


def test_a_singled_out_classifier_is_scored_on_its_own_points():
    figure = figure_of(replace(edits.set_panel(first_scene(), make_panel("ovo")), focus=0))
    assert "50 of 50 correct (100.0%)" in [text.text for text in figure.texts]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({"learning_rate": 0.12}, "lower the learning rate"), ({"learning_rate": 1e-6}, "standardize")],
)
def test_unfinished_descent_gives_the_advice_that_fits(settings, advice):
    scene = edits.set_panel(
        example_scene("overlap"), make_panel("logistic", {"solver": "gd", "max_iter": 200, **settings})
    )
    assert advice in figure_of(scene).plots[0].note.text


def test_without_a_boundary_nothing_is_called_wrong():
    scene = edits.set_panels(example_scene("overlap"), [make_panel("logistic"), make_panel("max-margin")])
    scene = replace(scene, layers={"errors": True, "truth": True, "disagreement": True})
    for active in (0, 1):
        figure = figure_of(replace(scene, active=active))
        assert not [text for text in figure.texts if "differs" in text.text]
        assert not [mark for mark in figure.plots[1].marks if mark.color == disagreement.SHADE.color]
    alone = figure_of(edits.set_panels(scene, scene.panels[1:]))
    assert spots(alone, errors.ERROR) == []
    assert [text for text in alone.texts if text.text.startswith("best possible error")]


def test_a_singled_out_pair_has_its_own_margin_width():
    scene = replace(edits.set_panel(first_scene(), make_panel("svm")), focus=1)
    workings = study(scene, WINDOW)
    width = 2 / np.linalg.norm(workings.fits[0].classifier.scorer.weights[1])
    assert f"margin band {width:.3g} wide" in [key.text for _, key in compose(scene, WINDOW, workings).keys]


def test_a_standardized_margin_says_that_it_is_not_in_the_axes_units():
    figure = figure_of(scene_with([(0, 0), (0, 1)], [(10, 0), (10, 1)], "max-margin", standardize=True))
    assert {"margin band 2 s.d. wide", "shortest gap in s.d."} <= {key.text for _, key in figure.keys}
    assert [mark.text for mark in figure.plots[0].marks if isinstance(mark, Label)] == ["width 2 s.d."]


def test_among_panels_an_equation_and_a_side_plot_name_theirs():
    scene = replace(first_scene(), panels=(make_panel("ova"), make_panel("softmax")), active=1)
    texts = {text.text for text in figure_of(scene, Page(960, 540, equation=True, plots=("loss",))).texts}
    assert {"Softmax:", "Loss: Softmax"} <= texts


@pytest.mark.parametrize(("ymin", "ymax", "at_bottom"), [(-9, 1.1, True), (-0.1, 9, False), (-5, 5, False)])
def test_a_note_takes_the_edge_where_it_hides_fewer_points(ymin, ymax, at_bottom):
    scene = scene_with([(0, 0), (1, 1)], [(0, 1), (1, 0)], "max-margin")
    scene = replace(scene, view=Box(-2, 3, ymin, ymax), equal_aspect=False)
    note = figure_of(scene, Page(760, 600, live=True, exact_view=True)).plots[0].note
    assert note.at_bottom == at_bottom


def test_a_curved_band_claims_no_width():
    scene = scene_with([(0, 0), (0, 1)], [(3, 0), (3, 1)], "svm", kernel="rbf")
    assert "margin band" in [key.text for _, key in figure_of(scene).keys]


def test_the_note_is_a_layer():
    scene = scene_with([(0, 0), (1, 1)], [(0, 1), (1, 0)], "max-margin")
    assert figure_of(scene).plots[0].note
    assert figure_of(replace(scene, layers={"notes": False})).plots[0].note is None


def test_in_a_crowd_every_point_is_drawn_once_and_no_class_buries_the_other():
    first, second = np.random.default_rng(0).normal(size=(2, 4000, 2))
    marks = figure_of(scene_with(first, second, "none")).plots[0].marks
    drawn = [(mark.color, *spot) for mark in marks for spot in mark.xy.tolist()]
    assert len(drawn) == len(set(drawn)) == 8000
    assert np.mean([color == drawn[-1][0] for color, *_ in drawn[-500:]]) == pytest.approx(0.5, abs=0.05)


def test_twin_panels_that_share_a_fit_disagree_while_one_is_at_an_earlier_step():
    panels = (make_panel("softmax"),) * 2
    scene = replace(first_scene(), panels=panels, layers={"disagreement": True}, iteration=0)
    workings = study(scene, WINDOW)
    shared = Workings(workings.fits[:1] * 2, workings.studies)
    marks = compose(scene, WINDOW, shared).plots[1].marks
    assert [mark for mark in marks if mark.color == disagreement.SHADE.color and mark.rings]


def test_a_label_stays_put_under_the_probe_in_an_export_as_it_does_in_the_window():
    """The window draws a layer again for a new probe only if the layer says that it follows it."""

    def names(scene):
        return [mark.at for mark in figure_of(scene).plots[0].marks if isinstance(mark, Label)]

    scene = edits.set_panel(first_scene(), make_panel("ovo"))
    assert names(replace(scene, probe=names(scene)[0])) == names(scene)
