"""The state machine of `hard_use.py` on the real window. Its threads make a round's details unrepeatable."""

import sys
import threading
from functools import partial

import numpy as np
from gui_driver import LEFT, NONE, PLAIN, RIGHT, dispose, keep_user_files_in, mouse, press, wait_until
from hard_use import NUMBERS, WORDS, HardUse, action, plain, run
from lesson_driver import choose_file
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, QThread
from PySide6.QtGui import QDesktopServices
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QColorDialog,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QSlider,
    QTabBar,
    QWidget,
)

from boundarylab.base.errors import InputError
from boundarylab.export.formats import export
from boundarylab.export.options import ExportOptions
from boundarylab.figure.canvas.assembly import assemble
from boundarylab.figure.canvas.drawing import draw_panels
from boundarylab.figure.marks import Markers
from boundarylab.gui.app import SWITCH_INTERVAL, open_window
from boundarylab.gui.figure_view import ChartView
from boundarylab.gui.inspector.confusion import ConfusionView
from boundarylab.gui.inspector.equations import FormulaView
from boundarylab.gui.inspector.plots import PlotSection
from boundarylab.gui.inspector.scheduler import Scheduler
from boundarylab.gui.lessons.column import StepBar
from boundarylab.gui.lessons.linked_words import LinkedWords
from boundarylab.gui.theme import apply_theme
from boundarylab.scene.storage import load_scene, save_scene

BUTTONS = {"left": LEFT, "right": RIGHT, "middle": Qt.MouseButton.MiddleButton, None: NONE}
SHIFT = Qt.KeyboardModifier.ShiftModifier
KEYS = [getattr(Qt.Key, f"Key_{name}") for name in ("Left", "Up", "Right", "Return", "Escape", "Space")]
CLICKED = (QAbstractItemView, QTabBar, ChartView, ConfusionView, FormulaView, LinkedWords, StepBar)
CONTROLS = (QAbstractButton, QComboBox, QSlider, QLineEdit, QPlainTextEdit, *CLICKED)


def commands_in(menu):
    # Some menus are filled only as they open.
    menu.aboutToShow.emit()
    for entry in menu.actions():
        if not (entry.isEnabled() and entry.isVisible()):
            continue
        if isinstance(entry.menu(), QMenu):
            yield from commands_in(entry.menu())
        elif entry.text() and "Quit" not in entry.text():
            yield entry


class WindowUse(HardUse):
    def __init__(self, seed, folder, done, patch):
        super().__init__(seed, folder, done)
        keep_user_files_in(folder, patch)
        self.faults = []
        patch.setattr(sys, "excepthook", lambda kind, error, trace: self.faults.append(error))
        patch.setattr(threading, "excepthook", lambda hook: self.faults.append(hook.exc_value))
        patch.setattr(QDesktopServices, "openUrl", lambda link: True)
        self.open()

    def open(self):
        self.window = window = open_window()
        window.activateWindow()
        self.session, self.editor, self.pointer = window.session, window.editor, window.canvas.pointer
        self.playback, self.planes, self.player = window.playback, window.planes, window.player
        self.answering = window.files.answers_saver.answering
        self.begin()

    def finish(self):
        """As a user would, who discards whatever the window asks about: a lesson, and then a scene."""
        self.put_dialogs_away()
        self.window.close()
        for _ in range(2):
            QApplication.processEvents()
            if question := QApplication.activeModalWidget():
                question.button(QMessageBox.StandardButton.Discard).click()
        assert not self.window.isVisible()
        assert not [thread for thread in self.window.findChildren(QThread) if thread.isRunning()]
        self.raise_faults()

    def dispose(self):
        self.window.shut_down(keep_unsaved=False)
        dispose(self.window)
        apply_theme("light")

    @property
    def layout(self):
        return self.window.canvas.picture.layout

    def at(self, spot):
        return QPointF(*spot * self.window.canvas.picture.scale())

    def press(self, spot, button, shifted=False):
        mouse(self.window, "down", self.at(spot), BUTTONS[button], SHIFT if shifted else PLAIN)

    def move(self, spot, button):
        mouse(self.window, "move", self.at(spot), BUTTONS[button])
        QApplication.processEvents()

    def release(self, spot, button):
        mouse(self.window, "up", self.at(spot), BUTTONS[button])

    def raise_faults(self):
        if self.faults:
            raise self.faults.pop(0)

    def dialogs(self):
        return [
            each for each in QApplication.topLevelWidgets() if isinstance(each, QDialog) and each.isVisible()
        ]

    def put_dialogs_away(self):
        for dialog in self.dialogs():
            dialog.reject()
        while popup := QApplication.activePopupWidget():
            popup.close()

    def after_action(self):
        """A dialog is used for a while and then left. No file is ever chosen in one."""
        QApplication.processEvents()
        for _ in range(self.pick((0, 3, 12))):
            if (dialogs := self.dialogs()) and not isinstance(dialogs[-1], QFileDialog | QColorDialog):
                self.use_control_in(QApplication.activeModalWidget() or dialogs[-1])
                QApplication.processEvents()
        self.put_dialogs_away()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        self.raise_faults()

    def come_to_rest(self):
        """True if it did so by itself, and did not have to be stopped."""
        session, patience = self.session, self.patience()
        self.pointer.abandon()
        session.end_gesture()
        session.resume()
        schedulers = self.window.findChildren(Scheduler)

        def resting():
            self.playback.pause()
            if patience.cancelled:
                session.stop()
            still = session.at_rest and not self.planes.turning and self.window.canvas.picture.current
            return self.faults or (still and all(each.settled for each in schedulers))

        wait_until(resting)
        self.raise_faults()
        return not session.stopped and session.studies.done == session.studies.total

    def compare_picture(self, fits, studies):
        scene, canvas = self.session.scene, self.window.canvas
        expected = draw_panels(scene, self.layout, fits, studies)
        assert plain(canvas.picture.drawings) == plain(expected)
        figure = assemble(scene, self.layout, expected)
        assert canvas.figure.texts[: len(figure.texts)] == figure.texts
        for shown, wanted in zip(canvas.figure.plots[: len(figure.plots)], figure.plots, strict=True):
            for mark, wanted_mark in zip(shown.marks, wanted.marks, strict=False):
                assert not isinstance(mark, Markers) or np.array_equal(mark.xy, wanted_mark.xy)
        for section in self.window.findChildren(PlotSection):
            if section.isVisible():
                chart = section.plot.chart(scene, fits[scene.active], studies)
                assert plain(section.view.chart.marks) == plain(chart.marks), section.plot.name

    def see_marks(self):
        self.window.lessons.homework.grade()
        self.window.lessons.homework.grading.choose_folder.click()
        choose_file(self.window, self.folder)
        wait_until(lambda: self.window.lessons.homework.grading.status.text() != "Grading…")

    def trigger(self, menu):
        if commands := list(commands_in(menu)):
            command = self.pick(commands)
            self.trail[-1] += f" “{command.text()}”"
            command.trigger()

    def use_control_in(self, part):
        """Any that a user could reach, in a way that suits its kind."""
        usable = (each for each in part.findChildren(QWidget) if isinstance(each, CONTROLS))
        if isinstance(part, QFileDialog | QColorDialog) or not (
            controls := [each for each in usable if each.isVisible() and each.isEnabled()]
        ):
            return
        control = self.pick(controls)
        self.trail[-1] += f" “{control.accessibleName() or type(control).__name__}”"
        if isinstance(control, CLICKED):
            self.use_mouse_on(control.viewport() if hasattr(control, "viewport") else control)
        elif isinstance(control, QAbstractButton):
            menu = hasattr(control, "menu") and control.menu()
            self.trigger(menu) if menu else control.click()
        elif isinstance(control, QComboBox):
            QTest.keyClick(control, self.pick((Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_End)))
        elif isinstance(control, QSlider):
            control.setSliderDown(self.chance(0.5))
            control.setValue(self.random.randint(control.minimum(), control.maximum()))
            control.setSliderDown(False)
        else:
            self.type_into(control)

    def use_mouse_on(self, widget):
        start, end = (
            QPoint(self.random.randint(1, widget.width() + 1), self.random.randint(1, widget.height() + 1))
            for _ in range(2)
        )
        QTest.mouseMove(widget, start)
        QTest.mousePress(widget, LEFT, pos=start)
        QTest.mouseMove(widget, end := self.pick((start, end)))
        QTest.mouseRelease(widget, LEFT, pos=end)

    def type_into(self, field):
        if not field.isReadOnly():
            words = self.pick(self.pick((NUMBERS, NUMBERS, WORDS)))
            field.setFocus()
            field.selectAll()
            field.insert(words) if isinstance(field, QLineEdit) else field.insertPlainText(words)
            if self.chance(0.8):
                QTest.keyClick(field, Qt.Key.Key_Return)

    @action(16)
    def use_menu(self):
        names = ("File", "Help", *("Edit", "Data", "Model", "Compare", "View", "Lessons") * 3)
        self.trigger(self.window.menus[self.pick(names)])

    @action(20)
    def use_control(self):
        window = self.window
        parts = (window, window.tabs, window.inspector, window.canvas, window.splitter.widget(0))
        self.use_control_in(self.pick([part for part in parts if part.isVisible()]))

    @action(5)
    def press_key(self):
        if self.window.canvas.words.isVisible():
            self.type_into(self.window.canvas.words)
        else:
            press(self.window, self.pick(KEYS), self.pick((PLAIN, PLAIN, SHIFT)))

    @action(1)
    def write_lesson(self):
        (menu,) = (each.menu() for each in self.window.menus["Lessons"].actions() if "Own" in each.text())
        self.trigger(menu)

    @action(0.5)
    def resize(self):
        self.window.resize(*self.pick(((800, 600), (1280, 720), (1500, 900))))

    @action(3)
    def wait_a_moment(self):
        QTest.qWait(50)

    @action(0.5)
    def save_and_reopen(self):
        path, scene = self.folder / "scene.blab", self.session.scene
        save_scene(scene, path)
        assert load_scene(path) == scene
        self.window.files.opener.open(path)

    @action(0.1)
    def close_and_start_again(self):
        self.finish()
        dispose(self.window)
        self.open()

    @action(0.5)
    def export_figure(self):
        suffix = self.pick((".png", ".svg", ".pdf", ".csv", ".py"))
        if self.come_to_rest() and not self.session.studies.total:
            path = self.folder / f"figure{suffix}"
            try:
                export(self.session.scene, path, ExportOptions(size=(480, 270), equation=True))
            except InputError:
                assert suffix in (".csv", ".py")
            else:
                assert path.stat().st_size


def test_hard_use(qapp, request):
    # As in the running program, where the threads take much shorter turns than Python's own.
    request.addfinalizer(partial(sys.setswitchinterval, sys.getswitchinterval()))
    sys.setswitchinterval(SWITCH_INTERVAL)
    run(WindowUse, 200)
