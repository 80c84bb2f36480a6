"""What the mouse and the keys do to a plot, on the stage or off it. Positions are page units."""

import numpy as np
from msgspec.structs import replace

from boundarylab.analysis.fitting.fits import Fit
from boundarylab.base.arrays import Floats
from boundarylab.figure.figure import Viewport
from boundarylab.figure.kit.side_plot import SidePlot
from boundarylab.figure.marks import Chart
from boundarylab.session.crosshair import FINE_STEP, STEP, cross_at
from boundarylab.session.gestures import nearest
from boundarylab.session.plotting import make_edit
from boundarylab.session.session import Session


class PlotPointer:
    """Whoever shows the plot keeps `chart` and `viewport` as the user sees them."""

    def __init__(self, session: Session, plot: SidePlot) -> None:
        self.session, self.plot = session, plot
        self.chart: Chart | None = None
        self.viewport: Viewport | None = None
        # The keyboard's crosshair, while the plot has the keys.
        self.cursor: Floats | None = None
        self._held_at: Floats | None = None

    @property
    def held(self) -> bool:
        return self._held_at is not None

    def covers(self, position: Floats) -> bool:
        return self.viewport is not None and self.viewport.rect.contains(*position)

    def _spot(self, position: Floats) -> tuple[float, float]:
        assert self.viewport
        return self.viewport.to_data(*position.tolist())

    def marked(self, chart: Chart) -> Chart:
        """With the rings of linked pointing, and the crosshair."""
        marks = self.session.pointing.chart_marks(self.plot.name, chart)
        if self.cursor is not None and self.viewport:
            marks += (cross_at(np.array(self._spot(self.cursor)), self.viewport),)
        return replace(chart, marks=(*chart.marks, *marks)) if marks else chart

    def press(self, position: Floats) -> None:
        if self.covers(position):
            self._held_at = position
            if self.plot.click and (fit := self.session.fit):
                # A click and the drag that follows it are one undo step.
                edit = self.plot.click(fit, self.session.studies, self._spot(position))
                make_edit(self.session, edit, self if self.plot.drag else None)

    def move(self, position: Floats) -> None:
        if self._held_at is None:
            self._point_at(position)
        else:
            before, self._held_at = self._held_at, position
            self._drag(before, position)

    def release(self) -> None:
        if self.held:
            self._held_at = None
            self.session.end_gesture()

    def leave(self) -> None:
        self.session.pointing.leave(self.plot.name)

    def _drag(self, start: Floats, end: Floats) -> None:
        session = self.session
        # The fit may be a move behind the hand.
        fit = session.fits[session.fitted_scene.active] if session.fits else None
        if self.plot.drag and self.viewport and isinstance(fit, Fit):
            make_edit(
                session, self.plot.drag(fit, session.fitted_studies, self._spot(start), self._spot(end)), self
            )

    def _point_at(self, position: Floats) -> None:
        scene, fit = self.session.scene, self.session.fit
        if not (fit and self.chart and self.viewport and self.covers(position)):
            self.leave()
            return
        point = None
        if points := self.chart.points:
            found = points.indices[nearest(points.xy, self.viewport, position)].tolist()
            # For a moment after an edit, the chart may show points that are gone.
            point = next((index for index in found if index < len(scene.points)), None)
        hover = self.plot.hover
        lit = hover(scene, fit, self._spot(position), self.viewport.box) if hover else None
        self.session.pointing.aim(self.plot.name, point, lit)

    def take_keys(self) -> None:
        """The crosshair appears in the middle, or stays where it is."""
        if self.viewport:
            rect = self.viewport.rect
            low, high = np.array([rect.left, rect.top]), np.array([rect.right, rect.bottom])
            self.cursor = (low + high) / 2 if self.cursor is None else np.clip(self.cursor, low, high)

    def drop_keys(self) -> None:
        self.cursor = None
        self.leave()

    def arrow(self, direction: tuple[int, int], shifted: bool = False) -> None:
        """It moves the crosshair. With Shift it drags, or takes a fine step where there is nothing to drag.

        The drag is one gesture, which the front end ends when the key is let go.
        """
        self.take_keys()
        if (start := self.cursor) is None:
            return
        drags = shifted and self.plot.drag
        end = start + np.multiply(direction, (1, -1)) * (FINE_STEP if shifted and not drags else STEP)
        self.cursor = end
        self.take_keys()
        if drags:
            self._drag(start, end)
        else:
            self._point_at(self.cursor)

    def enter(self) -> None:
        """A click at the crosshair."""
        self.take_keys()
        if self.cursor is not None:
            self.press(self.cursor)
            self.release()
