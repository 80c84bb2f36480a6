"""A lesson's PDF: on each page the figure, and under it the text and question. Its terms come last."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QColor, QPainter

from boundarylab.export.lesson_pages import LessonPage
from boundarylab.export.options import ExportOptions
from boundarylab.export.picture import OnProgress
from boundarylab.export.surfaces import draw, pdf_of
from boundarylab.figure.figure import Figure
from boundarylab.figure.marks import Ink
from boundarylab.figure.page.page import Page
from boundarylab.figure.themes import THEMES
from boundarylab.lessons.glossary import entry
from boundarylab.lessons.lesson import Term
from boundarylab.paint.rich_text import TextBlock, layout_text

MARGIN = 24.0
GAP = 14.0
TEXT_SIZE = 14.0
# Longer text gets smaller type, so that none of it is cut and the figure keeps most of the page.
MOST_FOOTER = 0.42
TERMS_A_PAGE = 10


def _columns(page: LessonPage, width: float, size: float) -> list[list[tuple[TextBlock, Ink]]]:
    """The text, and beside it the question with its hint."""
    parts = [
        [(page.text, Ink.STRONG)],
        [*((line, Ink.STRONG) for line in page.question), (page.hint, Ink.SOFT)],
    ]
    columns = [column for column in parts if any(text for text, _ in column)]
    room = (width + MARGIN) / max(len(columns), 1) - MARGIN
    return [[(layout_text(page.filled(text), room, size), ink) for text, ink in column] for column in columns]


def _paint_page(page: LessonPage, painter: QPainter, options: ExportOptions, before: float) -> float:
    """Returns the text's height. A reveal keeps the height `before` it, so that the figure holds still."""
    width, height, size = page.page.width - 2 * MARGIN, page.page.height, TEXT_SIZE
    while True:
        columns = _columns(page, width, size)
        tallest = max((sum(block.height for block, _ in column) for column in columns), default=0)
        if tallest <= MOST_FOOTER * height:
            break
        size *= min((MOST_FOOTER * height / tallest) ** 0.5, 0.95)
    tallest = max(tallest, before * page.is_reveal)
    draw(page.figure(tallest + GAP), painter, options, vector=True)
    painter.save()
    painter.scale(page.page.scale, page.page.scale)
    for index, column in enumerate(columns):
        left, top = MARGIN + index * (width + MARGIN) / len(columns), height - tallest - GAP
        for block, ink in column:
            block.draw(painter, left, top, QColor(THEMES[options.theme].color(ink)))
            top += block.height
    painter.restore()
    return tallest


def _paint_terms(terms: Sequence[Term], page: Page, options: ExportOptions, painter: QPainter) -> None:
    text, size = "\n\n".join(["**Terms**", *map(entry, terms)]), TEXT_SIZE
    while (block := layout_text(text, page.width - 2 * MARGIN, size)).height > page.height - 2 * MARGIN:
        size *= min(((page.height - 2 * MARGIN) / block.height) ** 0.5, 0.95)
    draw(Figure(page.width, page.height, ()), painter, options, vector=True)
    painter.save()
    painter.scale(page.scale, page.scale)
    block.draw(painter, MARGIN, MARGIN, QColor(THEMES[options.theme].color(Ink.STRONG)))
    painter.restore()


def handout_bytes(
    pages: Sequence[LessonPage],
    terms: Sequence[Term],
    options: ExportOptions,
    title: str,
    progress: OnProgress | None,
) -> bytes:
    text_height = 0.0

    def paint_page(page: LessonPage, painter: QPainter) -> None:
        nonlocal text_height
        text_height = _paint_page(page, painter, options, text_height)

    sheets: list[Callable[[QPainter], None]] = [partial(paint_page, page) for page in pages]
    for first in range(0, len(terms), TERMS_A_PAGE):
        sheets.append(partial(_paint_terms, terms[first : first + TERMS_A_PAGE], pages[0].page, options))
    return pdf_of(sheets, lambda sheet, painter: sheet(painter), options, title, progress)
