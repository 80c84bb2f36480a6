import threading

from gui_driver import click, settle, wait_until
from PySide6.QtTest import QTest

from boundarylab.session import drawings


def test_a_fault_in_a_drawing_is_said_on_the_canvas_and_ends_the_waiting(window, qtbot, monkeypatch):
    monkeypatch.setattr(drawings, "draw_panels", lambda *_: 1 / 0)
    with qtbot.capture_exceptions() as faults:
        click(window, (0, -3))
        settle(window)
    assert faults[0][0] is ZeroDivisionError
    assert "went wrong" in window.canvas.figure.plots[0].note.text


def test_the_inspector_waits_for_a_slow_picture_and_then_catches_up(window, monkeypatch):
    go_on, draw_panels, scores = threading.Event(), drawings.draw_panels, window.inspector.scores
    wait_until(lambda: window.inspector.settled)
    worked_on = []
    monkeypatch.setattr(
        scores, "work", lambda inputs, work=scores.work: worked_on.append(inputs.fit) or work(inputs)
    )
    monkeypatch.setattr(drawings, "draw_panels", lambda *given: go_on.wait(60) and draw_panels(*given))
    click(window, (0, -3))
    wait_until(lambda: window.session.fit)
    QTest.qWait(500)
    before = list(worked_on)
    go_on.set()
    wait_until(lambda: window.inspector.settled)
    assert not before and worked_on == [window.session.fit]
