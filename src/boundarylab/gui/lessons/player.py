"""Where the reader is in a lesson. Moving on is an edit of the session, and undo takes the text back too."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from boundarylab.gui.files.documents import Document, Documents
from boundarylab.gui.session import Session
from boundarylab.lessons.lesson import Lesson, LessonStep, Prediction
from boundarylab.scene.history import MAX_STEPS
from boundarylab.scene.scene import Scene


class Home(NamedTuple):
    """What the user had on the canvas before opening a lesson."""

    scene: Scene
    document: Document


@dataclass(frozen=True, eq=False)
class Place:
    lesson: Lesson
    home: Home
    index: int = 0
    revealed: bool = False
    choice: int | None = None

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.index]

    @property
    def prediction(self) -> Prediction | None:
        question = self.step.question
        return question if isinstance(question, Prediction) else None

    @property
    def asking(self) -> bool:
        return self.prediction is not None and not self.revealed

    @property
    def scene(self) -> Scene:
        return self.prediction.scene if self.prediction and self.revealed else self.step.scene

    @property
    def at_start(self) -> bool:
        return self.index == 0 and not self.revealed

    @property
    def at_end(self) -> bool:
        return self.index == len(self.lesson.steps) - 1 and not self.asking


class _Move(NamedTuple):
    """An undo step, known by the identity of its label, and the places on either side of it."""

    label: str
    before: Place | None
    after: Place | None


class Player(QObject):
    moved = Signal()
    hint_changed = Signal()

    def __init__(self, session: Session, documents: Documents) -> None:
        super().__init__(session)
        self._session, self._documents = session, documents
        self.place: Place | None = None
        self.hint_shown = False
        self._answered: dict[int, Place] = {}
        self._moves: list[_Move] = []
        self._undone = [entry.label for entry in session.history.future]
        session.scene_changed.connect(self._follow_history)

    def open(self, lesson: Lesson, index: int = 0) -> None:
        home = self.place.home if self.place else Home(self._session.scene, self._documents.current)
        self._move("open lesson", Place(lesson, home, index))

    def close(self) -> None:
        if self.place:
            self._move("close lesson", None)

    def restore(self) -> None:
        if self.place:
            self._move("restore step", self.place)

    def go_to(self, index: int) -> None:
        if self.place and 0 <= index < len(self.place.lesson.steps):
            self._move("change step", Place(self.place.lesson, self.place.home, index))

    def forward(self) -> None:
        if self.place and self.place.asking:
            self.reveal(None)
        elif self.place:
            self.go_to(self.place.index + 1)

    def back(self) -> None:
        if not self.place:
            return
        if self.place.revealed:
            self.go_to(self.place.index)
        elif answered := self._answered.get(self.place.index - 1):
            self._move("change step", answered)
        else:
            self.go_to(self.place.index - 1)

    def reveal(self, choice: int | None) -> None:
        place = self.place
        if place and place.prediction and place.asking and (choice or 0) < len(place.prediction.choices):
            self._move("reveal answer", replace(place, revealed=True, choice=choice))

    def toggle_hint(self) -> None:
        self.hint_shown = not self.hint_shown
        self.hint_changed.emit()

    def _move(self, text: str, place: Place | None) -> None:
        either = place or self.place
        assert either
        session, documents, home = self._session, self._documents, either.home
        scene, document = (place.scene, Document(place.scene)) if place else home
        if scene != session.scene:
            documents.open(text, scene, document)
            self._moves = [
                *self._moves[-MAX_STEPS:],
                _Move(session.history.past[-1].label, self.place, place),
            ]
            # Only so much is kept aside for recovery, and trials on a step must not crowd out the user's own.
            if (kept := documents.aside.pop(home.document, None)) and place:
                documents.aside[home.document] = kept
        self._arrive(place)

    def _arrive(self, place: Place | None) -> None:
        if not (place and self.place and place.lesson is self.place.lesson):
            self._answered = {}
        if place and place.revealed:
            self._answered[place.index] = place
        self.hint_shown &= place is self.place
        self.place = place
        self.moved.emit()

    def _follow_history(self) -> None:
        history = self._session.history
        if len(history.future) == len(self._undone):
            return
        earlier, self._undone = self._undone, [entry.label for entry in history.future]
        undoing = len(self._undone) > len(earlier)
        label = (self._undone if undoing else earlier)[-1]
        if undoing or (history.past and history.past[-1].label is label):
            for move in self._moves:
                if move.label is label:
                    self._arrive(move.before if undoing else move.after)
