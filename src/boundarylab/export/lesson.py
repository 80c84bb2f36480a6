"""A whole lesson as a handout, a deck or a lesson file. The writers load Qt when they are first used."""

import textwrap
from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from boundarylab.base.errors import InputError
from boundarylab.base.files import write_atomically
from boundarylab.base.jobs import checkpoint
from boundarylab.export.lesson_pages import LessonPage, lesson_pages
from boundarylab.export.options import ExportOptions
from boundarylab.export.picture import OnProgress, Slide, counted
from boundarylab.figure.figure import Rect, Text
from boundarylab.lessons.glossary import terms_used
from boundarylab.lessons.lesson import Lesson
from boundarylab.lessons.storage import SUFFIX, lesson_bytes
from boundarylab.lessons.text import plain_text, shown_part

_MARGIN = 24.0
_QUESTION_SIZE = 17.0
_QUESTION_PITCH = 23.0
_LETTER_WIDTH = 0.54 * _QUESTION_SIZE
_MOST_FOOTER = 0.4


def _slide(page: LessonPage) -> Slide:
    """The hall must read a question, so it goes on the slide as well as in the notes."""
    width, height = page.page.width - 2 * _MARGIN, page.page.height
    lines = [
        line
        for each in page.question
        for paragraph in plain_text(shown_part(page.filled(each))).splitlines()
        for line in textwrap.wrap(paragraph, int(width / _LETTER_WIDTH))
    ]
    pitch = min(_QUESTION_PITCH, _MOST_FOOTER * height / (len(lines) + 1))
    footer = pitch * (len(lines) + 0.5) if lines else 0
    size = max(_QUESTION_SIZE * pitch / _QUESTION_PITCH, 1)
    texts = tuple(
        Text(Rect(_MARGIN, height - footer + row * pitch, width, pitch), line, size, align="left")
        for row, line in enumerate(lines)
    )
    figure = page.figure(footer)
    notes = "\n\n".join((page.text, *page.question, page.hint, *page.asides))
    return Slide(replace(figure, texts=figure.texts + texts), plain_text(page.filled(notes)))


def _pptx(lesson: Lesson, options: ExportOptions, progress: OnProgress | None) -> bytes:
    from boundarylab.export.deck import pptx_bytes

    pages = lesson_pages(lesson, options)

    def half(which: int) -> OnProgress | None:
        """Fitting is the first half of the work, and painting the second."""
        return progress and (lambda done, total: progress(which * total + done, 2 * total))

    return pptx_bytes([_slide(page) for page in counted(pages, half(0))], options, lesson.title, half(1))


def _pdf(lesson: Lesson, options: ExportOptions, progress: OnProgress | None) -> bytes:
    from boundarylab.export.lesson_handout import handout_bytes

    return handout_bytes(lesson_pages(lesson, options), terms_used(lesson), options, lesson.title, progress)


def _html(lesson: Lesson, options: ExportOptions, progress: OnProgress | None) -> bytes:
    from boundarylab.export.webpage.lesson_page import lesson_page_bytes

    return lesson_page_bytes(lesson, options, progress)


LESSON_FORMATS: dict[str, Callable[[Lesson, ExportOptions, OnProgress | None], bytes]] = {
    ".pdf": _pdf,
    ".pptx": _pptx,
    ".html": _html,
    SUFFIX: lambda lesson, options, progress: lesson_bytes(lesson),
}


def lesson_export_bytes(
    lesson: Lesson, suffix: str, options: ExportOptions, progress: OnProgress | None = None
) -> bytes:
    """Raises InputError or Cancelled. Each step brings its own side plots, whatever `options` says."""
    if suffix.lower() not in LESSON_FORMATS:
        raise InputError(f"A whole lesson is written as one of {', '.join(LESSON_FORMATS)}, not “{suffix}”.")
    if not lesson.steps:
        raise InputError("The lesson has no steps.")
    content = LESSON_FORMATS[suffix.lower()](lesson, options, progress)
    checkpoint()
    return content


def export_lesson(
    lesson: Lesson, path: Path, options: ExportOptions, progress: OnProgress | None = None
) -> None:
    """Write the whole file, or raise and leave `path` as it was."""
    write_atomically(path, lesson_export_bytes(lesson, path.suffix, options, progress))
