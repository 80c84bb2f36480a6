"""Keeps the inspector's sections up to date, without taking the processor from a drag or playback."""

import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import QObject, Signal

from boundarylab.analysis.fitting.fits import Fit
from boundarylab.gui.inspector.section import Inputs, Lane, Section
from boundarylab.gui.widgets import Delay
from boundarylab.session.session import Session

TICK_MS = 40
# While things keep changing, a section rests between updates for at most these seconds.
LONGEST_REST = 0.7
# A fit that takes longer than this fades what is shown of the one before.
PATIENCE = 0.3
# Typesetting would make a drag stutter, so it waits until the hand has been still for this long.
PAUSE = 0.2


@dataclass
class _State:
    """What a section's latest work was for, and the fit that it shows."""

    key: object = None
    fit: Fit | None = None
    shown: Fit | None = None
    rests_until: float = 0.0


class Scheduler(QObject):
    """Does nothing until it is made `active`. The `eager` sections take no rest while the threshold moves."""

    ticked = Signal()
    revealed = Signal(object)

    def __init__(
        self,
        session: Session,
        sections: Sequence[Section[Any]],
        parent: QObject,
        eager: Collection[Section[Any]] = (),
    ) -> None:
        super().__init__(parent)
        self.session, self.active = session, False
        self._states = {section: _State() for section in sections}
        self._eager = eager
        self._workers = {lane: session.new_worker() for lane in get_args(Lane)}
        self._working: dict[Lane, _State] = {}
        self._lagging_since: float | None = None
        self._timer = Delay(self, self._tick, TICK_MS)
        self._changed_at = self._fitted_at = 0.0
        session.scene_changed.connect(self._note_change)
        session.fits_changed.connect(self._note_fit)
        for signal in (session.scene_changed, session.fits_changed, session.studies_changed):
            signal.connect(self.wake)
        for section in sections:
            section.changed.connect(self.wake)
        for worker in self._workers.values():
            worker.finished_request.connect(self.wake)
            worker.finished_request.connect(self._keep_up)

    @property
    def settled(self) -> bool:
        return not self._timer.isActive() and not any(worker.busy for worker in self._workers.values())

    def set_active(self, active: bool) -> None:
        self.active = active
        if active:
            self.wake()
        else:
            self._timer.stop()
            for lane in self._workers:
                self._abandon(lane)

    def wake(self) -> None:
        if self.active:
            self._timer.keep_going()

    def _note_change(self) -> None:
        self._changed_at = time.monotonic()
        if self.session.in_gesture:
            self._abandon("formulas")

    def _note_fit(self) -> None:
        self._note_change()
        self._fitted_at = self._changed_at
        self._keep_up()

    def _keep_up(self) -> None:
        """A new threshold costs so little that it need not wait for the next tick."""
        session, fit = self.session, self.session.fit
        for section in self._eager if self.active and fit and not session.scene.fit_hidden else ():
            state, inputs = self._states[section], Inputs(session.scene, fit, session.studies)
            if fit and state.fit and state.fit is not fit and state.fit.trace is fit.trace:
                state.rests_until = 0.0
                self._update(section, state, inputs)

    @property
    def _hand_is_moving(self) -> bool:
        """A slow draft fit is no pause."""
        still = self.session.up_to_date and time.monotonic() - self._changed_at >= PAUSE
        return self.session.in_gesture and not still

    def _abandon(self, lane: Lane) -> None:
        if self._workers[lane].busy:
            self._workers[lane].drop()
            self._working[lane].key = None

    def _tick(self) -> None:
        session = self.session
        self.ticked.emit()
        # The picture comes first. It also works out the scores, which the sections then find ready.
        if (session.awaits_picture or not session.up_to_date) and not (session.in_gesture and session.fits):
            self._wait_for_fit()
            return
        self._lagging_since = None
        scene = session.fitted_scene
        fit = session.fits[scene.active]
        inputs = Inputs(
            scene, fit if isinstance(fit, Fit) and not scene.fit_hidden else None, session.fitted_studies
        )
        for lane, state in self._working.items():
            if state.fit is not inputs.fit and not session.in_gesture:
                self._abandon(lane)
        # The longest rested goes first, so that none is starved during playback.
        for section, state in sorted(self._states.items(), key=lambda item: item[1].rests_until):
            self._update(section, state, inputs)

    def _wait_for_fit(self) -> None:
        self._lagging_since = self._lagging_since or time.monotonic()
        late = time.monotonic() - self._lagging_since >= PATIENCE
        for section, state in self._states.items() if late else ():
            section.set_stale(True)
            state.key = None
        # A fit wakes this when it comes, but a picture does not.
        if not late or self.session.awaits_picture:
            self.wake()

    def _update(self, section: Section[Any], state: _State, inputs: Inputs) -> None:
        worker = self._workers[section.lane]
        if not section.wanted(inputs):
            if self._working.get(section.lane) is state:
                self._abandon(section.lane)
            section.hide()
            state.key = None
            return
        section.sync(self.session.scene)
        if state.shown is not inputs.fit and not self.session.in_gesture:
            self._fade_when_late(section)
        if section.waits(inputs):
            section.set_stale(True)
            state.key = None
        elif (key := section.depends_on(inputs)) != state.key and not worker.busy:
            if section.lane == "formulas" and self._hand_is_moving:
                section.set_stale(True)
                self.wake()
                return
            finished_edit = state.fit is not inputs.fit and not self.session.in_gesture
            if time.monotonic() < state.rests_until and not finished_edit:
                self.wake()
                return
            state.key, state.fit, self._working[section.lane] = key, inputs.fit, state
            worker.submit(
                partial(section.work, inputs), partial(self._take, section, inputs, time.monotonic())
            )

    def _fade_when_late(self, section: Section[Any]) -> None:
        if time.monotonic() - self._fitted_at < PATIENCE:
            self.wake()
        else:
            section.set_stale(True)

    def _take(self, section: Section[Any], inputs: Inputs, started: float, result: object) -> None:
        was_hidden = section.isHidden()
        if result is not None:
            section.present(inputs, result)
        section.setVisible(result is not None)
        section.set_stale(False)
        now = time.monotonic()
        rest = min(max(section.rest_ratio * (now - started), section.shortest_rest), LONGEST_REST)
        state = self._states[section]
        state.shown, state.rests_until = inputs.fit, now + rest
        if was_hidden and result is not None:
            self.revealed.emit(section)
