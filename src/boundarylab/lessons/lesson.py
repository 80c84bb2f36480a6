"""A lesson: scenes in order, each with a few sentences and perhaps a question.

Field names are the file format. A new field needs a default; any other change needs a migration.
"""

from collections.abc import Callable
from typing import TypeAlias

from msgspec.structs import replace

from boundarylab.scene.scene import Part, Scene


class Choice(Part, frozen=True):
    text: str
    feedback: str = ""


class Prediction(Part, frozen=True, tag_field="kind", tag="prediction"):
    """Predict, then reveal. `answer` indexes `choices`; `explanation` goes with the revealed `scene`."""

    prompt: str
    choices: tuple[Choice, ...]
    answer: int
    scene: Scene
    explanation: str = ""
    hint: str = ""


class Goal(Part, frozen=True):
    """A range for a quantity, such as "errors" or "margin@2", or for a change, such as "points_edited"."""

    quantity: str
    at_least: float | None = None
    at_most: float | None = None


class Task(Part, frozen=True, tag_field="kind", tag="task"):
    """Something to do on the canvas. It is done when the live fit meets all the `goals`."""

    prompt: str
    goals: tuple[Goal, ...]
    hint: str = ""
    success: str = ""
    not_yet: str = ""


Question: TypeAlias = Prediction | Task


class LessonStep(Part, frozen=True):
    title: str
    text: str
    scene: Scene
    question: Question | None = None


class Lesson(Part, frozen=True):
    name: str
    title: str
    summary: str
    steps: tuple[LessonStep, ...]


def with_scenes(step: LessonStep, change: Callable[[Scene], Scene]) -> LessonStep:
    """The step with `change` applied to its scene and to the one that it reveals."""
    question = step.question
    if isinstance(question, Prediction):
        question = replace(question, scene=change(question.scene))
    return replace(step, scene=change(step.scene), question=question)
