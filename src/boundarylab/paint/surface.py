"""A painter with its theme: pens, colours and text."""

import threading
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from boundarylab.base.direction import printable
from boundarylab.figure.figure import Text
from boundarylab.figure.marks import Color, Dash
from boundarylab.figure.outlines import DASHES
from boundarylab.figure.placing import LONGEST_LINE
from boundarylab.figure.themes import Theme
from boundarylab.paint.runtime import FONT_FAMILY

# Text that is too long shrinks this far, and is then cut short.
SMALLEST_SHARE = 0.75


def font(size: float) -> QFont:
    return QFont(_font(size, threading.get_ident()))


@lru_cache(maxsize=128)
def _font(size: float, thread: int) -> QFont:
    """A font object holds its thread's glyph cache, so threads do not share one."""
    result = QFont(FONT_FAMILY)
    result.setPixelSize(round(size))
    # Hinting would change the widths with the scale.
    result.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    return result


@lru_cache(maxsize=512)
def _translucent(name: str, opacity: float) -> QColor:
    result = QColor(name)
    result.setAlphaF(opacity)
    return result


@lru_cache(maxsize=1024)
def fitted(text: str, size: float, room: float) -> tuple[str, float, float]:
    """The text, its size and its width once it fits the room."""
    text = printable(text[:LONGEST_LINE])
    width = QFontMetricsF(font(size)).horizontalAdvance(text)
    if width <= room:
        return text, size, width
    size = max(int(size * room / width), round(size * SMALLEST_SHARE))
    metrics = QFontMetricsF(font(size))
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, room + 1)
    return text, size, metrics.horizontalAdvance(text)


@dataclass(frozen=True)
class Surface:
    """The painter works in page units. `live` is the screen, `vector` an SVG or a PDF."""

    painter: QPainter
    theme: Theme
    vector: bool = False
    live: bool = False

    def color(self, color: Color, opacity: float = 1.0) -> QColor:
        return QColor(_translucent(self.theme.color(color), opacity))

    def pen(self, color: Color, width: float, dash: Dash = "solid", opacity: float = 1.0) -> QPen:
        pen = QPen(self.color(color, opacity), width)
        pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin)
        if dash != "solid":
            pen.setDashPattern(DASHES[dash])
        return pen

    def patch(self, rect: QRectF, fill: QColor, edge: QPen | None = None) -> None:
        self.painter.setPen(edge or Qt.PenStyle.NoPen)
        self.painter.setBrush(fill)
        self.painter.drawRoundedRect(rect, 4, 4)

    def write(self, text: Text) -> None:
        if not text.text:
            return
        rect, painter = text.rect, self.painter
        room = rect.height if text.upright else rect.width
        words, size, width = fitted(text.text, text.size, round(room))
        start = {"left": 0, "centre": (room - width) / 2, "right": room - width}[text.align]
        # Capitals and digits are centred on the rectangle.
        drop = size * 0.36
        painter.setFont(font(size))
        painter.setPen(self.color(text.color))
        if text.upright:
            painter.save()
            painter.translate(rect.left + rect.width / 2 + drop, rect.bottom - start)
            painter.rotate(-90)
            painter.drawText(QPointF(), words)
            painter.restore()
        else:
            painter.drawText(QPointF(rect.left + start, rect.top + rect.height / 2 + drop), words)
