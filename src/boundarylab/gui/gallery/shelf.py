"""A scrolling page of the gallery: a heading, then rows of cards."""

from collections.abc import Callable, Sequence

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

from boundarylab.gui.cards import Card
from boundarylab.gui.widgets import add_widgets, column_in, label, row_in, scrolling_column
from boundarylab.scene.scene import Scene

NARROWEST_CARD, GAP = 215, 12


class CardShelf(QWidget):
    """`subjects` gives the scene that each card with a picture shows."""

    def __init__(self, title: str, line: str) -> None:
        super().__init__(accessibleName=title)
        self.subjects: dict[Card, Callable[[], Scene]] = {}
        self._rows: dict[QGridLayout, Sequence[Card]] = {}
        self._across = 1
        self.line = label(line, "quiet", wrap=True)
        add_widgets(column_in(words := QWidget(), 2), label(title, "title"), self.line)
        self.heading = row_in(top := QWidget(), GAP, (GAP, 16, 24, 8))
        self.heading.addWidget(words, 1)
        self.area, self._column = scrolling_column(8, (GAP, 0, GAP, 20))
        self._column.addStretch()
        add_widgets(column_in(self, 0), top, self.area)

    @property
    def cards(self) -> list[Card]:
        return [card for cards in self._rows.values() for card in cards]

    def add(self, widget: QWidget) -> None:
        self._column.insertWidget(self._column.count() - 1, widget)

    def add_cards(self, title: str, cards: Sequence[Card]) -> None:
        self.add(label(title, "part"))
        grid = QGridLayout()
        grid.setVerticalSpacing(GAP)
        grid.setHorizontalSpacing(0)
        self._column.insertLayout(self._column.count() - 1, grid)
        self._rows[grid] = cards
        self._flow()

    def _flow(self) -> None:
        """Every other column is a gap. Qt's own spacing skips empty columns, and would widen a short row."""
        used = 2 * self._across - 1
        for grid, cards in self._rows.items():
            for index, card in enumerate(cards):
                grid.removeWidget(card)
                grid.addWidget(card, index // self._across, 2 * (index % self._across))
            for column in range(max(grid.columnCount(), used)):
                grid.setColumnStretch(column, int(column < used and column % 2 == 0))
                grid.setColumnMinimumWidth(column, GAP * (column < used and column % 2 == 1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if (across := max((self.width() - 2 * GAP) // (NARROWEST_CARD + GAP), 1)) != self._across:
            self._across = across
            self._flow()
