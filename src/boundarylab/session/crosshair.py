"""Placing, moving and removing points without a mouse."""

from collections.abc import Sequence

import numpy as np

from boundarylab.base.arrays import Floats
from boundarylab.figure.figure import Viewport
from boundarylab.figure.kit.stage import pair
from boundarylab.figure.marks import Curve, Ink, Mark
from boundarylab.session.editor import Editor
from boundarylab.session.gestures import GRAB_RADIUS, nearest

STEP, FINE_STEP = 14.0, 2.0
DIRECTIONS = LEFT, RIGHT, UP, DOWN = (-1, 0), (1, 0), (0, 1), (0, -1)


def cross_at(spot: Floats, viewport: Viewport) -> Curve:
    arms = np.array([[(5 * x, 5 * y), (14 * x, 14 * y)] for x, y in DIRECTIONS])
    return Curve(list(spot + arms * viewport.unit), Ink.ACCENT, 2.0)


class Crosshair:
    """The arrow keys move it, or the selected points if there are any. It shows once they are used."""

    def __init__(self, editor: Editor) -> None:
        self._editor = editor
        self.spot: Floats | None = None

    def shown(self, viewport: Viewport) -> Floats:
        box = viewport.box
        spot = np.array(box.centre) if self.spot is None else self.spot
        self.spot = self._editor.snapped(np.clip(spot, (box.xmin, box.ymin), (box.xmax, box.ymax)))
        return self.spot

    def move(self, direction: tuple[int, int], viewport: Viewport, fine: bool = False) -> None:
        """Moves of points are one gesture, which the front end ends when the key is let go."""
        editor, step = self._editor, FINE_STEP if fine else STEP
        shift = (np.ones(2) if editor.counting else step * viewport.unit) * direction
        if len(which := editor.selection):
            editor.move(which, editor.session.scene.xy[which] + shift, self)
            self.spot = editor.session.scene.xy[which[-1]]
        else:
            spot = self.shown(viewport) + shift
            # There and back again must end on 0, not on its rounding.
            self.spot = np.where(np.abs(spot) < 1e-9 * viewport.unit, 0, spot)
        if editor.tool == "probe":
            editor.session.adjust(probe=pair(self.shown(viewport)))
        self.shown(viewport)

    def place(self, viewport: Viewport) -> None:
        """Let go of the selected points, or else add one."""
        if len(self._editor.selection):
            self._editor.select(())
        else:
            self._editor.add(self.shown(viewport))

    def delete(self, viewport: Viewport) -> None:
        """The selected points, or else the one under the crosshair."""
        which = self._editor.selection
        if not len(which) and self.spot is not None:
            at = viewport.to_page(self.shown(viewport))
            which = nearest(self._editor.session.scene.xy, viewport, at, 1.5 * GRAB_RADIUS)
        self._editor.remove(which)

    def marks(self, viewport: Viewport) -> Sequence[Mark]:
        return () if self.spot is None else [cross_at(self.spot, viewport)]
