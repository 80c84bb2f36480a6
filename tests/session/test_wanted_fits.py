import subprocess
import sys

import pytest
from msgspec.structs import replace
from small_lesson import APART, CLOSER

from boundarylab.figure.page.page import Page
from boundarylab.scene import edits
from boundarylab.scene.datasets import example_scene
from boundarylab.scene.panels import make_panel
from boundarylab.session import fitting
from boundarylab.session.drawings import CanvasDrawings
from boundarylab.session.playback import SECONDS_PER_STEP, Playback
from boundarylab.session.runners import Runner
from boundarylab.session.session import Session

LOGISTIC = replace(example_scene("overlap", 30), panels=(make_panel("logistic", {}),), plots=())


@pytest.fixture
def fitted(monkeypatch):
    """The model of each fit that is run, and whether it is a draft."""
    calls, fit_panel = [], fitting.fit_panel

    def counted(scene, panel, draft, earlier):
        calls.append((panel.model, draft))
        return fit_panel(scene, panel, draft=draft, earlier=earlier)

    monkeypatch.setattr(fitting, "fit_panel", counted)
    return calls


def test_the_session_loads_no_qt_and_starts_no_thread():
    program = """
import importlib, pkgutil, sys, threading
import boundarylab.session as package
from boundarylab.scene.datasets import first_scene
for module in pkgutil.iter_modules(package.__path__):
    importlib.import_module(f"boundarylab.session.{module.name}")
session = package.session.Session(first_scene())
session.run_waiting()
assert session.fit and "PySide6" not in sys.modules and threading.active_count() == 1
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_only_the_newest_scene_is_fitted(session, fitted):
    for x in (1.0, 0.5, 0.0):
        session.edit("move", lambda scene, x=x: edits.move_points(scene, [2], [[x, 0]]))
    assert (session.fit, session.fitted_scene, session.at_rest) == (None, APART, False)
    session.run_waiting()
    assert fitted == [("max-margin", False)]
    assert session.fit.classifier.scorer.weights.ravel() == pytest.approx([1, 0], abs=1e-6)


def test_looking_and_an_unchanged_panel_need_no_fit(session, fitted):
    session.adjust(probe=(0.0, 0.0))
    assert session.up_to_date
    session.edit("compare", lambda scene: edits.add_panel(scene, make_panel("logistic", {})))
    session.run_waiting()
    assert fitted == [("logistic", False)]


def test_a_gesture_gets_drafts_and_its_end_a_cold_fit(session, fitted):
    session.edit("drag", lambda _: CLOSER, "hand")
    session.run_waiting()
    assert session.up_to_date and not session.final_fits
    session.end_gesture()
    session.run_waiting()
    assert [draft for _, draft in fitted] == [True, False]
    assert session.final_fits == session.fits


def test_a_stopped_fit_runs_again_on_request():
    session = Session(LOGISTIC)
    session.stop()
    session.run_waiting()
    assert session.stopped
    session.resume()
    session.run_waiting()
    assert session.fit and not session.stopped


def test_a_fault_in_a_fit_ends_the_waiting_and_is_raised(session, monkeypatch):
    monkeypatch.setattr(fitting, "fit_panel", lambda *_, **__: 1 / 0)
    session.edit("add", lambda _: CLOSER)
    with pytest.raises(ZeroDivisionError):
        session.run_waiting()
    assert session.at_rest and session.final_fits == (fitting.FAILED,)


def test_a_task_that_is_overtaken_delivers_nothing_more():
    runner, delivered = Runner(), []

    def task():
        yield "early"
        runner.submit(lambda: "newer", delivered.append)
        yield "late"

    runner.stream(task, delivered.append)
    runner.run_waiting()
    assert runner.busy
    runner.run_waiting()
    assert (delivered, runner.busy) == (["early", "newer"], False)


def test_playback_follows_the_clock_and_never_gets_into_undo_or_a_file():
    session, now = Session(LOGISTIC), [100.0]
    playback = Playback(session, lambda: now[0])
    session.run_waiting()
    playback.toggle()
    now[0] += 2.5 * SECONDS_PER_STEP
    playback.advance()
    assert (playback.place, session.scene.iteration, session.lasting_scene.iteration) == (2, 2, None)
    session.edit("title", lambda scene: replace(scene, title="new"))
    session.undo()
    assert (playback.playing, session.scene) == (False, LOGISTIC)

    playback.toggle()
    now[0] += 60
    playback.advance()
    assert (playback.playing, playback.place) == (False, playback.last)


def test_a_paused_fit_plays_on_from_where_it_is():
    session = Session(LOGISTIC)
    playback = Playback(session, lambda: 0.0)
    session.run_waiting()
    playback.seek(2)
    playback.toggle()
    playback.advance()
    assert (playback.playing, playback.place) == (True, 2)


@pytest.mark.parametrize(("gesture", "shown"), [("hand", [5, 6]), (None, [6])])
def test_a_running_draft_finishes_but_a_cold_fit_is_overtaken(session, monkeypatch, gesture, shown):
    def add_point():
        session.edit("add", lambda scene: edits.add_points(scene, [[4, 3]], 1), gesture)

    def fit_while_the_hand_moves_on(*arguments, **options):
        monkeypatch.undo()
        add_point()
        return fitting.fit_panel(*arguments, **options)

    seen = []
    session.fits_changed.connect(lambda: seen.append(len(session.fitted_scene.points)))
    monkeypatch.setattr(fitting, "fit_panel", fit_while_the_hand_moves_on)
    add_point()
    session.run_waiting()
    assert seen == shown


def test_a_study_waits_for_the_end_of_a_gesture():
    session = Session(replace(LOGISTIC, plots=("validation",)))
    session.edit("drag", lambda scene: edits.move_points(scene, [0], [[0, 0]]), "hand")
    session.run_waiting()
    assert session.studies.total == 0
    session.end_gesture()
    session.run_waiting()
    assert session.studies.done == session.studies.total > 0


def test_a_study_that_is_quicker_than_the_fit_is_not_drawn_on_the_scene_before():
    session = Session(replace(LOGISTIC, layers={"resamples": True}))
    drawings = CanvasDrawings(session, Page(400, 300))
    session.run_waiting()
    session.edit("open", lambda scene: replace(example_scene("iris"), layers=scene.layers))
    session.researcher.run_waiting()
    assert session.studies.done
    drawings.request()
    drawings._worker.run_waiting()
    assert not drawings.latest[0].by_layer["resamples"]
    session.run_waiting()
    assert session.fitted_studies is session.studies
