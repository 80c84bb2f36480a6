"""A scene made ready for export, and the pages that come from it. Needs no Qt."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TypeAlias, TypeVar

from boundarylab.analysis.fitting.fits import NoFit
from boundarylab.base.errors import InputError
from boundarylab.base.jobs import checkpoint
from boundarylab.export.options import ExportOptions, check_size
from boundarylab.figure.compose import Workings, compose, study
from boundarylab.figure.figure import Figure
from boundarylab.figure.kit.layer import Depth
from boundarylab.figure.layers.registry import LAYERS, shown_layers
from boundarylab.figure.page.page import Page
from boundarylab.figure.spotlight import with_spotlight
from boundarylab.figure.themes import THEMES
from boundarylab.scene.scene import Scene

OnProgress: TypeAlias = Callable[[int, int], None]
Item = TypeVar("Item")

# What each page of a build-up adds.
_BUILD_UP = (
    {Depth.FRAME},
    {Depth.HULLS},
    {Depth.MARKS, Depth.LINES},
    {Depth.FILLS, Depth.WORDS},
    {Depth.ANNOTATIONS},
)


class Unfitted(InputError):
    """The points do not allow the fit that was asked for."""


@dataclass(frozen=True)
class Slide:
    """One page of a PDF or a deck. Only a deck has a place for the speaker's `notes`."""

    figure: Figure
    notes: str = ""


def counted(items: Sequence[Item], progress: OnProgress | None) -> Iterator[Item]:
    """The items, with a chance to cancel and a report of progress around each."""
    for done in range(len(items) + 1):
        if progress:
            progress(done, len(items))
        checkpoint()
        yield from items[done : done + 1]


def thinned(count: int, most: int) -> list[int]:
    """At most `most` places out of `count`: closest at the start, where most happens."""
    if count <= most:
        return list(range(count))
    return [i + round((count - most) * (i / (most - 1)) ** 2) for i in range(most)]


@dataclass(frozen=True)
class Picture:
    """A `strict` picture refuses points that cannot be fitted; another says so on the canvas."""

    scene: Scene
    options: ExportOptions
    strict: bool = False

    def __post_init__(self) -> None:
        check_size(self.options.size)
        if self.options.theme not in THEMES:
            raise InputError(
                f"There is no theme “{self.options.theme}”. The themes are: {', '.join(THEMES)}."
            )
        if not (self.options.canvas or self.options.plots):
            raise InputError("There is nothing to export; choose the canvas or a side plot.")

    @cached_property
    def page(self) -> Page:
        options = self.options
        plots, canvas = with_spotlight(self.scene, options.plots, options.canvas)
        return Page.for_export(
            *options.size,
            self.scene,
            headings=options.title,
            equation=options.equation,
            plots=plots,
            canvas=canvas,
            exact_view=options.exact_view,
        )

    @cached_property
    def workings(self) -> Workings:
        workings = study(self.scene, self.page)
        for fit in workings.fits:
            if self.strict and isinstance(fit, NoFit) and fit.message:
                raise Unfitted(fit.message)
        return workings

    def figure(self) -> Figure:
        return compose(self.scene, self.page, self.workings)

    def slides(self) -> list[Slide]:
        """The figure alone, or its build-up. A stage whose layers are all switched off gets no page."""
        if not (self.options.build_up and self.page.canvas):
            return [Slide(self.figure())]
        shown = frozenset().union(*(shown_layers(self.scene, panel) for panel in self.scene.panels))
        slides: list[Slide] = []
        drawn = frozenset[str]()
        for depths in _BUILD_UP:
            checkpoint()
            stage = {name for name, layer in LAYERS.items() if layer.depth in depths}
            drawn |= stage
            if not slides or stage & shown:
                slides.append(Slide(compose(self.scene, self.page, self.workings, drawn)))
        return slides
