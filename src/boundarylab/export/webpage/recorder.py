"""Which fits of a scene are recorded, and which of their steps."""

from collections import deque
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from boundarylab.analysis.explaining.readout import cell_text
from boundarylab.analysis.fitting.fits import Fit, NoFit, Sample, fit_panel
from boundarylab.analysis.studies.validation_curve import sweep_values, swept_setting
from boundarylab.export.picture import OnProgress, Picture, counted, thinned
from boundarylab.export.webpage.canvas import PLOT_HEIGHT, CanvasRecorder
from boundarylab.export.webpage.charts import charts_of, tracks_of
from boundarylab.export.webpage.readings import Reader
from boundarylab.export.webpage.recording import Moment, Pool, Pooled, Recording, Take
from boundarylab.figure.compose import Workings, with_room_for_note
from boundarylab.figure.layers.registry import offered_layers, shown_layers
from boundarylab.figure.plots.registry import PLOTS
from boundarylab.figure.studies import run_studies, studies_key
from boundarylab.learning.settings import Setting, Value
from boundarylab.scene.comparisons import retuned
from boundarylab.scene.panels import panel_title, spec_of
from boundarylab.scene.scene import Scene

# Of the scene's own fit. Those at the setting's other values share what is left of MOST_DRAWINGS.
FEWEST_STEPS, MOST_STEPS = 12, 40
MOST_DRAWINGS = 160
# A plot in three dimensions takes as many bytes as this many drawings of the canvas.
RELIEF_COST = 4


@dataclass(frozen=True)
class Wishes:
    """What a reader is to be able to change. `lights` are a lesson's targets."""

    layers: Sequence[str] = ()
    setting: Setting | None = None
    timeline: bool = False
    lights: Collection[str] = ()
    praise: Callable[[Scene, Workings], Pooled | None] | None = None

    @classmethod
    def for_exploring(cls, scene: Scene) -> "Wishes":
        spec = spec_of(scene, scene.panel)
        return cls(switchable(scene), swept_setting(scene, spec) if spec else None, timeline=True)


def switchable(scene: Scene) -> list[str]:
    """The layers that have a switch in the window, but no slow study that would be run just in case."""
    names = (
        layer.name
        for panel in scene.panels
        for layer in offered_layers(scene, panel)
        if layer.draw
        and not layer.menu_only
        and (not layer.study or layer.name in shown_layers(scene, panel))
    )
    return list(dict.fromkeys(names))


def _values(scene: Scene, setting: Setting | None) -> tuple[list[Value], int]:
    """The setting's recorded values in order, and the place of the scene's own. An automatic one is first."""
    spec = spec_of(scene, scene.panel)
    if not (setting and spec):
        return [None], 0
    own, swept = spec.settings[setting.name], sweep_values(setting, len(Sample.of(scene).train))
    values: list[Value] = [*sorted({own, *swept})] if isinstance(own, int | float) else [own, *swept]
    return values, values.index(own)


def _refitted(picture: Picture, scene: Scene) -> Workings:
    """For the picture's scene with another value in its active panel."""
    fits, studies, plots = list(picture.workings.fits), picture.workings.studies, picture.page.plots
    fits[scene.active] = fit_panel(scene, scene.panel)
    if studies_key(scene, plots) != studies_key(picture.scene, plots):
        studies = deque(run_studies(scene, plots), maxlen=1).pop()
    return Workings(tuple(fits), studies, picture.workings.has_note)


def _steps(scene: Scene, fit: Fit | NoFit, most: int) -> tuple[list[tuple[str, Scene]], int]:
    """The scene at some of the solver's steps, each with its name, and the place of its own step."""
    if isinstance(fit, NoFit):
        return [("", scene)], 0
    kept, own = fit.trace.iterations, fit.index_at(scene.iteration)
    places = sorted({own, *(thinned(len(kept), most) if most > 1 else ())})
    steps = [
        (
            f"step {kept[at]:,} of {kept[-1]:,}",
            replace(scene, iteration=kept[at] if at < len(kept) - 1 else None),
        )
        for at in places
    ]
    return steps, places.index(own)


def record(picture: Picture, wishes: Wishes, pool: Pool, progress: OnProgress | None = None) -> Recording:
    page, workings = picture.page, picture.workings
    scene = picture.scene
    if workings.has_note and page.canvas and scene.layers.get("notes", True):
        scene = with_room_for_note(scene, PLOT_HEIGHT)
    has_fit = not scene.fit_hidden and any(isinstance(fit, Fit) for fit in workings.fits)
    if not has_fit:
        wishes = Wishes(lights=wishes.lights)
    canvas = CanvasRecorder(scene, workings, wishes.layers, page.headings, pool) if page.canvas else None
    reader = Reader(scene, canvas.layouts, pool) if canvas and has_fit else None
    values, own = _values(scene, wishes.setting)
    cost = 2 ** len(canvas.variants) * len(canvas.layouts) if canvas else 1
    allowed = MOST_DRAWINGS // (cost + RELIEF_COST * sum(bool(PLOTS[name].motions) for name in page.plots))
    own_steps = min(max(allowed // 2, FEWEST_STEPS), MOST_STEPS) * wishes.timeline
    other_steps = (allowed - own_steps) // len(values) * wishes.timeline

    def moment(label: str, scene: Scene, workings: Workings) -> Moment:
        views = canvas.views(scene, workings) if canvas else []
        readings = reader.readings(scene, workings.fits) if reader else []
        praise = wishes.praise(scene, workings) if wishes.praise else None
        return Moment(label, views, charts_of(scene, page, workings, pool), readings, praise)

    takes, opening = [], (0, 0)
    for index, value in enumerate(counted(values, progress)):
        tuned, fitted = scene, workings
        if wishes.setting and index != own:
            tuned = replace(retuned(scene, {wishes.setting.name: value}), iteration=None)
            fitted = _refitted(picture, tuned)
        steps, place = _steps(tuned, fitted.fits[scene.active], own_steps if index == own else other_steps)
        automatic = (wishes.setting and wishes.setting.automatic) or ""
        label = cell_text(value) if isinstance(value, int | float) else automatic
        takes.append(Take(label, [moment(*step, fitted) for step in counted(steps, None)]))
        opening = (index, place) if index == own else opening
    return Recording(
        takes,
        opening,
        wishes.setting.label if wishes.setting else "",
        panel_title(scene, scene.panel) if len(scene.panels) > 1 else "",
        canvas.switches if canvas else [],
        canvas.variants if canvas else [],
        tracks_of(scene, page, workings, pool),
        reader.lattice if reader else None,
        canvas.lights(wishes.lights) if canvas else {},
        scene.credit,
    )
