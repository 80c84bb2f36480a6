"""The frames of a fit, or of a plot's motion, painted one at a time."""

from collections.abc import Iterator
from itertools import groupby
from typing import TypeAlias

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from boundarylab.analysis.fitting.fits import Fit, NoFit
from boundarylab.base.errors import InputError
from boundarylab.export.picture import OnProgress, Picture, Unfitted, counted, thinned
from boundarylab.export.surfaces import image_of
from boundarylab.figure.compose import compose
from boundarylab.figure.plots.registry import PLOTS
from boundarylab.scene.scene import Scene

# (height, width) of 0xAARRGGBB.
Pixels: TypeAlias = NDArray[np.uint32]
# What a frame shows, and the ticks that it stays for.
Shot: TypeAlias = tuple[Scene, int]

TICKS_A_SECOND = 20
MOST_FRAMES = 120
_PLAYING_TICKS = 4 * TICKS_A_SECOND
_LONGEST_FRAME_TICKS = TICKS_A_SECOND // 2
_HOLDING_TICKS = 2 * TICKS_A_SECOND


def _iterates(scene: Scene, fit: Fit) -> list[Shot]:
    """The solver's own. The last is held."""
    *early, _ = (fit.trace.iterations[index] for index in thinned(len(fit.trace.iterations), MOST_FRAMES))
    ticks = min(max(_PLAYING_TICKS // (len(early) + 1), 1), _LONGEST_FRAME_TICKS)
    shots = [(replace(scene, iteration=iteration), ticks) for iteration in early]
    return [*shots, (replace(scene, iteration=None), _HOLDING_TICKS)]


def _motion(picture: Picture, fit: Fit) -> list[Shot]:
    """One round of a plot's motion. Where it rests, one frame stays for longer."""
    name = picture.options.animate
    motions = [PLOTS[plot].motions[name] for plot in picture.page.plots if name in PLOTS[plot].motions]
    if not motions:
        able = " or ".join(plot.name for plot in PLOTS.values() if name in plot.motions)
        raise InputError(f"A film of the {name} needs the plot {able} in the picture.")
    scenes = (motions[0](picture.scene, fit, frame / MOST_FRAMES) for frame in range(MOST_FRAMES))
    return [(scene, len(list(same))) for scene, same in groupby(scenes)]


class Film:
    def __init__(self, picture: Picture) -> None:
        fit = picture.workings.fits[picture.scene.active]
        if isinstance(fit, NoFit):
            raise Unfitted(fit.message or "There is no model, so there is no fit to animate.")
        self._picture = picture
        self.size = picture.options.size
        self.shots = (
            _iterates(picture.scene, fit) if picture.options.animate == "fit" else _motion(picture, fit)
        )

    def pixels_of(self, scene: Scene) -> Pixels:
        figure = compose(scene, self._picture.page, self._picture.workings)
        image = image_of(figure, replace(self._picture.options, transparent=False))
        return np.frombuffer(image.constBits(), dtype=np.uint32).reshape(image.height(), -1).copy()

    def frames(self, progress: OnProgress | None) -> Iterator[tuple[Pixels, int]]:
        """Each frame and the ticks that it stays for."""
        for scene, ticks in counted(self.shots, progress):
            yield self.pixels_of(scene), ticks
