"""A session that a browser works at: commands in, one frame out."""

import threading
import time
from collections.abc import Callable, Sequence
from functools import partial
from itertools import zip_longest
from typing import assert_never

import numpy as np
from msgspec.structs import replace

from boundarylab.analysis.fitting.fits import fit_panel
from boundarylab.base.errors import InputError
from boundarylab.figure.canvas.assembly import assemble
from boundarylab.figure.canvas.description import describe_picture
from boundarylab.figure.figure import Figure
from boundarylab.figure.page.page import Page
from boundarylab.figure.themes import THEMES
from boundarylab.notebook import bars
from boundarylab.notebook.controls import Controls
from boundarylab.notebook.crew import Crew
from boundarylab.notebook.messages import Arrow, Command, Do, Frame, Look, Move, Press, Set, Zoom
from boundarylab.scene import edits
from boundarylab.scene.classes import new_class
from boundarylab.scene.scene import Scene
from boundarylab.session.drawings import CanvasDrawings
from boundarylab.session.editor import Editor
from boundarylab.session.fitting import Fits
from boundarylab.session.gestures import Erase, Spray
from boundarylab.session.planes import PlaneChooser
from boundarylab.session.playback import Playback
from boundarylab.session.pointer import Pointer
from boundarylab.session.session import Session
from boundarylab.web.sheets import sheet_of

# A frame waits this many seconds for its boundary. Then it goes without, and the browser asks again.
PATIENCE = 0.1


def _is_deliberate(command: Command) -> bool:
    """A notice outlasts the rest of the gesture that caused it."""
    if isinstance(command, Do):
        return command.action not in ("release", "tick", "leave", "settle")
    return not isinstance(command, Look | Move)


class Desk:
    """With `numbered` classes, a new one is named by a number. A host may call from any thread."""

    def __init__(self, scene: Scene, numbered: bool = False) -> None:
        self._crew, self._lock, self._numbered = Crew(), threading.Lock(), numbered
        self.session = session = Session(scene, self._crew.hire)
        self.editor, self.playback, self.chooser = Editor(session), Playback(session), PlaneChooser(session)
        self._page = Page(640, 480, live=True)
        self._drawings = CanvasDrawings(session, self._page)
        session.fits_changed.connect(self._redraw)
        session.studies_changed.connect(self._redraw)
        self.pointer = pointer = Pointer(self.editor, lambda: self._drawings.lay_out(self._page))
        self.controls = Controls(self.chooser)
        self._theme, self._notice = THEMES["light"], ""
        self._painted: tuple[object, ...] = ()
        self._was_outdated = False
        session.noticed.connect(lambda sentence, _: self._say(sentence))
        self._changes = -1
        session.watch(lambda scene: (scene.points, scene.panels, scene.active), self._count_change)
        self.actions: dict[str, Callable[[], object]] = {
            "release": pointer.release,
            "tick": lambda: pointer.gesture.tick() if pointer.gesture else None,
            "leave": pointer.leave,
            "settle": self._settle,
            "enter": pointer.enter,
            "escape": self._let_go,
            "grab": pointer.grab,
            "delete": lambda: pointer.crosshair.delete(pointer.plot),
            "select all": self.editor.select_all,
            "clear": partial(session.edit, "clear points", edits.clear_points),
            "undo": session.undo,
            "redo": session.redo,
            "fit view": partial(session.adjust, view=None),
            "play": self.playback.toggle,
            "stop": partial(session.stop_or_resume, session.fitter),
        }

    def answer(self, commands: Sequence[Command]) -> Frame:
        """However many commands have piled up, only the scene that they end on is fitted and drawn."""
        with self._lock:
            if any(map(_is_deliberate, commands)):
                self._notice = ""
            for command, following in zip_longest(commands, commands[1:]):
                if not self._is_overtaken(command, following):
                    self._guarded(partial(self._obey, command))
            self.playback.advance()
            self.chooser.advance()
            self._redraw()
            # Somebody who is doing something does not wait for a study.
            hurried = bool(commands) or self.playback.playing or self.chooser.turning
            self._guarded(lambda: self._crew.work(PATIENCE, lambda: hurried and self._is_shown))
            return self._frame(bool(commands))

    def finished(self) -> tuple[Scene, Fits]:
        """Waits for the fits of the present scene. A drag has only drafts, so then they are made here."""
        while True:
            with self._lock:
                self._crew.work(0)
                if not self.session.fitter.busy:
                    scene, fits = self.session.lasting_scene, self.session.final_fits
                    break
            time.sleep(0.002)
        return scene, fits or tuple(fit_panel(scene, panel) for panel in scene.panels)

    def close(self) -> None:
        with self._lock:
            self.session.close()

    @property
    def _is_shown(self) -> bool:
        return self.session.up_to_date and not (self._drawings.busy or self.session.fitter.busy)

    def _redraw(self) -> None:
        self._drawings.lay_out(self._page)
        self._drawings.request()

    def _count_change(self) -> None:
        self._changes += 1

    def _say(self, sentence: str) -> None:
        self._notice = sentence

    def _guarded(self, work: Callable[[], object]) -> None:
        """The browser sends nothing more until it has its frame, so no failure may keep that back."""
        try:
            work()
        except InputError as refusal:
            self._say(str(refusal))
        except Exception as fault:
            self._say(f"Something unexpected went wrong ({type(fault).__name__}: {fault}).")

    def _is_overtaken(self, command: Command, following: Command | None) -> bool:
        if isinstance(command, Set) and isinstance(following, Set):
            return command.key == following.key and type(command.value) is int
        if isinstance(command, Move) and isinstance(following, Move):
            # A brush needs its whole path, and a drag that returns to its start must not be a click.
            gesture = self.pointer.gesture
            return gesture is None or (gesture.dragging and not isinstance(gesture, Erase | Spray))
        return False

    def _obey(self, command: Command) -> None:
        match command:
            case Look(width, height, theme):
                self._page, self._theme = Page(width, height, live=True), THEMES[theme]
            case Press(at, button, shifted):
                self.pointer.press(np.array(at), button, shifted)
            case Move(at):
                self.pointer.move(np.array(at))
            case Zoom(at, factor):
                self.pointer.zoom(np.array(at), factor)
            case Arrow(direction, shifted):
                self.pointer.arrow(direction, shifted)
            case Do(action):
                self.actions[action]()
            case Set("tool", str(name)):
                self.editor.use_tool(name.lower())
            case Set("class", int(position)):
                self._pick_class(position)
            case Set("step", int(place)):
                self.playback.seek(place)
            case Set():
                self.controls.set(command.key, command.value)
            case _:
                assert_never(command)

    def _pick_class(self, position: int) -> None:
        classes = self.session.scene.classes
        if self._numbered and position == len(classes):
            names = {each.name for each in classes}
            name = next(str(k) for k in range(position, 2 * position + 1) if str(k) not in names)
            added = new_class(classes, name)
            self.session.edit("add class", lambda scene: replace(scene, classes=(*classes, added)))
        self.editor.pick_class(position)

    def _settle(self) -> None:
        self.pointer.abandon()
        self.session.end_gesture()

    def _let_go(self) -> None:
        self._settle()
        self.pointer.hide_crosshairs()
        self.editor.select(())

    def _figure(self, faded: bool) -> Figure:
        layout = self._drawings.lay_out(self._page)
        drawings = self._drawings.veiled() if faded else self._drawings.latest
        return assemble(self.session.scene, layout, drawings, overlay=self.pointer.marks())

    def _frame(self, acted: bool) -> Frame:
        session, drawings, theme = self.session, self._drawings, self._theme
        # A picture of an earlier scene fades, but not at once, which would flicker.
        outdated = drawings.outdated and not session.in_gesture
        slow, self._was_outdated = outdated and self._was_outdated, outdated
        painted = (session.scene, drawings.latest, slow)
        changed, self._painted = acted or painted != self._painted, painted
        past, future = session.history.past, session.history.future
        return Frame(
            sheet=sheet_of(self._figure(slow), theme) if changed else None,
            description="" if session.in_gesture else describe_picture(session.scene, drawings.latest),
            inks=theme.inks_by_name(),
            tools=bars.tool_chips(self.editor),
            classes=bars.class_chips(self.editor, theme),
            undo=past[-1].label if past else "",
            redo=future[-1].label if future else "",
            controls=self.controls.shown() if changed and not self.pointer.gesture else None,
            timeline=bars.timeline_of(session, self.playback, slow),
            hint=bars.hint_of(self.editor),
            notice=self._notice,
            changes=self._changes,
            unfinished=self._crew.busy or self.playback.playing or self.chooser.turning,
        )
