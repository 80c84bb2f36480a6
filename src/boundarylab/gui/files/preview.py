"""A dialog's picture of what is to come, or the reason why there is none."""

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QPaintEvent, QResizeEvent, QTransform
from PySide6.QtWidgets import QSizePolicy, QWidget

MARGIN = 8
_CHEQUER = 8


def fitted(size: tuple[int, int], room: tuple[float, float]) -> tuple[int, int]:
    """The largest size of the same shape within `room`."""
    scale = min(room[0] / size[0], room[1] / size[1])
    return max(round(size[0] * scale), 1), max(round(size[1] * scale), 1)


class Preview(QWidget):
    """Shows one page, or several in two columns."""

    resized = Signal()

    def __init__(self) -> None:
        super().__init__(accessibleName="Preview")
        self.pages: list[QImage] = []
        self.message = "Drawing…"
        self.dark_paper = False
        self.setMinimumSize(320, 200)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    @property
    def room(self) -> tuple[float, float]:
        """In the screen's own pixels."""
        ratio = self.devicePixelRatio()
        return (self.width() - 2 * MARGIN) * ratio, (self.height() - 2 * MARGIN) * ratio

    def show_pages(self, pages: list[QImage], message: str = "") -> None:
        self.pages, self.message = pages, message
        self.setAccessibleDescription(message)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if not self.pages:
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(40, 0, -40, 0), flags, self.message)
                return
            painter.setPen(self.palette().mid().color())
            for page, place in zip(self.pages, self._places(), strict=True):
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)
                painter.fillRect(place, _chequer(self.dark_paper))
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(place, page)
                painter.drawRect(place.adjusted(-1, -1, 0, 0))

    def _places(self) -> list[QRect]:
        count = len(self.pages)
        columns, rows = min(count, 2), (count + 1) // 2
        room = self.width() / columns - 2 * MARGIN, self.height() / rows - 2 * MARGIN
        width, height = fitted((self.pages[0].width(), self.pages[0].height()), room)
        across, down = width + 2 * MARGIN, height + 2 * MARGIN
        left = (self.width() - columns * across) // 2 + MARGIN
        top = (self.height() - rows * down) // 2 + MARGIN
        return [QRect(left + i % 2 * across, top + i // 2 * down, width, height) for i in range(count)]


def _chequer(dark: bool) -> QBrush:
    """What shows through a transparent background."""
    tile = QImage(2, 2, QImage.Format.Format_RGB32)
    tile.fill(QColor("#202020" if dark else "#ffffff"))
    for corner in (0, 1):
        tile.setPixelColor(corner, corner, QColor("#383838" if dark else "#e0e0e0"))
    brush = QBrush(tile)
    brush.setTransform(QTransform.fromScale(_CHEQUER, _CHEQUER))
    return brush
