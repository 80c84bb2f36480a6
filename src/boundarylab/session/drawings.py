"""The canvas's layout, and the model's marks on it, which are drawn in the background."""

from functools import partial

from boundarylab.figure.canvas.drawing import as_drawn, draw_panels
from boundarylab.figure.canvas.motion import in_motion
from boundarylab.figure.figure import Note
from boundarylab.figure.kit.stage import Drawing
from boundarylab.figure.marks import Area, Ink
from boundarylab.figure.page.layout import Layout, lay_out, layout_key
from boundarylab.figure.page.page import Page
from boundarylab.session.broadcast import Broadcast
from boundarylab.session.session import Session


class CanvasDrawings:
    """`latest` has a drawing for each panel. It stays until a newer one has `arrived`."""

    def __init__(self, session: Session, page: Page) -> None:
        self.arrived = Broadcast[[]]()
        self.layout = lay_out(session.scene, page)
        self.latest: tuple[Drawing, ...] = ()
        self._session, self._worker = session, session.new_worker()
        self._worker.finished_request.connect(self._note_fault)
        self._laid_out: tuple[object, ...] = ()
        self._requested: tuple[object, ...] = ()
        self._drawn: tuple[object, ...] = ()

    @property
    def busy(self) -> bool:
        return self._worker.busy

    @property
    def current(self) -> bool:
        """Do they show the present scene?"""
        return self._session.up_to_date and self._drawn is self._requested

    @property
    def outdated(self) -> bool:
        """Do they show the fit of another?"""
        return not (self._session.up_to_date and self._drawn[:1] == (self._session.fits,))

    def lay_out(self, page: Page) -> Layout:
        """Bring `layout` up to date. It stays the same object if nothing has moved."""
        scene = self._session.scene
        if (key := layout_key(scene, page)) != self._laid_out:
            self.layout, self._laid_out = lay_out(scene, page), key
        return self.layout

    def request(self) -> None:
        session, layout = self._session, self.layout
        if len(session.fits) != len(session.scene.panels):
            return
        scene, studies = as_drawn(session.fitted_scene), session.fitted_studies
        viewports = [cell.viewport for cell in layout.cells]
        request = (session.fits, scene, viewports, layout.page, studies.on_canvas, session.lag)
        if request != self._requested:
            # New final fits overtake a slow drawing. Drafts, playback and panning let it finish.
            interrupt = not session.in_gesture and request[:1] != self._requested[:1]
            self._requested = request
            session.awaits_picture = self._drawn[:1] != request[:1]
            # The frames of one glide share their words, and the other panels.
            known = self.latest if session.lag and self._drawn[:-1] == request[:-1] else ()
            given, lag = (scene, layout, session.fits, studies), session.lag

            def draw() -> tuple[Drawing, ...]:
                drawings = known or draw_panels(*given)
                return in_motion(drawings, *given, lag) if lag and drawings else drawings

            self._worker.submit(draw, partial(self._take, request), interrupt)

    def veiled(self, *notes: Note) -> tuple[Drawing, ...]:
        """Faded, and with no words but the `notes`, for while a slow fit runs."""
        veil = Area([self.layout.cells[0].viewport.box.outline], Ink.PAPER, 0.7)
        return tuple(Drawing([*each.under, veil], notes=list(notes)) for each in self.latest)

    def _take(self, request: tuple[object, ...], drawings: tuple[Drawing, ...]) -> None:
        self.latest, self._drawn = drawings, request
        self._session.awaits_picture = request[:1] != self._requested[:1]
        self.arrived.emit()

    def _note_fault(self) -> None:
        if not self._worker.busy and self._drawn is not self._requested:
            failed = Drawing([], notes=[Note("Something unexpected went wrong in this drawing.")])
            self._take(self._requested, (failed,) * len(self.layout.cells))
