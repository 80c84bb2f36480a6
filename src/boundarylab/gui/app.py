"""Opening the window and running it until it is closed."""

import gc
import platform
import signal
import sys
import threading
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, metadata
from pathlib import Path
from types import TracebackType
from typing import TYPE_CHECKING

from boundarylab.base.signals import ending_put_off
from boundarylab.gui.startup import APPLICATION_NAME, start_application
from boundarylab.scene.datasets import first_scene
from boundarylab.scene.scene import Scene

if TYPE_CHECKING:
    from boundarylab.gui.window import MainWindow
    from boundarylab.lessons.lesson import Lesson

ICON = Path(__file__).with_name("icon.svg")
# By default a busy Python thread keeps the interpreter for 5 ms at a time, which stretches every frame.
SWITCH_INTERVAL = 0.0002
TITLE_BAR = 40
PRELOAD_MS = 1_000
# Python notices Ctrl+C only while it runs, so an idle window wakes it this often.
WAKE_MS = 200
_INTERRUPTED = 128 + signal.SIGINT


def open_window(
    scene: Scene | None = None, path: Path | None = None, guest: bool = False, keep_notation: bool = False
) -> "MainWindow":
    """A `guest` leaves the application's style as it is."""
    start_application()
    from PySide6.QtGui import QIcon

    from boundarylab.gui.preferences import in_usual_notation, open_preferences
    from boundarylab.gui.theme import GuestLook, apply_theme
    from boundarylab.gui.wheel import guard_wheel
    from boundarylab.gui.window import MainWindow
    from boundarylab.paint.runtime import load_font

    load_font()
    preferences = open_preferences()
    first = scene or first_scene()
    window = MainWindow(first if keep_notation else in_usual_notation(first, preferences), preferences)
    guard_wheel(window)
    if guest:
        GuestLook(window)
    # Last, because a style sheet is worked through again each time that a widget gets a new parent.
    apply_theme("dark" if preferences.value("theme") == "dark" else "light", window)
    window.setWindowIcon(QIcon(str(ICON)))
    window.show()
    window.files.start(path, blank=scene is None)
    return window


@contextmanager
def interactive(window: "MainWindow") -> Iterator[None]:
    """The process-wide settings that the window needs, put back afterwards for a caller in Python."""
    from PySide6.QtCore import QCoreApplication, QTimer
    from threadpoolctl import threadpool_limits

    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        print(details, file=sys.stderr)
        system = (
            f"Boundary Lab {metadata.version('boundarylab')}, Python {sys.version}, {platform.platform()}"
        )
        sentence = "Something unexpected went wrong. Your scene is safe, and you can go on or undo."
        window.notice.say(sentence, failure=True, details=f"{system}\n{details}")

    def leave(*_: object) -> None:
        # Should leaving hang, a second Ctrl+C ends the process.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        QCoreApplication.exit(_INTERRUPTED)

    alarm = QTimer(window, interval=WAKE_MS)
    alarm.timeout.connect(lambda: None)
    alarm.start()
    hook, interval = sys.excepthook, sys.getswitchinterval()
    sys.excepthook = report
    sys.setswitchinterval(SWITCH_INTERVAL)
    # What exists by now lives as long as the window, and each walk of the collector through it is a stall.
    gc.freeze()
    # Python's own Ctrl+C handler would only run inside some later slot, and be reported as a fault there.
    on_main_thread = threading.current_thread() is threading.main_thread()
    interrupt = signal.signal(signal.SIGINT, leave) if on_main_thread else None
    try:
        with threadpool_limits(1):
            yield
    finally:
        alarm.stop()
        sys.excepthook = hook
        sys.setswitchinterval(interval)
        gc.unfreeze()
        if interrupt is not None:
            signal.signal(signal.SIGINT, interrupt)


@contextmanager
def _starting() -> Iterator[None]:
    """A start makes a great many objects and no garbage, so the collector waits."""
    thresholds = gc.get_threshold()
    gc.set_threshold(0)
    try:
        # Once PySide is loaded, it reads the source of every further module. These bring in most of ours.
        for name in ("answering", "drawings", "pointer"):
            import_module(f"boundarylab.session.{name}")
        yield
    finally:
        gc.set_threshold(*thresholds)


def _preload(window: "MainWindow") -> None:
    """These stay out of the start-up, but the first click on another model should not wait for them."""
    modules = ("shapely", "contourpy", "scipy.linalg", "scipy.spatial")
    window.session.new_worker().submit(lambda: [import_module(name) for name in modules], lambda _: None)


def run_window(
    scene: Scene | None,
    path: Path | None = None,
    notice: str = "",
    lesson: "Lesson | None" = None,
    encoding: str | None = None,
    choose_plane: bool = False,
    keep_notation: bool = False,
    to_open: Path | None = None,
) -> int:
    """Returns once the window is closed and deleted. Ctrl+C raises KeyboardInterrupt."""
    with _starting():
        application = start_application()
        window = open_window(scene, path, application.applicationName() != APPLICATION_NAME, keep_notation)
    from PySide6.QtCore import QEvent, QEventLoop, QTimer

    from boundarylab.gui.application import Application

    # With its frame the window would overflow a small projector.
    room = window.screen().availableGeometry()
    if room.width() < window.width() or room.height() < window.height() + TITLE_BAR:
        window.showMaximized()
    QTimer.singleShot(PRELOAD_MS, window, lambda: _preload(window))
    if scene is None and lesson is None and to_open is None:
        window.entrance.invite()
    if encoding:
        window.files.opener.keep_encoding(encoding)
    if choose_plane:
        window.session.points_opened.emit()
    if lesson:
        window.lessons.open(lesson)
    if to_open:
        window.files.opener.open(to_open)
    if isinstance(application, Application):
        application.file_opened.connect(window.files.opener.open)
    if notice:
        window.session.notify(notice)
    # The application's loop may be running already, as in a Qt console, and must then outlive the window.
    loop = QEventLoop() if application.thread().loopLevel() else application
    # Qt itself would go on until the caller's other windows, such as matplotlib's, are closed too.
    window.closed.connect(loop.exit)
    # At a logout, unsaved work is stored before the process ends.
    with ending_put_off(hurry=lambda: QTimer.singleShot(0, window, loop.exit)):
        try:
            with interactive(window):
                status = loop.exec()
        finally:
            if window.isVisible():
                window.shut_down(keep_unsaved=True)
            window.deleteLater()
            application.sendPostedEvents(window, QEvent.Type.DeferredDelete)
    if status == _INTERRUPTED:
        raise KeyboardInterrupt
    return status
