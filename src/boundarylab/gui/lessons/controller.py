"""The Lessons menu and presenter mode."""

from pathlib import Path
from typing import TYPE_CHECKING

from boundarylab.gui.lessons.presenter import Presenter
from boundarylab.gui.widgets import add_action

if TYPE_CHECKING:
    from boundarylab.gui.window import MainWindow


class LessonController:
    def __init__(self, window: "MainWindow") -> None:
        self._window = window
        menu = window.menus["Lessons"]
        back = add_action(menu, "&Back", lambda: window.playback.step(-1), ["PgUp"], icon="arrow-left")
        forward = add_action(menu, "&Next", lambda: window.playback.step(1), ["PgDown"], icon="arrow-right")
        self.presenter = Presenter(window, back, forward)
        self.presenter.fill_menu(menu)

    def open_file(self, path: Path) -> None:
        """Open a .blesson file; trouble becomes a notice."""

    def may_close(self) -> bool:
        return True
