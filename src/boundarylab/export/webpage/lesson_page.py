"""The page of a whole lesson. `web/static/lesson-page.js` has the same types."""

import dataclasses
from functools import partial
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from boundarylab.export.lesson_pages import side_plots
from boundarylab.export.options import ExportOptions
from boundarylab.export.picture import OnProgress, Picture, counted
from boundarylab.export.webpage.document import page_bytes
from boundarylab.export.webpage.prose import Prose, prose_of
from boundarylab.export.webpage.recorder import Wishes, record, switchable
from boundarylab.export.webpage.recording import Pool, Pooled, Recording
from boundarylab.figure.compose import Workings
from boundarylab.figure.themes import THEMES
from boundarylab.lessons.controls import LAYER, controls_of
from boundarylab.lessons.glossary import term_for
from boundarylab.lessons.lesson import (
    Lesson,
    LessonStep,
    NumberQuestion,
    Prediction,
    Question,
    Quiz,
    Task,
    TextQuestion,
    steps_with_recap,
    texts_of,
)
from boundarylab.lessons.markdown import SHOW, labelled, links_in, literal
from boundarylab.lessons.tasks import task_done
from boundarylab.lessons.text import PROMPT_LABELS, fill, right_answer, shown_part
from boundarylab.scene.panels import spec_of
from boundarylab.scene.scene import Scene
from boundarylab.scene.storage import scene_bytes

Kind: TypeAlias = Literal["choice", "number", "words", "task"]
_KINDS: dict[type, Kind] = {
    Prediction: "choice",
    NumberQuestion: "number",
    TextQuestion: "words",
    Task: "task",
}


class Reply(Struct, frozen=True):
    """What is said to an answer within the tolerance of `value`: a number, or a choice's index."""

    value: float
    right: bool
    words: Prose


class Solution(Struct, frozen=True):
    """The first of the `replies` that fits is given, or `otherwise`. `answer` is for one who gives up."""

    replies: list[Reply]
    tolerance: float
    otherwise: Prose
    answer: Prose
    explanation: Prose
    recording: Recording | None


class Asked(Struct, frozen=True):
    """Homework has no `solution`. A task has its scene as a `file`."""

    kind: Kind
    prompt: Prose
    choices: list[Prose]
    hint: Prose
    solution: Solution | None
    file: bytes | None


class RecordedStep(Struct, frozen=True):
    title: str
    text: Prose
    recording: Recording
    asked: Asked | None


class RecordedLesson(Struct, frozen=True):
    """`terms` are the definitions, by link."""

    title: str
    steps: list[RecordedStep]
    terms: dict[str, Prose]


def _links(step: LessonStep) -> list[str]:
    return list(dict.fromkeys(link for text in texts_of(step) for link in links_in(shown_part(text))))


def _wishes(step: LessonStep) -> Wishes:
    """The controls that the window would show with this step, as far as they can be recorded."""
    scene, controls, spec = step.scene, controls_of(step), spec_of(step.scene, step.scene.panel)
    layers = [name for name in switchable(scene) if LAYER + name in controls]
    named = (each for each in spec.model.settings if each.name in controls) if spec else ()
    setting = next((each for each in named if spec and each.slider and spec.applies(each.name)), None)
    lights = [link.removeprefix(SHOW) for link in _links(step) if link.startswith(SHOW)]
    return Wishes(layers, setting, "timeline" in controls, lights)


@dataclasses.dataclass(frozen=True)
class _Writer:
    """Words whose numbers are those of one picture."""

    picture: Picture
    pool: Pool

    def __call__(self, text: str, label: str = "") -> Prose:
        filled = fill(text, self.picture.scene, self.picture.workings.fits)
        return prose_of(labelled(label, filled) if label else filled, self.pool)

    def about(self, scene: Scene) -> "_Writer":
        options = replace(self.picture.options, plots=side_plots(scene), canvas=True)
        return _Writer(Picture(scene, options), self.pool)


def _praise(task: Task, write: _Writer, scene: Scene, workings: Workings) -> Pooled | None:
    if not task_done(task, write.picture.scene, write.picture.workings.fits, scene, workings.fits):
        return None
    return write.pool.add(prose_of(labelled("Done.", fill(task.success, scene, workings.fits)), write.pool))


def _solution(step: LessonStep, quiz: Quiz, write: _Writer) -> Solution:
    def reply(value: float, right: bool, feedback: str) -> Reply:
        words = write(feedback, "Right.") if right else write(f"{feedback} Try again.", "Not quite.")
        return Reply(value, right, words)

    replies, tolerance, otherwise, answer = list[Reply](), 0.0, Prose(), Prose()
    if isinstance(quiz, Prediction):
        replies = [reply(at, at == quiz.answer, each.feedback) for at, each in enumerate(quiz.choices)]
    elif isinstance(quiz, NumberQuestion) and quiz.answer is not None:
        replies = [reply(quiz.answer, True, ""), *(reply(m.value, False, m.feedback) for m in quiz.mistakes)]
        tolerance, otherwise = quiz.tolerance, reply(0, False, quiz.not_yet).words
        answer = write(right_answer(quiz), "Answer:")
    recording = None
    if quiz.scene:
        write = write.about(quiz.scene)
        after = LessonStep(step.title, quiz.explanation, quiz.scene, controls=step.controls)
        wishes = dataclasses.replace(_wishes(after), lights=_wishes(step).lights)
        recording = record(write.picture, wishes, write.pool)
    return Solution(replies, tolerance, otherwise, answer, write(quiz.explanation), recording)


def _asked(step: LessonStep, question: Question, has_answers: bool, write: _Writer) -> Asked:
    return Asked(
        _KINDS[type(question)],
        write(question.prompt, PROMPT_LABELS[type(question)]),
        [write(each.text) for each in question.choices] if isinstance(question, Prediction) else [],
        write(question.hint, "Hint.") if question.hint else [],
        _solution(step, question, write) if has_answers and isinstance(question, Quiz) else None,
        scene_bytes(step.scene) if isinstance(question, Task) and write.picture.options.embed_scene else None,
    )


def lesson_page_bytes(lesson: Lesson, options: ExportOptions, progress: OnProgress | None) -> bytes:
    blank = _Writer(Picture(Scene(), replace(options, canvas=True)), pool := Pool(THEMES[options.theme]))
    steps, terms = [], {}
    for step in counted(steps_with_recap(lesson), progress):
        write = blank.about(step.scene)
        asked = _asked(step, step.question, lesson.has_answers, write) if step.question else None
        praise = partial(_praise, step.question, write) if isinstance(step.question, Task) else None
        recording = record(write.picture, dataclasses.replace(_wishes(step), praise=praise), pool)
        steps.append(RecordedStep(step.title, write(step.text), recording, asked))
        for link in _links(step):
            if term := term_for(link, lesson):
                terms[link] = prose_of(labelled(literal(f"{term.title}."), term.definition), pool)
    return page_bytes(lesson.title, "lesson-page.js", RecordedLesson(lesson.title, steps, terms), pool)
