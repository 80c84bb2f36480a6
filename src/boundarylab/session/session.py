"""The open scene, its undo history, and the fits that are kept up to date with it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from msgspec.structs import replace

from boundarylab.analysis.fitting.fits import Fit, decided
from boundarylab.base.errors import InputError
from boundarylab.figure.kit.study import Studies
from boundarylab.figure.spotlight import with_spotlight
from boundarylab.figure.studies import run_studies, studies_key
from boundarylab.scene.scene import Scene
from boundarylab.session.broadcast import Broadcast
from boundarylab.session.document import Document
from boundarylab.session.fitting import Fits, Key, fit_changed_panels, is_draft, is_stopped, keys_of
from boundarylab.session.history import History
from boundarylab.session.pointing import Pointing
from boundarylab.session.runners import Runner
from boundarylab.session.state import State


class Session:
    """A front end reads `scene`, and changes it only through `edit`, `open` and `adjust`.

    `fits` belong to `fitted_scene`, which lags behind `scene` while a fit runs. With plain runners,
    slow work waits for `run_waiting`.
    """

    def __init__(self, scene: Scene, make_runner: Callable[[], Runner] = Runner) -> None:
        self.about_to_edit = Broadcast[[]]()
        self.scene_changed = Broadcast[[]]()
        self.fits_changed = Broadcast[[]]()
        self.studies_changed = Broadcast[[]]()
        self.glided = Broadcast[[]]()
        self.busy_changed = Broadcast[[]]()
        self.points_opened = Broadcast[[]]()  # a table or an example, whose plane nobody has chosen
        self.noticed = Broadcast[str, bool]()  # a sentence for the user, and whether it reports a failure
        self.history = History(State(scene, Document(scene)))
        self.fitted_scene = scene
        self.fits: Fits = ()
        self.studies = Studies()
        self.pointing = Pointing(scene)
        self.in_gesture = False
        self.playing = False
        # The share of its last step that a playing boundary has still to glide. It is no part of the scene.
        self.lag = 0.0
        self.turning_to: dict[str, Any] = {}  # while the plane turns, the fields that it ends with
        self.awaits_picture = False  # while the canvas draws fits that it has not yet shown
        self._make_runner = make_runner
        self._workers: list[Runner] = []
        self._closed = False
        self.fitter, self.researcher = self.new_worker(), self.new_worker()
        self.fitter.finished_request.connect(self.busy_changed.emit)
        self.researcher.finished_request.connect(self.studies_changed.emit)
        self._fitted_keys: list[Key] = []
        self._requested_keys: list[Key] = []
        self._drafting = False
        self._studies_key: Key | None = ()
        self.scene_changed.connect(lambda: self.pointing.follow(self.scene))
        self._catch_up()

    @property
    def state(self) -> State:
        return self.history.state

    @property
    def scene(self) -> Scene:
        return self.state.scene

    @property
    def lasting_scene(self) -> Scene:
        """The scene to save or copy: a fit that plays, or a plane that turns, counts as at its end."""
        fields = self.turning_to | ({"iteration": None} if self.playing else {})
        return replace(self.scene, **fields) if fields else self.scene

    @property
    def up_to_date(self) -> bool:
        """Are `fits` those of the current scene, if only as drafts?"""
        return self.fitted_scene is self.scene and bool(self.fits)

    @property
    def fit(self) -> Fit | None:
        """The active panel's fit, if there is one and it belongs to the current scene."""
        fit = self.fits[self.scene.active] if self.up_to_date else None
        return fit if isinstance(fit, Fit) else None

    @property
    def final_fits(self) -> Fits:
        """Those of the current scene, or none while they are awaited or only drafts."""
        return self.fits if self.up_to_date and not any(map(is_draft, self.fits)) else ()

    @property
    def fitted_studies(self) -> Studies:
        """Those that go with `fits`. A new scene's study may be quicker than its fit."""
        scene = self.fitted_scene
        alike = (
            self.up_to_date or studies_key(scene, with_spotlight(scene, scene.plots)[0]) == self._studies_key
        )
        return self.studies if alike else Studies()

    @property
    def stopped(self) -> bool:
        return self.up_to_date and any(map(is_stopped, self.fits))

    @property
    def at_rest(self) -> bool:
        return not self.in_gesture and not any(worker.busy for worker in self._workers)

    def new_worker(self) -> Runner:
        """A worker that is shut down with the session."""
        self._workers.append(worker := self._make_runner())
        if self._closed:
            worker.shut_down()
        return worker

    def close(self) -> None:
        self._closed = True
        for worker in self._workers:
            worker.drop()
        while self._workers:
            self._workers.pop().shut_down()

    def run_waiting(self) -> None:
        """With plain runners: do the slow work here and now, and whatever follows from it."""
        while busy := [worker for worker in self._workers if worker.busy]:
            busy[0].run_waiting()

    def notify(self, sentence: str, failure: bool = False) -> None:
        self.noticed.emit(sentence, failure)

    @contextmanager
    def noting_refusal(self, preface: str = "") -> Iterator[None]:
        """An InputError ends the block, and becomes a notice."""
        try:
            yield
        except InputError as refusal:
            self.notify(f"{preface}{refusal}", failure=True)

    def watch(self, select: Callable[[Scene], object], react: Callable[[], None]) -> None:
        """Call `react` now, and whenever the selected part of the scene changes."""
        seen = select(self.scene)

        def check() -> None:
            nonlocal seen
            if (now := select(self.scene)) != seen:
                seen = now
                react()

        self.scene_changed.connect(check)
        react()

    def edit(self, label: str, change: Callable[[Scene], Scene], gesture: object = None) -> bool:
        """Make an undoable change; a refusal becomes a notice and gives False.

        Edits that share a `gesture` are one undo step, and get quick draft fits until `end_gesture`.
        """
        self.about_to_edit.emit()
        with self.noting_refusal():
            self._record(label, self.state._replace(scene=change(self.scene)), gesture)
            return True
        return False

    def open(self, label: str, scene: Scene, document: Document | None = None) -> None:
        """Turn to other work, in one undo step. With no `document`, it counts as saved until it changes."""
        self.go_to(label, State(scene, document or Document(scene), self.state.place))

    def go_to(self, label: str, state: State) -> None:
        self.about_to_edit.emit()
        self._record(label, state)

    def _record(self, label: str, state: State, gesture: object = None) -> None:
        if state != self.state:
            self.in_gesture = gesture is not None
            self.history.record(label, state, gesture)
            self._announce()

    def end_gesture(self) -> None:
        self.history.end_gesture()
        self.settle()

    def settle(self) -> None:
        """Replace drafts by cold fits, so that the picture depends on the scene alone."""
        if self.in_gesture:
            self.in_gesture = False
            self._announce()

    def adjust(self, **fields: Any) -> None:
        """Change how the scene is looked at (view, timeline, probe). This is no undo step."""
        if (scene := replace(self.scene, **fields)) != self.scene:
            self.history.state = self.state._replace(scene=scene)
            self._announce()

    def activate(self, panel: int) -> None:
        self.about_to_edit.emit()
        self.adjust(active=panel % len(self.scene.panels), iteration=None, focus=None, highlight=None)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, move: Callable[[], None]) -> None:
        self.about_to_edit.emit()
        self.in_gesture = False
        move()
        self._announce()

    def stop(self) -> None:
        self.fitter.stop()
        self.researcher.stop()

    def stop_or_resume(self, worker: Runner) -> None:
        if worker.busy:
            worker.stop()
        else:
            self.resume()

    def resume(self) -> None:
        """Run again whatever was stopped."""
        if self.stopped:
            self._requested_keys = []
        if self.studies.done < self.studies.total and not self.researcher.busy:
            self._studies_key = None
        self._catch_up()

    def _announce(self) -> None:
        self._catch_up()
        self.scene_changed.emit()

    def _catch_up(self) -> None:
        scene, keys = self.scene, keys_of(self.scene)
        if keys == self._fitted_keys:
            self.fitted_scene = scene
            # A threshold needs no fit, so it takes effect here and now.
            if (fits := tuple(map(decided, self.fits, scene.panels))) != self.fits:
                self.fits = fits
                self.fits_changed.emit()
        if keys != self._requested_keys or (self._drafting and not self.in_gesture):
            # One draft may finish before the next starts; otherwise a fast drag would never show any.
            interrupt = not (self._drafting and self.in_gesture)
            self._requested_keys, self._drafting = keys, self.in_gesture
            task = partial(fit_changed_panels, scene, self.in_gesture, self._fitted_keys, self.fits)
            self.fitter.stream(task, partial(self._take_fits, scene, keys), interrupt)
            self.busy_changed.emit()
        self._catch_up_studies()

    def _take_fits(self, scene: Scene, keys: list[Key], fits: Fits) -> None:
        self.fitted_scene = self.scene if keys == self._requested_keys else scene
        self.fits, self._fitted_keys = tuple(map(decided, fits, self.fitted_scene.panels)), keys
        self.fits_changed.emit()

    def _catch_up_studies(self) -> None:
        plots, _ = with_spotlight(self.scene, self.scene.plots)
        key = studies_key(self.scene, plots)
        if key == self._studies_key:
            return
        self.researcher.drop()
        # Studies wait for the end of a drag, which needs the processor.
        self._studies_key = None if self.in_gesture else key
        if key and not self.in_gesture:
            self.researcher.stream(partial(run_studies, self.scene, plots), self._take_studies)
        if self.studies.total:
            self._take_studies(Studies())

    def _take_studies(self, studies: Studies) -> None:
        self.studies = studies
        self.studies_changed.emit()
