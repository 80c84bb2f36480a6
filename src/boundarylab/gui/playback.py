"""Playing a fit's iterates, by moving the scene's timeline position."""

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal

from boundarylab.gui.session import Session

FRAME_MS = 16
PREVIEW_SECONDS = 1.0
SECONDS_PER_STEP = 0.4
LONGEST_SECONDS = 10.0


class Playback(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._timer = QTimer(self, interval=FRAME_MS)
        self._timer.timeout.connect(self._advance)
        self._clock = QElapsedTimer()
        self._first, self._steps_per_second = 0, 1.0
        self._preview_wanted = False
        session.about_to_edit.connect(self.finish)
        session.fits_changed.connect(self._preview)

    @property
    def playing(self) -> bool:
        return self._session.playing

    @property
    def last(self) -> int:
        fit = self._session.fit
        return len(fit.trace.steps) - 1 if fit else 0

    @property
    def place(self) -> int:
        fit = self._session.fit
        return fit.index_at(self._session.scene.iteration) if fit else 0

    def preview_next_fit(self) -> None:
        """Play the coming fit once, quickly."""
        self._preview_wanted = True
        self._preview()

    def _preview(self) -> None:
        if self._preview_wanted and self._session.up_to_date:
            self._preview_wanted = False
            if not self._session.stopped:
                self._play(0, PREVIEW_SECONDS)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            start = self.place if self.place < self.last else 0
            self._play(start, min(self.last * SECONDS_PER_STEP, LONGEST_SECONDS))

    def _play(self, first: int, seconds: float) -> None:
        if self.last:
            self._first, self._steps_per_second = first, self.last / seconds
            self._clock.start()
            self._timer.start()
            self._session.playing = True
            self._show(first)
            self.changed.emit()

    def pause(self) -> None:
        self._timer.stop()
        self._session.playing = False
        self.changed.emit()

    def seek(self, place: int) -> None:
        self.pause()
        self._show(place)

    def step(self, by: int) -> None:
        self.seek(self.place + by)

    def _show(self, place: int) -> None:
        if fit := self._session.fit:
            self._session.adjust(iteration=fit.trace.iterations[max(place, 0)] if place < self.last else None)

    def _advance(self) -> None:
        place = self._first + int(self._clock.elapsed() / 1000 * self._steps_per_second)
        if place >= self.last:
            self.pause()
        self._show(place)

    def finish(self) -> None:
        """So that no undo step or export is left standing in the middle of an animation."""
        self._preview_wanted = False
        if self.playing:
            self.seek(self.last)
