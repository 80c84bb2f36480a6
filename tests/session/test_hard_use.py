"""The state machine of `hard_use.py` on a session with no window. Here a round is repeatable."""

import dataclasses
from contextlib import suppress
from functools import partial

from hard_use import NUMBERS, WORDS, HardUse, action, plain, run
from msgspec.structs import replace

from boundarylab.analysis.explaining.details import details_of
from boundarylab.analysis.explaining.own import judge_own, with_coefficient, with_degree
from boundarylab.analysis.explaining.probe import probe_at
from boundarylab.base.errors import InputError
from boundarylab.figure.canvas.assembly import assemble
from boundarylab.figure.canvas.drawing import draw_panels
from boundarylab.figure.canvas.lighting import light_on
from boundarylab.figure.canvas.motion import in_motion
from boundarylab.figure.figure import Figure
from boundarylab.figure.kit.racing import CLEAR_PINS, PIN, can_pin
from boundarylab.figure.kit.thresholds import COSTS
from boundarylab.figure.maths.equations import equations_latex
from boundarylab.figure.page.layout import lay_out
from boundarylab.figure.page.page import Page
from boundarylab.figure.plots.registry import PLOTS
from boundarylab.figure.spotlight import small_plots, with_spotlight
from boundarylab.lessons.markdown import SHOW, links_in
from boundarylab.lessons.storage import load_lesson
from boundarylab.scene import edits
from boundarylab.scene.annotating import clear_annotations
from boundarylab.scene.comparisons import COMPARISONS, retuned
from boundarylab.scene.datasets import first_scene, redrawn
from boundarylab.scene.notation import NOTATIONS
from boundarylab.scene.panels import spec_of
from boundarylab.session import plotting, thresholds
from boundarylab.session.annotating import switch_guessing
from boundarylab.session.answering import Answering
from boundarylab.session.crosshair import DIRECTIONS
from boundarylab.session.drawings import CanvasDrawings
from boundarylab.session.editor import Editor
from boundarylab.session.fitting import SceneFits
from boundarylab.session.held import held_features, stops_of
from boundarylab.session.manuscript import Manuscript
from boundarylab.session.own_handles import toggle_own_line
from boundarylab.session.passages import passages
from boundarylab.session.peeking import Peeking
from boundarylab.session.planes import PlaneChooser
from boundarylab.session.playback import Playback
from boundarylab.session.player import Player
from boundarylab.session.pointer import Pointer
from boundarylab.session.progress import Progress
from boundarylab.session.runners import Runner
from boundarylab.session.session import Session
from boundarylab.session.shelf import Shelf


class ImpatientRunner(Runner):
    """It stops a long task, as a user would."""

    def __init__(self, patience):
        super().__init__()
        self._patience, self.gave_up = patience, False

    def _take(self):
        if request := super()._take():
            job = self._patience()
            if request.job.cancelled:
                job.cancelled = True
            self._running = dataclasses.replace(request, job=job)
        return self._running

    def _end(self, request, fault):
        self.gave_up = request.job.cancelled
        super()._end(request, fault)


class SessionUse(HardUse):
    def __init__(self, seed, folder, done, patch):
        super().__init__(seed, folder, done)
        self.now, self.workers, self._laid_out, kept = 0.0, [], None, {}
        self.session = session = Session(first_scene(), self.new_worker)
        self.editor, self.peeking = Editor(session), Peeking(session)
        self.pointer = Pointer(self.editor, lambda: self.layout)
        self.playback, self.planes = (
            Playback(session, lambda: self.now),
            PlaneChooser(session, lambda: self.now),
        )
        self.player = Player(session, Progress(kept.get, kept.__setitem__))
        self.answering = Answering(session, self.player, Shelf(folder))
        self.manuscript, self.glance = Manuscript(), plotting.Glance(session)
        self.drawings, self.drawer = CanvasDrawings(session, self.layout.page), self.workers[-1]
        self.playback.glides = self.chance(0.5)
        self.player.moved.connect(lambda: self.editor.prepare_for(self.player.place))
        self.editor.answered.connect(self.player.answer)
        self.editor.words_wanted.connect(lambda draft: draft.finish(session, self.pick(WORDS)))
        self.begin()

    def new_worker(self):
        self.workers.append(ImpatientRunner(self.patience))
        return self.workers[-1]

    @property
    def layout(self):
        scene = self.session.scene
        if scene is not self._laid_out:
            plots, canvas = with_spotlight(scene)
            self._laid_out = scene
            self._layout = lay_out(scene, Page(600, 400, 0.25, plots=plots, canvas=canvas, live=True))
        return self._layout

    def press(self, spot, button, shifted=False):
        self.pointer.press(spot, button, shifted)

    def move(self, spot, button):
        if button is None:
            self.pointer.abandon()
        self.pointer.move(spot)
        if self.pointer.gesture:
            self.pointer.gesture.tick()
        if self.session.in_gesture and self.chance(0.5):
            self.session.fitter.run_waiting()

    def release(self, spot, button):
        self.pointer.release()

    def after_action(self):
        self.now += self.random.random() / 4
        self.playback.advance()
        self.planes.advance()

    def finish(self):
        self.answering.shelf.write()

    def dispose(self):
        self.session.close()

    def come_to_rest(self):
        """True if it did so by itself, and did not have to be stopped."""
        self.pointer.abandon()
        self.session.end_gesture()
        self.playback.pause()
        self.session.resume()
        self.session.run_waiting()
        self.planes.finish()
        self.session.run_waiting()
        return not any(worker.gave_up for worker in self.workers)

    def compare_picture(self, fits, studies):
        session, scene = self.session, self.session.scene
        drawings = draw_panels(scene, self.layout, session.fits, session.studies)
        assert plain(drawings) == plain(draw_panels(scene, self.layout, fits, studies))
        self.pointer.spotlit.added_to(assemble(scene, self.layout, drawings), self.layout)

    @action(8)
    def let_one_worker_run(self):
        """They finish in any order, and often after the scene has moved on."""
        if busy := [worker for worker in self.workers if worker.busy]:
            self.pick(busy).run_waiting()
            self.pointer.spotlit.added_to(Figure(600, 400, ()), self.layout)

    @action(2)
    def draw_what_has_come(self):
        """As the window does, with whichever fits and studies are there."""
        self.drawings.lay_out(self.layout.page)
        self.drawings.request()
        self.drawer.run_waiting()

    @action(1)
    def look(self):
        """What a front end shows at this moment, though it may be in mid-drag."""
        session = self.session
        session.fitter.run_waiting()
        scene, fit, place = session.scene, session.fit, self.player.place
        drawings = draw_panels(scene, self.layout, session.fits, session.studies)
        if session.lag and drawings:
            in_motion(drawings, scene, self.layout, session.fits, session.studies, session.lag)
        assemble(scene, self.layout, drawings, overlay=self.pointer.marks())
        judge_own(scene, fit)
        if fit:
            details_of(scene, fit)
            equations_latex(scene, fit.step_at(scene.iteration), fit)
            if scene.probe:
                probe_at(scene, fit, *scene.probe)
            for name in () if fit.draft else small_plots(scene):
                PLOTS[name].chart(scene, fit, session.studies)
        for passage in passages(place, True, scene, session.final_fits, SceneFits()) if place else ():
            for link in links_in(passage.text):
                light_on(link.removeprefix(SHOW), scene, self.layout.cells, drawings)

    @action(6)
    def press_key(self):
        pointer, arrow = self.pointer, partial(self.pointer.arrow, self.pick(DIRECTIONS), self.chance(0.3))
        on_points = (pointer.grab, partial(pointer.crosshair.delete, pointer.plot))
        digit = partial(self.editor.press_digit, self.random.randrange(5))
        others = (pointer.enter, pointer.switch_keys, pointer.hide_crosshairs, self.editor.select_all)
        self.pick((arrow, arrow, arrow, digit, *on_points, *others))()
        if self.chance(0.7) and not pointer.gesture:
            self.session.end_gesture()

    @action(4)
    def change_setting(self):
        if spec := spec_of(self.session.scene, self.session.scene.panel):
            setting = self.pick([each for each in spec.model.settings if spec.applies(each.name)])
            values = [name for name, _ in setting.choices] or [*(setting.slider or ()), *NUMBERS[:5], "3"]
            values += ["A:5"] * (setting.kind == "by-class")
            gesture = setting.name if self.chance(0.3) else None
            with suppress(InputError):
                changes = {setting.name: setting.parse(self.pick(values))}
                self.session.edit("setting", lambda scene: retuned(scene, changes), gesture)

    @action(1.5)
    def change_data(self):
        changes = (
            edits.add_class,
            edits.clear_points,
            partial(edits.remove_class, class_id=self.pick(self.session.scene.classes).id),
            partial(redrawn, seed=self.random.randrange(9), size=self.pick((6, 40, 100))),
            partial(replace, test_fraction=self.pick((0.0, 0.3, 0.95))),
            partial(replace, split_seed=self.random.randrange(9)),
            partial(replace, equal_aspect=self.chance(0.5) and self.session.scene.points.n_features > 1),
            clear_annotations,
        )
        self.session.edit("data", self.pick(changes))

    @action(1.5)
    def compare(self):
        scene = self.session.scene
        changes = (
            self.pick([each.set_up for each in COMPARISONS if each.applies(scene)] or [CLEAR_PINS.change]),
            partial(edits.add_panel, panel=scene.panel),
            partial(edits.set_panels, panels=[scene.panel]),
            edits.remove_panel if len(scene.panels) > 1 else CLEAR_PINS.change,
            PIN.change if can_pin(scene) else CLEAR_PINS.change,
        )
        self.session.edit("compare", self.pick(changes))

    @action(3)
    def change_view(self):
        session, spec = self.session, spec_of(self.session.scene, self.session.scene.panel)
        focus = self.random.randrange(len(spec.sides)) if spec and spec.is_ensemble else None
        ways = (
            partial(plotting.switch_spotlight, session, self.chance(0.5)),
            partial(plotting.spotlight_next, session, self.pick((-1, 1))),
            partial(self.glance.switch, self.pick([name for name, plot in PLOTS.items() if plot.shortcut])),
            partial(session.activate, self.random.randrange(4)),
            partial(session.adjust, focus=focus),
            partial(session.adjust, view=None),
            partial(session.adjust, notation=self.pick(list(NOTATIONS))),
            partial(self.pointer.zoom, self.spot(), self.pick((0.5, 2))),
            partial(switch_guessing, self.editor),
            partial(self.editor.set_presenting, self.chance(0.5)),
            self.playback.toggle,
            session.stop,
        )
        self.pick(ways)()

    @action(3)
    def use_plot_control(self):
        scene = self.session.scene
        if not (names := with_spotlight(scene, small_plots(scene))[0]):
            return
        plot, spec = PLOTS[self.pick(names)], spec_of(scene, scene.panel)
        offered = [each.edit for each in plot.buttons if each.shown(scene) and each.enabled(scene)]
        if plot.chooser and spec:
            offered += map(plot.chooser.choose, plot.chooser.options(scene, spec)[0])
        if (slider := plot.slider) and slider.shown(scene):
            offered.append(slider.slide(self.random.uniform(slider.low, slider.high)))
        plotting.make_edit(self.session, self.pick([*offered, None]))

    @action(2)
    def decide(self):
        if self.chance(0.6):
            thresholds.nudge_threshold(self.session, self.pick((-1, 1)))
        elif self.session.scene.costs and self.chance(0.7):
            cost = {"name": self.pick(("miss", "false_alarm")), "typed": self.pick(NUMBERS)}
            self.session.edit("cost", partial(thresholds.with_cost, **cost))
        else:
            self.session.edit(*COSTS.edit)

    @action(1.5)
    def set_own_boundary(self):
        def change(scene):
            if scene.own is None or self.chance(0.2):
                return toggle_own_line(scene)
            if self.chance(0.3):
                return replace(scene, own=with_degree(scene.own, self.pick((1, 2))))
            return replace(
                scene, own=with_coefficient(scene.own, self.random.randrange(3), self.pick(NUMBERS))
            )

        self.session.edit("own", change)

    @action(1.5)
    def move_slice(self):
        scene = self.session.scene
        if held := held_features(scene):
            feature = self.pick(held)
            value = float(self.pick(stops_of(scene.points.X[:, feature])))
            self.pick((partial(self.planes.hold, {feature: value}, "slider"), self.planes.hold_at_medians))()
        else:
            self.planes.realign()

    @action(1)
    def write_lesson(self):
        manuscript, path = self.manuscript, self.folder / "mine.blesson"
        add, move = partial(manuscript.add, self.session.lasting_scene), partial(manuscript.move, -1)
        self.pick((add, add, move, manuscript.remove, partial(manuscript.revise, text=self.pick(WORDS))))()
        if manuscript.step and self.chance(0.3):
            manuscript.save(path)
            assert load_lesson(path) == manuscript.lesson
            self.player.open(manuscript.lesson, manuscript.index)


def test_hard_use():
    run(SessionUse, 600)
