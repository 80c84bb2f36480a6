"""The Lesson tab: the title and the steps of the lesson that is being written."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit, QListWidget, QPushButton, QSizePolicy, QWidget

from boundarylab.gui.widgets import column_in, describe, grid_in, label

if TYPE_CHECKING:
    from boundarylab.gui.lessons.author import Author


class Outline(QWidget):
    def __init__(self, author: "Author") -> None:
        super().__init__()
        self._draft = draft = author.draft
        self.title, self.summary = QLineEdit(), QLineEdit(placeholderText="What it shows, in a sentence")
        describe(self.title, "Lesson title", "Students see it above every step.")
        describe(self.summary, "Lesson summary", "One sentence on what the lesson shows.")
        self.title.textEdited.connect(lambda text: draft.describe(title=text))
        self.summary.textEdited.connect(lambda text: draft.describe(summary=text))
        self.steps = QListWidget()
        describe(self.steps, "Steps", "The steps in order. Double-click one to write its text.")
        self.steps.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.steps.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.steps.currentRowChanged.connect(draft.select)
        self.steps.itemActivated.connect(lambda: author.write())
        self.status = label(role="quiet", wrap=True)

        self.buttons: dict[str, QPushButton] = {}
        add = self._button("Add current scene", "Add the canvas as the last step. (Ctrl+L)", author.add_step)
        self._for_a_step = [
            self._button("Write…", "Write this step's title, text and question.", author.write),
            self._button("Show scene", "Put this step's scene on the canvas.", author.show_scene),
            self._button("Move up", "Make this step come earlier.", partial(draft.move, -1)),
            self._button("Move down", "Make this step come later.", partial(draft.move, 1)),
            self._button("Replace scene", "Give this step the scene on the canvas.", author.replace_scene),
            self._button("Remove", "Remove this step.", author.remove_step),
            self._button("Try it", "Follow the lesson from this step, as a student would.", author.try_out),
            self._button("Save", "One .blesson file, to hand to students.", author.save),
        ]
        pairs = QWidget()
        grid = grid_in(pairs, 4)
        for index, button in enumerate(self._for_a_step):
            grid.addWidget(button, index // 2, index % 2)
        column = column_in(self, 4, (8, 8, 8, 4))
        for part in (self.title, self.summary, self.steps, add, pairs, self.status):
            column.addWidget(part)
        draft.changed.connect(self._show)
        draft.selected.connect(self._show)
        self._show()

    def _button(self, text: str, help_text: str, run: Callable[[], object]) -> QPushButton:
        button = self.buttons[text] = QPushButton(text)
        button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        describe(button, text, help_text)
        button.clicked.connect(lambda: run())
        return button

    def _show(self) -> None:
        draft, steps = self._draft, self._draft.lesson.steps
        for field, text in ((self.title, draft.lesson.title), (self.summary, draft.lesson.summary)):
            if field.text() != text:
                field.setText(text)
                field.setCursorPosition(0)
        self.steps.blockSignals(True)
        rows = [f"{number}. {' '.join(step.title.split())}" for number, step in enumerate(steps, 1)]
        if rows != [self.steps.item(row).text() for row in range(self.steps.count())]:
            self.steps.clear()
            self.steps.addItems(rows)
        self.steps.setCurrentRow(draft.index)
        self.steps.blockSignals(False)
        for button in self._for_a_step:
            button.setEnabled(bool(steps))
        if not steps:
            self.status.setText("Set up the canvas with the Model and Data tabs, then add it as a step.")
        else:
            self.status.setText("Not saved yet." if draft.unsaved else "Saved." if draft.path else "")
