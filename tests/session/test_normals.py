"""Dragging the arrow of a hand-set line, and pointing at a point for its distance."""

import numpy as np
import pytest
from msgspec.structs import replace
from small_lesson import APART

from boundarylab.figure.marks import Label
from boundarylab.figure.page.layout import lay_out
from boundarylab.figure.page.page import Page
from boundarylab.scene.scene import OwnBoundary
from boundarylab.session.crosshair import FINE_STEP, STEP, UP
from boundarylab.session.editor import Editor
from boundarylab.session.normals import arrow_handle
from boundarylab.session.own_handles import handles_of
from boundarylab.session.pointer import Pointer
from boundarylab.session.session import Session

OWN = OwnBoundary((0.6, 0.8), -0.5)


def pointer_on(own):
    session = Session(replace(APART, own=own, layers={"normal": True}))
    session.run_waiting()
    return Pointer(Editor(session), lambda: lay_out(session.scene, Page(800, 600)))


def handle(pointer):
    return pointer.plot.to_page(arrow_handle(pointer.session.scene, pointer.plot)[0])


def pull(pointer, by):
    start = handle(pointer)
    pointer.press(start)
    for share in (0.5, 1):
        pointer.move(start + share * np.array(by))
    pointer.release()
    return pointer.session.scene.own


def test_a_longer_arrow_scales_w_and_b_together_even_under_a_shaky_hand():
    pointer = pointer_on(OWN)
    own = pull(pointer, (0.6 * 40 + 2, -0.8 * 40 + 1.5))
    factor = 1 + 40 * pointer.plot.unit[0] / own.arrow.scale
    assert (*own.weights, own.bias) == pytest.approx(factor * np.array([0.6, 0.8, -0.5]))
    pointer.session.undo()
    assert pointer.session.scene.own == OWN


def test_a_turned_arrow_turns_the_line_about_its_foot_and_stays_under_the_hand():
    pointer = pointer_on(OWN)
    start, first = handle(pointer), pull(pointer, (-90, 10))
    assert handle(pointer) == pytest.approx(np.add(start, (-90, 10)))
    second = pull(pointer, (20, 150))
    assert second.arrow.foot == pytest.approx(first.arrow.foot)
    for own in (OWN, first, second):
        assert np.dot(own.weights, first.arrow.foot) + own.bias == pytest.approx(0, abs=1e-12)
    assert first.weights[0] < 0 < first.weights[1] and second.weights[1] < 0


def test_an_arrow_that_is_pulled_out_of_the_plot_can_be_picked_up_again():
    pointer = pointer_on(OWN)
    pull(pointer, (5000, 0))
    assert pointer.plot.rect.right - 20 < handle(pointer)[0] < pointer.plot.rect.right


def test_without_the_layer_there_is_no_handle():
    pointer = pointer_on(OWN)
    assert not len(arrow_handle(replace(pointer.session.scene, layers={}), pointer.plot))


@pytest.mark.parametrize(("own", "text"), [(OWN, "distance +0.7"), (None, "distance +2")])
def test_pointing_at_a_point_gives_its_distance(own, text):
    pointer = pointer_on(own)
    pointer.move(pointer.plot.to_page(np.array([2.0, 0])) + 3)
    assert [mark.text for mark in pointer.marks() if isinstance(mark, Label)] == [text]
    pointer.leave()
    assert not [mark for mark in pointer.marks() if isinstance(mark, Label)]


def test_the_keyboard_drags_the_arrow_as_the_mouse_does():
    pointer = pointer_on(OWN)
    pointer.crosshair.spot = np.array(pointer.plot.to_data(*handle(pointer) + 3))
    pointer.grab()
    for _ in range(3):
        pointer.arrow(UP)
    pointer.enter()
    by_keys, by_mouse = pointer.session.scene.own, pull(pointer_on(OWN), (0, -3 * STEP))
    assert (*by_keys.weights, by_keys.bias) == pytest.approx((*by_mouse.weights, by_mouse.bias))
    assert pointer.session.scene.points == APART.points
    assert len(pointer.session.history.past) == 1 and not pointer.gesture


def test_the_keyboard_shifts_the_line_by_its_middle_handle_even_by_one_fine_step():
    pointer = pointer_on(OWN)
    pointer.crosshair.spot = handles_of(OWN, pointer.plot)[1]
    pointer.grab()
    pointer.arrow(UP, shifted=True)
    own = pointer.session.scene.own
    assert (*own.weights, own.bias) == pytest.approx(
        (0.6, 0.8, -0.5 - 0.8 * FINE_STEP * pointer.plot.unit[1])
    )


def test_a_point_that_is_nearer_than_any_handle_is_grabbed():
    pointer = pointer_on(OWN)
    pointer.crosshair.spot = APART.xy[0]
    pointer.grab()
    assert pointer.editor.selection.tolist() == [0] and not pointer.gesture
