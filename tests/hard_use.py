"""A seeded state machine that uses a session without mercy: what it does with or without a window.

Nothing may raise, undo must return the exact scene, and the picture at rest must be that of a fresh fit.
A run is a series of rounds, each with its own seed, counted up from BOUNDARYLAB_SEED. A fault names its
round, and BOUNDARYLAB_ACTIONS=1 with that seed plays the round again.
"""

import dataclasses
import os
import time
import traceback
from collections import Counter
from contextlib import suppress
from functools import partial
from operator import attrgetter
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np
import pytest
from msgspec import Struct
from msgspec.structs import astuple, replace
from small_homework import MASTER

from boundarylab.analysis.fitting.fits import Fit, fit_panel
from boundarylab.base.jobs import Cancelled, Job, checkpoint, running
from boundarylab.data.dataset import Dataset
from boundarylab.data.examples import EXAMPLES
from boundarylab.figure.layers.registry import offered_layers, shown_layers
from boundarylab.figure.spotlight import page_chart, with_spotlight
from boundarylab.figure.studies import run_studies
from boundarylab.lessons.homework.grading import Grader
from boundarylab.lessons.homework.setting import without_answers
from boundarylab.lessons.homework.sheet import load_sheet
from boundarylab.lessons.library import built_in_lesson, built_in_titles
from boundarylab.scene import edits
from boundarylab.scene.axis_titles import with_axis_title
from boundarylab.scene.choices import all_choices
from boundarylab.scene.datasets import panels_for_other_points, scene_from, with_example
from boundarylab.scene.storage import parse_scene, scene_bytes
from boundarylab.session import navigation, plotting
from boundarylab.session.document import work_in
from boundarylab.session.editor import ALL_TOOLS, TOOLS
from boundarylab.session.fitting import is_draft

ACTIONS_A_ROUND = 100
# A user does not wait for ever either. These are seconds of work, so a busy machine changes nothing.
PATIENCE_SECONDS, HASTY_SECONDS = 1, 0.1
# Slow fits would use up a long run. So after this many rounds, only one in as many is patient.
PATIENT_ROUNDS = 20
WORDS = ("<b>&amp;", "=1+1", "$x^{$", "$w_1$", "桜", "A", " ", "", "a\nb\x00", "\\frac{%", "w" * 300)
NUMBERS = ("0", "1", "2", "-1", "0.5", "4,0", "1/2", "50%", "1e-9", "1e9", "1e308", "nan", "inf")


def action(weight):
    """Marks what a user may do, and how often."""

    def mark(method):
        method.weight = weight
        return method

    return mark


def plain(value):
    """Marks, charts and drawings as values that compare exactly."""
    if isinstance(value, np.ndarray | np.generic | float):
        return np.shape(value), np.asarray(value).tobytes()
    if isinstance(value, Struct):
        return type(value), plain(astuple(value))
    if dataclasses.is_dataclass(value):
        return [plain(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, dict):
        return plain(list(value.items()))
    if isinstance(value, list | tuple):
        return [plain(each) for each in value]
    return None if callable(value) else value


class Patience(Job):
    def __init__(self, seconds):
        self._earliest, self._deadline = time.monotonic() + seconds, time.process_time() + seconds

    @property
    def cancelled(self):
        # The processor's clock is slow to read.
        return time.monotonic() > self._earliest and time.process_time() > self._deadline

    @cancelled.setter
    def cancelled(self, _):
        self._earliest = self._deadline = 0


class HardUse:
    """A front end adds `session`, `editor`, `pointer`, `playback`, `planes`, `player` and `answering`."""

    def __init__(self, seed, folder, done):
        self.random, self.folder, self.done = Random(seed), folder, done
        self.pick = self.random.choice
        patient = seed < PATIENT_ROUNDS or seed % PATIENT_ROUNDS == 0
        self.patience = partial(Patience, PATIENCE_SECONDS if patient else HASTY_SECONDS)
        self.trail, self.master, self.watched = [], MASTER, 0

    def chance(self, share):
        return self.random.random() < share

    def begin(self):
        """Once the front end has made its parts."""
        self.start, self.before_edit, self._edited = self.session.scene, None, None
        self.editor.random = np.random.default_rng(self.random.getrandbits(32))
        self.session.about_to_edit.connect(self._note_scene)
        self.session.scene_changed.connect(self._note_step)

    def _note_scene(self):
        self._edited = self.session.scene, len(self.session.history.past)

    def _note_step(self):
        """`before_edit` is the file of the scene that the action's last undo step began on."""
        if self._edited:
            (scene, steps), now, self._edited = self._edited, len(self.session.history.past), None
            if now != steps:
                self.before_edit = scene_bytes(scene) if now > steps else None

    def play(self):
        # Each round leaves some actions out and favours others, and so goes deep in its own way.
        actions = [
            getattr(self, name) for name in dir(self) if hasattr(getattr(type(self), name, 0), "weight")
        ]
        weights = [each.weight * self.pick((0, 1, 1, 4)) for each in actions]
        opening = self.pick((self.open_example, self.open_example, self.open_table, self.open_lesson))
        for act in (opening, *self.random.choices(actions, weights, k=ACTIONS_A_ROUND - 1)):
            self.trail.append(act.__name__)
            self.before_edit = None
            act()
            self.after_action()
            self.done["actions"] += 1
            self.check_undo()
            if self.watched:
                self.watched -= 1
                self.check_picture()
        self.check_picture()

    def check_undo(self):
        """An undo ends a drag that the next action should meet, so half the time its step is only read."""
        session = self.session
        if not self.before_edit:
            return
        assert scene_bytes(session.history.past[-1].state.scene) == self.before_edit
        self.done["undo steps read"] += 1
        if self.chance(0.5):
            return
        session.about_to_edit.emit()
        earlier, later = self.before_edit, session.scene
        session.undo()
        assert scene_bytes(session.scene) == earlier
        session.redo()
        assert session.scene == later
        self.after_action()
        self.done["undos checked"] += 1

    @action(1)
    def watch_closely(self):
        """Check the picture after each of a few actions, so that none hides what another left stale."""
        self.watched = self.pick((1, 2, 8))

    def check_picture(self):
        if not self.come_to_rest():
            return
        session, scene = self.session, self.session.scene
        assert session.up_to_date and not any(map(is_draft, session.fits))
        assert parse_scene(scene_bytes(scene), "scene") == scene
        try:
            with running(self.patience()):
                fits = [fit_panel(scene, panel) for panel in scene.panels]
                *_, studies = run_studies(scene, with_spotlight(scene, scene.plots)[0])
                checkpoint()
        except Cancelled:
            return
        self.compare_picture(fits, studies)
        if plot := self.pointer.spotlit.pointer:
            fit = fits[scene.active]
            chart = page_chart(plot.plot.name, scene, fit, studies)
            # With no fit to show, the stage holds a sentence and nothing else.
            shown = (
                plain
                if isinstance(fit, Fit) and not scene.fit_hidden
                else attrgetter("title", "note", "marks")
            )
            assert shown(plot.chart) == shown(chart)
        self.done["pictures checked"] += 1

    def spot(self):
        """On the page: at a point, at an annotation, in the plot on the stage, or anywhere."""
        scene, plot, page = self.session.scene, self.pointer.spotlit.pointer, self.layout.page
        share = np.array([self.random.random(), self.random.random()])
        if plot and plot.viewport and self.chance(0.4):
            rect = plot.viewport.rect
            return (rect.left, rect.top) + share * (rect.width, rect.height)
        if scene.annotations and self.chance(0.3):
            annotation = self.pick(scene.annotations)
            xy = np.array([annotation.x[0], annotation.y[0]])
        elif len(scene.xy) and self.chance(0.4):
            xy = self.pick(scene.xy)
        else:
            return (1.1 * share - 0.05) * (page.width, page.height)
        return np.clip(self.pointer.plot.to_page(xy), -1e4, 1e4)

    @action(8)
    def click(self):
        spot, button = self.spot(), self.pick(("left", "left", "left", "right"))
        self.press(spot, button)
        self.release(spot, button)

    @action(10)
    def drag(self):
        """Some drags are still held when the next action comes."""
        spot, button = self.spot(), self.pick(("left",) * 8 + ("middle", "right"))
        self.press(spot, button, shifted=self.chance(0.1))
        for _ in range(self.pick((1, 2, 3))):
            self.move(spot := self.spot(), button)
        if self.chance(0.7):
            self.release(spot, button)

    @action(6)
    def move_pointer(self):
        self.move(self.spot(), self.pick(("left", None)))

    @action(5)
    def take_tool(self):
        self.editor.use_tool(self.pick([*TOOLS, *ALL_TOOLS]))

    @action(1)
    def open_example(self):
        self.session.open("open example", with_example(self.session.scene, self.pick(list(EXAMPLES))))
        self.session.points_opened.emit()

    @action(1)
    def open_table(self):
        """Few or many features, in awkward units, with ties, weights or a test set."""
        rng = np.random.default_rng(self.random.getrandbits(32))
        n, d, k = self.pick((2, 5, 30, 60)), self.pick((1, 2, 2, 3, 6)), self.pick((2, 2, 2, 3, 4))
        y = np.arange(n) % min(k, n)
        X = rng.normal(size=(n, d)) + self.pick((0, 1, 6)) * rng.normal(size=(k, d))[y]
        scale = self.pick(((1,), (1,), (1,), (1e-6,), (1e8,), (1, 1e4), (1, 0)))
        X = (np.abs(X.round()) if self.chance(0.3) else X) * np.resize(scale, d)
        X += 1e9 * (scale == (1,) and self.chance(0.2))
        weights = rng.choice([0.5, 1, 20], n) if self.chance(0.2) else None
        tested = np.arange(n) >= 0.7 * n if n > 5 and self.chance(0.2) else None
        names = tuple("ABCD"[: y.max() + 1]), tuple(f"column {j}" for j in range(d))
        scene = scene_from(Dataset(X, y, *names, weights=weights, tested=tested))
        self.session.open("open table", replace(scene, panels=panels_for_other_points(self.session.scene)))
        self.session.points_opened.emit()

    @action(3)
    def choose_model(self):
        choice = self.pick(all_choices())
        self.session.edit("model", lambda scene: edits.set_panel(scene, choice.panel(scene.panel)))
        if self.chance(0.3):
            self.playback.preview_next_fit()

    @action(3)
    def switch_layer(self):
        scene = self.session.scene
        name = self.pick(offered_layers(scene, scene.panel)).name
        on = name not in shown_layers(scene, scene.panel)
        self.session.edit("layer", partial(edits.switch_layer, name=name, on=on))

    @action(3)
    def show_plot(self):
        if plots := [each for row in plotting.offered_plots(self.session.scene).values() for each in row]:
            name = self.pick(plots).name
            if self.chance(0.6):
                plotting.spotlight_plot(self.session, name, alone=self.chance(0.3))
            else:
                plotting.show_plot(self.session, name, self.chance(0.7))

    @action(1)
    def rename(self):
        words, class_id = self.pick(WORDS), self.pick(self.session.scene.classes).id
        changes = (
            partial(edits.rename_class, class_id=class_id, name=words),
            partial(with_axis_title, axis=self.pick((0, 1)), typed=words),
        )
        self.session.edit("rename", self.pick(changes))

    @action(1)
    def zoom_far(self):
        navigation.zoom(self.session, self.pick((1e-4, 0.3, 3, 1e4)))

    @action(2)
    def choose_plane(self):
        features = self.session.scene.points.n_features
        if features > 2 and self.chance(0.6):
            self.planes.choose(self.pick(("best", "pca", "lda", "boundary")))
        elif features > 2:
            self.planes.put_on_axis(self.pick((0, 1)), self.random.randrange(features))

    @action(2)
    def scrub(self):
        self.playback.seek(self.random.randint(0, self.playback.last))

    @action(3)
    def undo_or_redo(self):
        self.pick((self.session.undo, self.session.undo, self.session.redo))()

    @action(0.2)
    def undo_everything(self):
        self.session.about_to_edit.emit()
        steps, scene = len(self.session.history.past), self.session.scene
        for _ in range(steps):
            self.session.undo()
        assert work_in(self.session.scene) == work_in(self.start)
        for _ in range(steps):
            self.session.redo()
        assert self.session.scene == scene

    @action(0.5)
    def open_lesson(self):
        self.master = MASTER if self.chance(0.2) else built_in_lesson(self.pick(list(built_in_titles())))
        self.answering.open(without_answers(self.master) if self.chance(0.3) else self.master)
        self.player.go_to(self.random.randrange(len(self.master.steps)))

    @action(4)
    def move_in_lesson(self):
        player = self.player
        moves = (player.forward, player.back, player.restore, player.toggle_hint, player.reveal)
        jump = partial(player.go_to, self.random.randrange(8))
        self.pick((*moves, *moves, player.forward, jump, player.close, self.answering.start_afresh))()

    @action(2)
    def answer(self):
        self.player.answer(self.pick((self.random.randrange(4), self.pick(NUMBERS), self.pick(WORDS))))

    @action(1)
    def hand_in_and_grade(self):
        place, path = self.player.place, self.folder / "mine.banswers"
        if place and place.booklet.is_own and place.lesson.title == self.master.title:
            self.answering.sign(self.pick(WORDS))
            self.answering.save(path)
            assert load_sheet(path).work == self.answering.sheet.work
            with suppress(Cancelled), running(self.patience()):
                (paper,) = Grader(self.master).papers([path])
                assert paper.graded, paper.notes
            self.see_marks()

    def see_marks(self):
        """Of the answers in the folder, where the front end can show them."""


def run(front_end, actions):
    """A long run goes on past a fault, and shows each kind once."""
    seed = int(os.environ.get("BOUNDARYLAB_SEED", 0))
    actions = int(os.environ.get("BOUNDARYLAB_ACTIONS", actions))
    done, faults = Counter(), {}
    while done["actions"] < actions:
        with TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
            patch.chdir(folder)
            machine = front_end(seed, Path(folder), done, patch)
            try:
                machine.play()
                machine.finish()
            except Exception as fault:
                done["faults"] += 1
                place = type(fault).__name__, *traceback.extract_tb(fault.__traceback__)[-1][:2]
                print(f"Seed {seed}: {place} after {machine.trail[-6:]}")
                if faults.setdefault(place, seed) == seed:
                    traceback.print_exception(fault)
            finally:
                machine.dispose()
        print(f"Through seed {seed}: {dict(done)}", flush=True)
        seed += 1
    assert not faults
    assert done["pictures checked"] and done["undos checked"]
