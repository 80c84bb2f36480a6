import numpy as np
import pytest
from msgspec.structs import replace
from small_lesson import APART

from boundarylab.figure.page.layout import lay_out
from boundarylab.figure.page.page import Page
from boundarylab.scene.panels import make_panel
from boundarylab.session.crosshair import RIGHT, STEP
from boundarylab.session.editor import Editor
from boundarylab.session.pointer import Pointer


@pytest.fixture
def pointer(session):
    return Pointer(Editor(session, seed=0), lambda: lay_out(session.scene, Page(800, 600)))


def at(pointer, x, y):
    return pointer.plot.to_page(np.array([x, y], dtype=float))


def sweep(pointer, *spots, **press):
    first, *others = [at(pointer, *spot) for spot in spots]
    pointer.press(first, **press)
    for position in others:
        pointer.move(position)
    pointer.release()


def test_a_shaky_click_adds_a_point_of_the_current_class_where_it_began(session, pointer):
    pointer.editor.pick_class(1)
    sweep(pointer, (0, 2), (0.02, 2))
    assert session.scene.points.X[-1] == pytest.approx([0, 2])
    assert session.scene.points.counts == {0: 2, 1: 3}


def test_a_drag_moves_a_point_in_one_undo_step(session, pointer):
    sweep(pointer, (2, 0), (2, 1), (1, -2))
    assert session.scene.points.X[2] == pytest.approx([1, -2])
    assert not session.in_gesture
    session.undo()
    assert session.scene == APART


def test_dragging_an_empty_spot_pans_and_the_wheel_keeps_the_spot_under_it(session, pointer):
    sweep(pointer, (1, 2), (2, 3))
    assert session.scene.box.centre == pytest.approx((-1, -1))
    position, width = at(pointer, 2, 0), session.scene.box.width
    pointer.zoom(position, 2)
    assert (*at(pointer, 2, 0), session.scene.box.width) == pytest.approx((*position, width / 2))
    assert not session.history.past


def test_a_box_selects_points_which_then_move_together(session, pointer):
    sweep(pointer, (1, -1), (4.5, 2), shifted=True)
    sweep(pointer, (2, 0), (2, -1))
    assert pytest.approx(np.outer([0, 0, 1, 1], [0, -1])) == session.scene.points.X - APART.points.X


def test_a_fast_eraser_takes_what_lies_between_two_events_and_nothing_beyond(session, pointer):
    pointer.editor.use_tool("erase")
    sweep(pointer, (-3, 0), (0, 0))
    assert session.scene.points.X.tolist() == [[-4, 1], [2, 0], [4, 1]]


def test_the_right_button_removes_only_a_point_that_is_under_it(session, pointer):
    for spot in ((0, 0), (4, 1)):
        sweep(pointer, spot, button="right")
    assert session.scene.points.X.tolist() == APART.points.X[:3].tolist()


def test_the_spray_adds_a_point_at_each_tick(session, pointer):
    pointer.editor.use_tool("spray")
    pointer.press(at(pointer, 0, 2))
    for _ in range(5):
        pointer.gesture.tick()
    pointer.release()
    assert session.scene.points.X[4:] == pytest.approx(np.tile([0, 2], (6, 1)), abs=1)
    assert len(session.history.past) == 1


def test_an_undo_in_mid_drag_lets_go_of_the_point_that_it_takes_away(session, pointer):
    sweep(pointer, (0, 2))
    pointer.press(at(pointer, 0, 2))
    session.undo()
    pointer.move(at(pointer, 1, 1))
    pointer.release()
    assert session.scene == APART


def test_the_probe_follows_until_a_click_leaves_it(session, pointer):
    pointer.editor.use_tool("probe")
    pointer.move(at(pointer, 1, 1))
    assert session.scene.probe == pytest.approx((1, 1))
    sweep(pointer, (2, 2))
    pointer.move(at(pointer, 3, 3))
    assert session.scene.probe == pytest.approx((2, 2))


def test_the_crosshair_grabs_and_moves_the_nearest_point(session, pointer):
    crosshair, plot = pointer.crosshair, pointer.plot
    crosshair.move(RIGHT, plot)
    pointer.grab()
    crosshair.move(RIGHT, plot)
    assert session.scene.points.X[2] == pytest.approx([2 + STEP * plot.unit[0], 0])


def test_a_probe_left_by_a_point_whose_support_it_explains_lies_on_that_point(session, pointer):
    session.edit("SVM", lambda scene: replace(scene, panels=(make_panel("svm"),)))
    session.run_waiting()
    pointer.editor.use_tool("probe")
    point = session.scene.xy[0]
    sweep(pointer, point + session.scene.box.width / 200)
    assert session.scene.probe == tuple(point)
