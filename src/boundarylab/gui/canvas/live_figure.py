"""Keeps the canvas's figure up to date with the session, drawing the model's marks in the background."""

from collections.abc import Callable

from PySide6.QtCore import QObject, Signal

from boundarylab.figure.canvas.assembly import assemble
from boundarylab.figure.canvas.lighting import light_on, with_light
from boundarylab.figure.figure import Note
from boundarylab.figure.kit.stage import Drawing
from boundarylab.figure.page.layout import Layout
from boundarylab.figure.page.page import Page
from boundarylab.gui.figure_view import FigureView
from boundarylab.gui.widgets import Delay
from boundarylab.session.drawings import CanvasDrawings
from boundarylab.session.normals import pointed_distance
from boundarylab.session.pointer import Pointer

# A change waits this long for its boundary, so that both usually appear in a single paint.
HOLD_MS = 40
# After this long, a picture that belongs to an earlier scene fades.
FADE_MS = 250


class LiveFigure(QObject):
    redrawn = Signal()
    laid_out = Signal()

    def __init__(
        self, pointer: Pointer, view: FigureView, page: Callable[[], Page], scale: Callable[[], float]
    ) -> None:
        super().__init__(view)
        session, self._spotlit = pointer.session, pointer.spotlit
        self._session, self._view, self._page, self._overlay = session, view, page, pointer.marks
        self._pointer = pointer
        self.scale = scale  # pixels of the view a page unit
        self._drawings = CanvasDrawings(session, page())
        self._drawings.arrived.connect(self._take)
        self._faded = False
        self._hold = Delay(self, self.show, HOLD_MS)
        self._soon = Delay(self, self.show)
        self._fade = Delay(self, self._fade_if_stale, FADE_MS)
        for signal in (session.scene_changed, session.fits_changed, session.studies_changed, view.resized):
            signal.connect(self.refresh)
        session.glided.connect(self.refresh)
        self._spotlit.charted.connect(self._show_when_whole)
        session.pointing.changed.connect(self._show_pointing)
        self._pointed = False

    @property
    def layout(self) -> Layout:
        return self._drawings.layout

    @property
    def drawings(self) -> tuple[Drawing, ...]:
        return self._drawings.latest

    @property
    def current(self) -> bool:
        """Do the drawings show the present scene?"""
        return self._drawings.current and not self._spotlit.busy

    def refresh(self) -> None:
        before = self.layout
        if self._drawings.lay_out(self._page()) is not before:
            self.laid_out.emit()
        if self._view.isVisible():
            self._drawings.request()
        if self.current:
            self.show()
        else:
            self._hold.keep_going()
            self._fade.keep_going()

    def _take(self) -> None:
        self._faded = self._faded and not (self._session.up_to_date or self._session.in_gesture)
        self._show_when_whole()

    def _show_when_whole(self) -> None:
        """The canvas and the plot on the stage wait a moment for each other, to share one paint."""
        if self._spotlit.pointer and not self.current:
            self._hold.keep_going()
        else:
            self.show()
        self.redrawn.emit()

    def _show_pointing(self) -> None:
        """Most moves over the canvas change nothing that it shows."""
        pointing = self._session.pointing
        marks = pointing.canvas_marks() or pointed_distance(self._session, self._pointer.plot)
        was_pointed, self._pointed = self._pointed, bool(marks or pointing.target)
        if was_pointed or self._pointed or self._spotlit.pointer:
            self._soon.keep_going()

    def _fade_if_stale(self) -> None:
        if self._drawings.outdated and not (self._faded or self._session.in_gesture):
            self._faded = True
            self.show()

    def show(self) -> None:
        self._hold.stop()
        if self.current:
            self._fade.stop()
            self._faded = False
        faded = self._faded and self.layout.cells
        drawings = self._drawings.veiled(Note("Fitting…", trouble=False)) if faded else self.drawings
        figure = assemble(self._session.scene, self.layout, drawings, overlay=self._overlay())
        if (target := self._session.pointing.target) and not self._session.in_gesture:
            figure = with_light(figure, light_on(target, self._session.scene, self.layout.cells, drawings))
        figure = self._spotlit.added_to(figure, self.layout, self._faded)
        self._view.show_figure(figure, self.scale())
