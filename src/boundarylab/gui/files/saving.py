"""Saving the scene, and asking about unsaved work."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from boundarylab.errors import InputError
from boundarylab.gui.files.documents import Documents, stamp_of
from boundarylab.gui.files.places import Places
from boundarylab.gui.session import Session
from boundarylab.gui.widgets import show_dialog
from boundarylab.scene.storage import SUFFIX, save_scene

_Button = QMessageBox.StandardButton
Then = Callable[[], object] | None


class Saver:
    """`then` is called only once the scene is safely in its file."""

    def __init__(self, window: QWidget, session: Session, documents: Documents, places: Places) -> None:
        self._window, self._session, self._documents, self._places = window, session, documents, places

    def save(self, then: Then = None) -> None:
        document = self._documents.current
        if (path := document.scene_file) is None:
            self.save_as(then)
        elif stamp_of(path) in (document.stamp, None):
            self._write(then, path)
        else:
            self._session.notify(
                f"{document.name} now holds something else. Replace it, or choose another name."
            )
            self.save_as(then)

    def save_as(self, then: Then = None) -> None:
        path = self._documents.current.path or self._places.folder / "Untitled"
        self._places.ask_to_write(
            self._window, "Save Scene", path.with_suffix(SUFFIX), partial(self._write, then)
        )

    def _write(self, then: Then, path: Path) -> None:
        try:
            save_scene(self._session.scene, path)
        except InputError as refusal:
            self._session.notify(f"Not saved. {refusal}", failure=True)
            return
        self._documents.saved_as(path)
        self._places.remember(path)
        self._session.notify(f"Saved {self._documents.current.name}.")
        if then:
            then()

    def ask(
        self, saved: Callable[[], object], discarded: Callable[[], object], cancelled: Callable[[], object]
    ) -> None:
        box = QMessageBox(self._window)
        box.setWindowTitle("Unsaved Work")
        box.setIcon(QMessageBox.Icon.Question)
        box.setTextFormat(Qt.TextFormat.PlainText)
        box.setText(f"Save this scene ({self._documents.current.name}) before closing?")
        box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
        box.setDefaultButton(_Button.Save)

        def answer() -> None:
            button = box.standardButton(box.clickedButton())
            if button == _Button.Save:
                self.save(saved)
            elif button == _Button.Discard:
                discarded()
            else:
                cancelled()

        box.finished.connect(answer)
        show_dialog(box)
