import numpy as np
import pytest
from msgspec.structs import replace
from PySide6.QtGui import QImage, QPainter

from boundarylab.figure.compose import compose, study
from boundarylab.figure.figure import Figure, Plot, Rect, Viewport
from boundarylab.figure.marks import Markers
from boundarylab.figure.outlines import hatch_segments, near_rings, near_segments
from boundarylab.figure.page.page import Page
from boundarylab.figure.themes import THEMES
from boundarylab.geometry.box import Box
from boundarylab.paint.painter import paint
from boundarylab.paint.runtime import load_font
from boundarylab.scene.classes import MARKERS
from boundarylab.scene.datasets import example_scene
from boundarylab.scene.panels import make_panel

PAGE = Page(640, 480)


def pixels(figure, theme="light", live=False):
    load_font()
    image = QImage(int(figure.width), int(figure.height), QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint(figure, painter, THEMES[theme], 1, live=live)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., 2::-1].astype(int)


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(
    ("example", "model", "settings"),
    [
        ("blobs", "ovo", {}),
        ("blobs", "softmax", {"degree": 3}),
        ("spirals", "svm", {"kernel": "rbf", "gamma": 1}),
    ],
)
def test_the_pixel_at_a_spot_has_the_colour_of_the_prediction(qapp, example, model, settings, live):
    hidden = dict.fromkeys(["points", "boundaries", "binary", "ambiguous", "margins", "support"], False)
    scene = replace(example_scene(example), panels=(make_panel(model, settings),), layers=hidden)
    workings = study(scene, PAGE)
    figure = compose(scene, PAGE, workings)
    viewport, picture = figure.plots[0].viewport, pixels(figure, live=live)
    inner = viewport.rect.inset(3, 3, 3, 3)
    places = np.random.default_rng(0).integers(
        (inner.left, inner.top), (inner.right, inner.bottom), (3000, 2)
    )

    def predicted(dx, dy):
        spots = [viewport.to_data(x + 0.5 + dx, y + 0.5 + dy) for x, y in places]
        return workings.fits[0].classifier.predict(np.array(spots))

    around = np.array([predicted(dx, dy) for dx in (-1.5, 0, 1.5) for dy in (-1.5, 0, 1.5)])
    clear = (around == around[0]).all(axis=0)
    tints = np.array([255 - 0.17 * (255 - np.array(list(bytes.fromhex(c.color[1:])))) for c in scene.classes])
    assert clear.mean() > 0.9
    assert np.abs(picture[places[:, 1], places[:, 0]] - tints[around[0]])[clear].max() <= 2


def one_mark(mark, side=40):
    return Figure(side, side, (Plot(Viewport(Rect(0, 0, side, side), Box(-1, 1, -1, 1)), (mark,)),))


def test_classes_differ_by_shape_alone(qapp):
    masks = [
        pixels(one_mark(Markers(np.zeros((1, 2)), "#000000", shape, 24)))[..., 0] < 128 for shape in MARKERS
    ]
    assert min((mask != other).sum() for index, mask in enumerate(masks) for other in masks[:index]) > 15


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize("size", [3, 10])
def test_a_marker_is_centred_on_its_point(qapp, size, live):
    ink = (
        255
        - pixels(one_mark(Markers(np.array([(0.31, -0.42)]), "#000000", size=size)), live=live)[2:-2, 2:-2, 0]
    )
    centre = np.average(np.indices(ink.shape).reshape(2, -1), axis=1, weights=ink.ravel()) + 2.5
    assert np.abs(centre - (28.4, 26.2)).max() <= 0.6


def test_the_print_theme_has_no_colour(qapp):
    scene = example_scene("blobs")
    assert np.ptp(pixels(compose(scene, PAGE, study(scene, PAGE)), "print"), axis=2).max() == 0


def test_hatching_fills_a_ring_and_spares_its_hole():
    segments = hatch_segments([Box(0, 100, 0, 100).outline, Box(20, 80, 20, 80).outline], "rising", pitch=1)
    assert np.hypot(*(segments[:, 1] - segments[:, 0]).T).sum() == pytest.approx(100**2 - 60**2, rel=0.01)
    assert not Box(21, 79, 21, 79).contains(segments.mean(axis=1)).any()


def test_far_geometry_is_cut_without_moving_what_shows():
    rect = Rect(0, 0, 100, 100)
    assert np.allclose(
        near_segments(np.array([[(-1e9, -1e9), (1e9, 1e9)]]), rect), [[(-50, -50), (150, 150)]]
    )
    (ring,) = near_rings([np.array([(-1e9, 30), (1e9, 30), (0, 1e9), (-1e9, 30)])], rect)
    assert np.allclose([ring.min(axis=0), ring.max(axis=0)], [(-50, 30), (150, 150)], atol=1e-4)


def test_dots_blend_with_earlier_marks_but_not_with_their_own(qapp):
    alone, twice, shared, corner = (20.5, 20.5), (40.5, 20.5), (60.5, 20.5), (0.5, 0.5)
    first = Markers(np.array([alone, twice, twice, shared, corner]), "#cc2200", size=3.5)
    second = Markers(np.array([shared, (-900, 5000)]), "#0044aa", size=3.5, opacity=0.5)
    viewport = Viewport(Rect(0, 0, 100, 100), Box(0, 100, 0, 100))
    picture = pixels(Figure(100, 100, (Plot(viewport, (first, second), framed=False),)))
    red = 0.8 * np.array([0xCC, 0x22, 0]) + 0.2 * 255
    mixed = 0.4 * np.array([0, 0x44, 0xAA]) + 0.6 * red
    for (row, column), color in {(79, 20): red, (79, 40): red, (99, 0): red, (79, 60): mixed}.items():
        assert picture[row, column] == pytest.approx(color, abs=2)
    assert (picture != 255).any(axis=2).sum() == 3 * 9 + 4


def test_the_screen_keeps_its_dots_only_while_they_and_the_view_stay_the_same(qapp):
    xy = np.random.default_rng(0).uniform(size=(500, 2))
    dots, viewport = Markers(xy, "#0072b2", size=3), Viewport(Rect(10, 10, 80, 80), Box(0, 1, 0, 1))
    changes = ({}, {"xy": xy / 2}, {"color": "#e69f00"}, {"size": 2}, {"opacity": 0.5})
    plots = [Plot(viewport, (replace(dots, **change),)) for change in changes]
    plots.append(Plot(replace(viewport, box=Box(0, 2, 0, 1)), (dots,)))
    for figure in (Figure(100, 100, (plot,)) for plot in plots * 2):
        assert (pixels(figure, live=True) == pixels(figure)).all()
