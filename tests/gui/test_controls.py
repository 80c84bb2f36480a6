import sys
import threading
from collections import Counter

import numpy as np
import pytest
from gui_driver import LEFT, click, command, load, press, settle, wait_until
from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from boundarylab.base.jobs import checkpoint
from boundarylab.gui.app import interactive
from boundarylab.gui.help import keys_html
from boundarylab.gui.startup import explain_failure
from boundarylab.gui.theme import apply_theme, current_theme
from boundarylab.gui.worker import Worker
from boundarylab.models.registry import MODELS
from boundarylab.scene import edits
from boundarylab.scene.choices import all_choices
from boundarylab.scene.datasets import example_scene
from boundarylab.scene.panels import make_panel
from boundarylab.session.tuning import slider_stops

ENDLESS = {"solver": "sgd", "max_iter": 100_000_000}


def type_value(qtbot, control, text):
    control.editor.selectAll()
    qtbot.keyClicks(control.editor, text)
    qtbot.keyClick(control.editor, Qt.Key.Key_Return)


def start_endless_fit(window):
    window.session.edit("endless", lambda scene: edits.change_settings(scene, ENDLESS))
    wait_until(lambda: window.session.fitter.iteration > 10)


def test_choosing_a_model_plays_its_fit_once(window, qtbot):
    seen = []
    window.session.watch(lambda scene: scene.iteration, lambda: seen.append(window.session.scene.iteration))
    qtbot.mouseClick(window.model_panel.models.buttons["Softmax"], LEFT)
    settle(window)
    assert window.session.fit.spec.model.name == "softmax"
    assert seen[1] == 0 and seen[1:-1] == sorted(seen[1:-1]) and seen[-1] is None


def test_every_entry_of_the_model_list_gives_a_picture(window):
    load(window, example_scene("spam", 30))
    for choice in all_choices():
        command(window, choice.title).trigger()
        wait_until(lambda: window.session.up_to_date)
        window.playback.seek(window.playback.last)
        settle(window)
        assert window.session.scene.panel.model == choice.model
        assert bool(window.canvas.picture.drawings[0].score) == (choice.model != "none")


def test_the_timeline_steps_both_ways_and_scrubs(window):
    press(window, Qt.Key.Key_Less)
    press(window, Qt.Key.Key_Period)
    press(window, Qt.Key.Key_Period)
    press(window, Qt.Key.Key_Comma)
    assert window.session.scene.iteration == 1
    window.timeline.slider.setValue(3)
    settle(window)
    assert window.timeline.position.text().startswith("step 3 of")
    assert window.canvas.picture.drawings[0].score.startswith("step 3:")
    press(window, Qt.Key.Key_Space)
    assert window.playback.playing
    click(window, (0, 0))
    assert not window.playback.playing and window.session.scene.iteration is None


def test_lambda_has_a_true_zero_and_takes_typed_values(window, qtbot):
    control = window.model_panel.settings.controls["l2"]
    qtbot.keyClick(control.slider, Qt.Key.Key_Home)
    assert window.session.scene.panel.settings["l2"] == 0
    type_value(qtbot, control, "0.37")
    type_value(qtbot, control, "-4")
    assert window.session.scene.panel.settings["l2"] == 0.37
    assert control.editor.text() == "0.37"
    assert window.notice.isVisible() and "l2 must be" in window.notice.text.text()


def test_a_slider_drag_is_one_undo_step(window):
    slider = window.model_panel.settings.controls["degree"].slider
    slider.setSliderDown(True)
    for stop in (1, 2, 3):
        slider.setValue(stop)
    slider.setSliderDown(False)
    settle(window)
    assert window.session.fit.spec.settings["degree"] == 4 and not window.session.fit.draft
    assert len(window.session.history.past) == 1


@pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)
def test_every_slider_stop_is_a_valid_value(model):
    for setting in model.settings:
        stops = slider_stops(setting)
        assert [setting.parse(stop) for stop in stops] == stops


def test_only_what_applies_is_shown(window):
    load(window, edits.set_panel(example_scene("separable"), make_panel("max-margin")))
    boxes, controls = window.model_panel.layers.boxes, window.model_panel.settings.controls
    assert boxes["margins"].isVisible() and not boxes["probability"].isVisible()
    window.model_panel.settings.more.click()
    assert controls["standardize"].isVisible() and "multiclass" not in controls


def test_the_first_screen_shows_three_settings_and_any_other_that_is_changed(window):
    form = window.model_panel.settings
    assert {name for name, each in form.controls.items() if each.isVisible()} == {"l2", "degree", "solver"}
    window.session.edit("setting", lambda scene: edits.change_settings(scene, {"standardize": True}))
    assert form.controls["standardize"].isVisible()


def test_a_folded_setting_that_is_put_back_to_its_default_stays_under_the_hand(window):
    form = window.model_panel.settings
    window.session.edit("setting", lambda scene: edits.change_settings(scene, {"standardize": True}))
    form.controls["standardize"].editor.click()
    assert (
        not window.session.scene.panel.settings.get("standardize")
        and form.controls["standardize"].isVisible()
    )
    form.more.click()
    form.more.click()
    assert not form.controls["standardize"].isVisible()


def test_the_data_tab_redraws_an_example(window, qtbot):
    window.tabs.setCurrentIndex(1)
    command(window, "Blobs").trigger()
    type_value(qtbot, window.data_panel.controls["n_classes"], "7")
    type_value(qtbot, window.data_panel.controls["size"], "70")
    type_value(qtbot, window.data_panel.controls["test_fraction"], "0.2")
    qtbot.keyClicks(window.data_panel.titles["title"], "Seven")
    settle(window)
    assert window.session.scene.points.counts == dict.fromkeys(range(7), 10)
    assert window.session.fit.sample.held.sum() == 14
    assert "Seven" in [text.text for text in window.canvas.figure.texts]


def test_a_panel_is_retitled_and_a_comparison_title_goes_when_it_is_untrue(window, qtbot):
    command(window, "Under-fit, good fit and over-fit").trigger()
    type_value(qtbot, window.model_panel.settings.controls["degree"], "2")
    assert [panel.title for panel in window.session.scene.panels[:2]] == ["", "Supple: degree 3"]
    command(window, "Retitle Selected Panel").trigger()
    qtbot.keyClicks(window.focusWidget(), "Mine")
    qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Return)
    assert window.focusWidget() is window.canvas
    type_value(qtbot, window.model_panel.settings.controls["degree"], "4")
    settle(window)
    assert "Mine" in [text.text for text in window.canvas.figure.texts]


def test_tab_goes_through_the_window_in_reading_order(window, qtbot):
    command(window, "Softmax").trigger()
    settle(window)
    names = []
    while not names or window.focusWidget() is not window.canvas:
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        names.append(window.focusWidget().accessibleName())
    landmarks = [
        "Timeline",
        "Add",
        "Export",
        "Softmax",
        "Penalty λ",
        "Solver",
        "More settings",
        "Class regions",
    ]
    assert sorted(landmarks, key=names.index) == landmarks


def test_tab_reaches_every_class_also_after_one_is_added(window, qtbot):
    window.class_bar.add_class()
    settle(window)
    order = []
    while not order or window.focusWidget() is not window.canvas:
        qtbot.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
        order.append(window.focusWidget())
    buttons = window.class_bar.buttons
    first = order.index(buttons[0])
    assert order[first : first + len(buttons)] == buttons
    assert order[first - 1].accessibleName() == "Fit to Data"
    assert order[first + len(buttons)].accessibleName() == "Compare"


def test_class_names_that_look_alike_are_pointed_out(window):
    content = QMimeData()
    content.setText("x,y,label\n0,0,cat\n1,1,Cat\n2,0,dog\n3,1,dog\n")
    window.files.opener.take(content)
    wait_until(lambda: "Read 4 points" in window.notice.text.text())
    assert "“Cat” and “cat” count as different classes." in window.notice.text.text()


def test_settings_narrow_to_those_that_a_lesson_names(window):
    form = window.model_panel.settings
    form.narrow_to(["l2", "C"])
    assert [name for name, control in form.controls.items() if control.isVisible()] == ["l2"]
    assert not form.more.isVisible()


def test_a_long_fit_shows_progress_fades_the_old_picture_and_stops(window, qtbot):
    start_endless_fit(window)
    wait_until(lambda: window.timeline.stop.isVisible() and window.canvas.figure.plots[0].note)
    assert window.canvas.figure.plots[0].note.text == "Fitting…"
    qtbot.mouseClick(window.timeline.stop, LEFT)
    settle(window)
    assert window.session.fit.trace.stopped and window.timeline.stop.text() == "Fit again"
    assert "Stopped after" in window.canvas.figure.plots[0].note.text


def test_a_newer_request_overtakes_a_long_fit(window):
    before = window.session.fit.classifier.scorer.weights
    start_endless_fit(window)
    window.session.undo()
    settle(window)
    assert np.array_equal(window.session.fit.classifier.scorer.weights, before)


def test_closing_during_a_fit_ends_the_thread(window):
    window.session.edit("load", lambda scene: replace(scene, panels=(make_panel("logistic", ENDLESS),)))
    window.session.open("load", window.session.scene)
    wait_until(lambda: window.session.fitter.iteration > 10)
    assert window.close()
    assert window.session.fitter.thread.isFinished()


def test_a_worker_drops_stale_replies_and_runs_off_the_gui_thread(qtbot):
    worker, started, delivered = Worker(), threading.Event(), []

    def until_cancelled():
        started.set()
        while True:
            checkpoint()

    worker.submit(until_cancelled, delivered.append)
    started.wait()
    worker.submit(lambda: "replaced", delivered.append, interrupt=False)
    worker.submit(lambda: ("newest", threading.get_ident()), delivered.append)
    wait_until(lambda: not worker.busy)
    worker.shut_down()
    ((word, thread),) = delivered
    assert word == "newest" and thread != threading.get_ident()


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_keeps_the_window_and_offers_its_details(window, qtbot):
    scene, hook = window.session.scene, sys.excepthook
    with interactive(window):
        QTimer.singleShot(0, lambda: 1 / 0)
        wait_until(window.notice.isVisible)
    qtbot.mouseClick(window.notice.copy, LEFT)
    assert "ZeroDivisionError" in QApplication.clipboard().text()
    assert window.session.scene == scene and sys.excepthook is hook


def test_controls_have_names_and_no_shortcut_is_taken_twice(window):
    for kind in (QAbstractButton, QComboBox, QSlider, QLineEdit):
        for widget in window.findChildren(kind):
            if widget.isVisible():
                assert widget.accessibleName() or (kind is QAbstractButton and widget.text()), widget
    keys = Counter(key.toString() for action in window.findChildren(QAction) for key in action.shortcuts())
    assert [key for key, count in keys.items() if count > 1] == []
    assert "Fit to Data" in keys_html(window.menuBar())


def test_the_dark_theme_reaches_the_canvas_and_is_remembered(window):
    command(window, "Dark Theme").trigger()
    try:
        assert current_theme().name == window.preferences.value("theme") == "dark"
        assert window.canvas.grab().toImage().pixelColor(2, 2).lightness() < 50
    finally:
        apply_theme("light")


def test_the_window_fits_a_small_projector(window):
    assert window.minimumSizeHint().width() <= 1024 and window.minimumSizeHint().height() <= 600


def test_a_failed_start_names_its_real_cause(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    blame = "From 6.5.0, xcb-cursor0 or libxcb-cursor0 is needed to load the Qt xcb platform plugin."
    assert "no display" in explain_failure(["could not connect to display ", blame])
    missing = "cannot load: libxcb-icccm.so.4: cannot open shared object file: No such file or directory"
    assert "library libxcb-icccm.so.4" in explain_failure([missing, blame])


def test_a_half_typed_value_goes_with_its_model(window, qtbot):
    field = window.model_panel.settings.controls["l2"].editor
    field.setFocus()
    field.selectAll()
    qtbot.keyClicks(field, "7")
    command(window, "Least squares").trigger()
    settle(window)
    assert window.session.scene.panel.model == "least-squares"
    assert window.session.fit.spec.settings["l2"] == 0


def test_a_fault_in_painting_is_told_and_does_not_repeat_by_itself(window, monkeypatch, capsys):
    attempts = []

    def fail(*arguments, **named):
        attempts.append(1)
        raise ZeroDivisionError

    with interactive(window), monkeypatch.context() as patch:
        patch.setattr("boundarylab.paint.painter.paint_mark", fail)
        window.canvas.picture.show()
        for _ in range(100):
            QApplication.processEvents()
    assert 0 < len(attempts) < 20
    assert window.notice.copy.isVisible() and "ZeroDivisionError" in capsys.readouterr().err
    before = len(window.session.scene.points)
    click(window, window.session.scene.box.centre)
    settle(window)
    assert len(window.session.scene.points) == before + 1


def test_a_closed_session_starts_no_thread(window):
    window.session.close()
    worker = window.session.new_worker()
    worker.submit(int, print)
    running = worker.thread.isRunning()
    worker.shut_down()
    assert not running


def test_controls_that_appear_later_take_their_declared_places_for_the_eye_and_the_tab_key(window):
    form = window.model_panel.settings
    load(window, edits.set_panel(example_scene("separable"), make_panel("logistic")))
    form.more.click()
    window.session.edit("solver", lambda scene: edits.change_settings(scene, {"solver": "sgd"}))
    settle(window)
    shown = [form.controls[each.name] for each in MODELS["logistic"].settings if each.name in form.controls]
    assert form.controls["batch_size"] in shown and shown == sorted(shown, key=lambda control: control.y())
    reached, widget = [], shown[0].editor
    while widget is not form.more:
        reached += [control for control in shown if control.editor is widget]
        widget = widget.nextInFocusChain()
    assert reached == shown
