"""The lesson that is being written, and which of its steps is selected."""

import re
from pathlib import Path
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from boundarylab.gui.files.documents import Stamp, stamp_of
from boundarylab.lessons.lesson import Lesson, LessonStep
from boundarylab.scene.scene import Scene

BLANK = Lesson("own", "Untitled lesson", "", ())
QUESTION_TITLE = "Your Lesson"


def with_loss_plot(scene: Scene, shown: bool) -> Scene:
    return replace(scene, plots=("loss",) * shown + tuple(name for name in scene.plots if name != "loss"))


class Draft(QObject):
    """`safe` is the state of it that can be had again, from a file or from the built-in lessons."""

    changed = Signal()
    selected = Signal()  # the selected step is another, or has been changed from outside its form

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.lesson = self.safe = BLANK
        self.path: Path | None = None
        self.stamp: Stamp | None = None
        self.index = 0

    @property
    def step(self) -> LessonStep | None:
        return self.lesson.steps[self.index] if self.lesson.steps else None

    @property
    def unsaved(self) -> bool:
        return bool(self.lesson.steps) and self.lesson != self.safe

    def begin(self, lesson: Lesson, path: Path | None = None, safe: bool = True) -> None:
        self.lesson, self.safe, self.path = lesson, lesson if safe else BLANK, path
        self.stamp = stamp_of(path) if path else None
        self._select_anew(0)

    def saved_as(self, path: Path) -> None:
        self.safe, self.path, self.stamp = self.lesson, path, stamp_of(path)
        self.changed.emit()

    def select(self, index: int) -> None:
        if index != self.index and 0 <= index < len(self.lesson.steps):
            self.index = index
            self.selected.emit()

    def describe(self, **fields: str) -> None:
        self.lesson = replace(self.lesson, **fields)
        self.changed.emit()

    def revise(self, **fields: Any) -> None:
        """Change fields of the selected step."""
        if self.step:
            steps = list(self.lesson.steps)
            steps[self.index] = replace(self.step, **fields)
            self.lesson = replace(self.lesson, steps=tuple(steps))
            self.changed.emit()

    def add(self, scene: Scene) -> None:
        steps = self.lesson.steps
        self._rearrange([*steps, LessonStep(f"Step {len(steps) + 1}", "", scene)], len(steps))

    def remove(self) -> None:
        steps = [step for index, step in enumerate(self.lesson.steps) if index != self.index]
        self._rearrange(steps, max(min(self.index, len(steps) - 1), 0))

    def move(self, by: int) -> None:
        steps = list(self.lesson.steps)
        if 0 <= self.index + by < len(steps):
            steps.insert(self.index + by, steps.pop(self.index))
            self._rearrange(steps, self.index + by)

    def _rearrange(self, steps: list[LessonStep], index: int) -> None:
        numbered = (
            replace(step, title=f"Step {number}") if re.fullmatch(r"Step \d+", step.title) else step
            for number, step in enumerate(steps, 1)
        )
        self.lesson = replace(self.lesson, steps=tuple(numbered))
        self._select_anew(index)

    def _select_anew(self, index: int) -> None:
        self.index = index
        self.changed.emit()
        self.selected.emit()
