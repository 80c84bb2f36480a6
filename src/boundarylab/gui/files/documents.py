"""Which file the scene belongs to and whether it is saved, through every undo and redo."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from uuid import uuid4

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from boundarylab.gui.session import Session
from boundarylab.scene.history import Entry
from boundarylab.scene.scene import Scene
from boundarylab.scene.storage import SUFFIX

Stamp = tuple[int, int]

KEPT_ASIDE = 10
# The undo step that opens an example, which starts a new document.
EXAMPLE_STEP = "open example"


def work_in(scene: Scene) -> Scene:
    """The scene without what changes by merely looking at it."""
    return replace(
        scene,
        view=None,
        iteration=None,
        probe=None,
        focus=None,
        highlight=None,
        active=0,
        plots=(),
        sweep=None,
        notation="wb",
    )


def stamp_of(path: Path) -> Stamp | None:
    """Changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


def name_of(path: Path) -> str:
    """The file's name as it can be shown, whatever bytes it has."""
    return os.fsencode(path.name).decode(errors="replace")


@dataclass(eq=False)
class Document:
    """One piece of work. `safe` is the state of it that can be had again, from a file or an example.

    `path` is where it came from or was saved, and `stamp` how that file was then.
    """

    safe: Scene | None = None
    path: Path | None = None
    stamp: Stamp | None = None
    key: str = field(default_factory=lambda: uuid4().hex)

    @property
    def name(self) -> str:
        return name_of(self.path) if self.path else "Untitled"

    @property
    def scene_file(self) -> Path | None:
        """A table or a picture is only ever a source."""
        return self.path if self.path and self.path.suffix.lower() == SUFFIX else None

    def is_unsaved(self, scene: Scene) -> bool:
        return self.safe is None or work_in(scene) != work_in(self.safe)

    def only_tried_out(self, scene: Scene) -> bool:
        """Is this an example with nothing changed but the models and the layers?"""
        if self.path or self.safe is None:
            return False
        return not self.is_unsaved(replace(scene, panels=self.safe.panels, layers=self.safe.layers))


class _Switch(str):
    """The label of an undo step that leads to another document. Undo and redo carry it with the step."""

    before: Document
    after: Document


class Documents(QObject):
    """`aside` holds the unsaved work that other documents have replaced, oldest first."""

    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self.current = Document(session.scene)
        self.aside: dict[Document, Scene] = {}
        self._seen = session.scene
        session.scene_changed.connect(self._follow)

    @property
    def unsaved(self) -> bool:
        return self.current.is_unsaved(self._session.scene)

    def open(self, label: str, scene: Scene, document: Document) -> bool:
        """Replace the scene in one undo step. Returns whether that set unsaved work aside."""
        previous = self.current
        self._session.edit(label, lambda _: scene)
        self.begin(document)
        return previous in self.aside

    def begin(self, document: Document) -> None:
        """The last undo step brought the scene of this other document."""
        history = self._session.history
        history.future.clear()
        if history.past:
            label, earlier = history.past[-1]
            if not isinstance(label, _Switch):
                label = _Switch(label)
                label.before = self.current
                history.past[-1] = Entry(label, earlier)
                self._turn_to(document, earlier)
            label.after = document
        self.current = document
        self.changed.emit()

    def saved_as(self, path: Path) -> None:
        for switch in self._switches(self._session.history.past + self._session.history.future):
            for other in (switch.before, switch.after):
                if other.path == path:
                    other.safe = None
        self.current.safe, self.current.path, self.current.stamp = self._session.scene, path, stamp_of(path)
        self.changed.emit()

    @staticmethod
    def _switches(entries: list[Entry]) -> list[_Switch]:
        return [label for label, _ in entries if isinstance(label, _Switch)]

    def _turn_to(self, document: Document, leaving: Scene) -> None:
        if document is not self.current and self.current.is_unsaved(leaving):
            self.aside[self.current] = leaving
        self.aside.pop(document, None)
        if len(self.aside) > KEPT_ASIDE:
            # Browsing the examples must not push real work out.
            del self.aside[max(self.aside, key=lambda each: each.only_tried_out(self.aside[each]))]
        self.current = document

    def _follow(self) -> None:
        history = self._session.history
        document, scene = self.current, self._seen
        self._seen = history.scene
        if done := self._switches(history.past):
            self._turn_to(done[-1].after, scene)
        elif undone := self._switches(history.future):
            self._turn_to(undone[-1].before, scene)
        label = history.past[-1].label if history.past else ""
        if label == EXAMPLE_STEP and not isinstance(label, _Switch):
            self.begin(Document(history.scene))
        elif self.current is not document or work_in(history.scene) != work_in(scene):
            self.changed.emit()
