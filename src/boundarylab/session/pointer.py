"""What a mouse or a finger does to the picture: which gesture a press starts. Positions are page units."""

from collections.abc import Callable
from typing import Literal

import numpy as np
from msgspec.structs import replace

from boundarylab.analysis.explaining.probed import explained_spot
from boundarylab.base.arrays import Floats
from boundarylab.figure.figure import Rect, Viewport
from boundarylab.figure.kit import styles
from boundarylab.figure.marks import Ink, Mark, Markers
from boundarylab.figure.page.layout import Layout
from boundarylab.learning.classifier import Classifier
from boundarylab.session import gestures, navigation
from boundarylab.session.annotating import RubOut, begin_annotating
from boundarylab.session.broadcast import Broadcast
from boundarylab.session.crosshair import Crosshair
from boundarylab.session.editor import ANNOTATION_TOOLS, Editor
from boundarylab.session.laser import Laser
from boundarylab.session.normals import DragArrow, arrow_handle, pointed_distance
from boundarylab.session.own_handles import handles_of
from boundarylab.session.plot_pointer import PlotPointer
from boundarylab.session.spotlit import Spotlit
from boundarylab.session.thresholds import DragBoundary, boundary_at

PointerButton = Literal["left", "middle", "right"]

_BRUSHES = ("spray", "erase")


class Pointer:
    """`layout` gives that of the picture which the user sees."""

    def __init__(self, editor: Editor, layout: Callable[[], Layout]) -> None:
        self.editor, self.session, self._layout = editor, editor.session, layout
        self.brush_moved = Broadcast[[]]()
        self.crosshair = Crosshair(editor)
        self.laser = Laser()
        self.spotlit = Spotlit(self.session)
        self.gesture: gestures.Gesture | None = None
        self._brush: tuple[float, float] | None = None
        self.session.scene_changed.connect(self._drop_outdated_gesture)
        editor.changed.connect(self._follow_tool)

    @property
    def plot(self) -> Viewport:
        """The active panel's map between data and page."""
        layout = self._layout()
        if not (cells := layout.cells):
            return Viewport(Rect(0, 0, layout.page.width, layout.page.height), self.session.scene.box)
        return cells[min(self.session.scene.active, len(cells) - 1)].viewport

    @property
    def keyed_plot(self) -> PlotPointer | None:
        """The plot on the stage, if the arrow keys go to it and not to the canvas."""
        plot = self.spotlit.pointer
        return plot if plot and (plot.cursor is not None or not self._layout().cells) else None

    def switch_keys(self) -> None:
        """Hand the arrow keys from the canvas to the plot on the stage, or back."""
        plot, self.crosshair.spot = self.spotlit.pointer, None
        if plot is None:
            self.session.notify("There is no plot on the stage.")
        elif plot.cursor is None:
            plot.take_keys()
        else:
            plot.drop_keys()

    def arrow(self, direction: tuple[int, int], shifted: bool = False) -> None:
        if plot := self.keyed_plot:
            plot.arrow(direction, shifted)
        else:
            self.crosshair.move(direction, self.plot, fine=shifted)
            if self.crosshair.spot is not None:
                position = self.plot.to_page(self.crosshair.spot)
                self._point_at(self.plot, position)
                self._aim_laser(position)
                if self.gesture:
                    self.gesture.move_to(position)

    def enter(self) -> None:
        if plot := self.keyed_plot:
            plot.enter()
        elif self.gesture:
            self.release()
        elif self.editor.tool not in ANNOTATION_TOOLS:
            self.crosshair.place(self.plot)
        elif self.editor.tool != "laser":
            # Enter is the mouse button: once down, and once up.
            self.gesture = begin_annotating(
                self.editor, self.plot, self.plot.to_page(self.crosshair.shown(self.plot))
            )

    def grab(self) -> None:
        """Take hold of what is nearest to the crosshair: a point, or a handle of the hand-set line."""
        self.abandon()
        scene, plot = self.session.scene, self.plot
        handles = np.vstack([arrow_handle(scene, plot), handles_of(scene.own, plot)])
        spots, at = np.vstack([handles, scene.xy]), plot.to_page(self.crosshair.shown(plot))
        if len(found := gestures.nearest(spots, plot, at, np.inf)):
            self.crosshair.spot = spots[found[0]]
        self.editor.select(found[found >= len(handles)] - len(handles))
        if len(found) and found[0] < len(handles):
            self.gesture = self._begin(plot, plot.to_page(spots[found[0]]), shifted=False)
            # A key does not tremble, so its first step counts.
            self.gesture.dragging = True

    def hide_crosshairs(self) -> None:
        self.crosshair.spot = None
        if self.spotlit.pointer:
            self.spotlit.pointer.drop_keys()

    def marks(self) -> list[Mark]:
        """What is drawn over the picture while it is edited."""
        scene, marks = (
            self.session.scene,
            [*self.session.pointing.canvas_marks(), *self.crosshair.marks(self.plot)],
        )
        if len(selection := self.editor.selection):
            size = styles.SELECTED.size * styles.marker_scale(scene)
            marks.append(replace(styles.SELECTED, xy=scene.xy[selection], size=size))
        if self._brush and self.editor.tool in _BRUSHES:
            marks.append(
                Markers(np.array([self._brush]), Ink.SOFT, size=2 * gestures.BRUSH_RADIUS, opacity=0.25)
            )
        if scene.own and not isinstance(self.gesture, gestures.DragHandle):
            marks.append(gestures.handle_marks(handles_of(scene.own, self.plot)))
        if len(tip := arrow_handle(scene, self.plot)):
            marks.append(gestures.handle_marks(tip))
        # A probe that follows the pointer has a distance of its own.
        if not (self.editor.tool == "probe" and self.editor.probe_follows):
            marks += pointed_distance(self.session, self.plot)
        return [*marks, *(self.gesture.marks() if self.gesture else ())]

    def _viewport_at(self, position: Floats) -> Viewport | None:
        viewports = (cell.viewport for cell in self._layout().cells)
        return next((each for each in viewports if each.rect.contains(*position)), None)

    def press(self, position: Floats, button: PointerButton = "left", shifted: bool = False) -> None:
        viewport = self._viewport_at(position)
        self.abandon()
        self.hide_crosshairs()
        writing = self.editor.tool in ANNOTATION_TOOLS and self.editor.tool != "laser"
        if self.spotlit.pointer and button == "left" and not writing:
            self.spotlit.pointer.press(position)
        for index, cell in enumerate(self._layout().cells):
            hit = cell.viewport.rect.contains(*position) or (cell.header and cell.header.contains(*position))
            if hit and index != self.session.scene.active:
                self.session.activate(index)
        if viewport is None:
            return
        if self.editor.tool in ANNOTATION_TOOLS and button != "middle":
            if button == "left":
                self.gesture = begin_annotating(self.editor, viewport, position)
            elif self.editor.tool != "laser":
                self.gesture = RubOut(self.editor, viewport, position)
        elif button == "right":
            self.editor.remove(gestures.nearest(self.session.scene.xy, viewport, position))
        elif button == "middle":
            self.gesture = gestures.Pan(self.editor, viewport, position, clicks=False)
        else:
            self.gesture = self._begin(viewport, position, shifted)

    def _begin(self, viewport: Viewport, position: Floats, shifted: bool) -> gestures.Gesture:
        editor, scene = self.editor, self.session.scene
        handles = handles_of(scene.own, viewport)
        if shifted:
            return gestures.BoxSelect(editor, viewport, position)
        if len(gestures.nearest(arrow_handle(scene, viewport), viewport, position)):
            return DragArrow(editor, viewport, position)
        if len(held := gestures.nearest(handles, viewport, position)):
            return gestures.DragHandle(editor, viewport, position, handles, int(held[0]))
        if editor.tool == "spray":
            return gestures.Spray(editor, viewport, position)
        if editor.tool == "erase":
            return gestures.Erase(editor, viewport, position)
        if editor.tool == "probe":
            left_here = scene.probe and len(gestures.nearest(np.array([scene.probe]), viewport, position))
            self.editor.probe_follows = bool(left_here) and not self.editor.probe_follows
            spot, fit = viewport.to_data(*position.tolist()), self.session.fit
            self.session.adjust(probe=explained_spot(scene, fit, *spot) if fit else spot)
        elif shown := self._boundary_at(viewport, position):
            return DragBoundary(editor, viewport, position, shown)
        elif len(hit := gestures.nearest(scene.xy, viewport, position)):
            return gestures.MovePoints(
                editor, viewport, position, editor.selection if hit[0] in editor.selection else hit
            )
        elif editor.tool == "select":
            return gestures.BoxSelect(editor, viewport, position)
        return gestures.Pan(editor, viewport, position, clicks=True)

    def _boundary_at(self, viewport: Viewport, position: Floats) -> Classifier | None:
        """A point comes first, unless there are so many that the line is drawn over them."""
        scene = self.session.scene
        if styles.crowd_scale(scene) >= 0.6 and len(gestures.nearest(scene.xy, viewport, position)):
            return None
        return boundary_at(self.session, viewport, position)

    def move(self, position: Floats) -> None:
        self._aim_laser(position)
        plot = self.spotlit.pointer
        if plot and not self.gesture and (plot.held or plot.covers(position)):
            self.show_brush(None)
            plot.move(position)
            return
        viewport = self._viewport_at(position)
        if not self.gesture:
            self._point_at(viewport, position)
        spot = viewport.to_data(*position.tolist()) if viewport else None
        if self.gesture:
            self.gesture.move_to(position)
        elif (
            self.editor.tool == "probe"
            and spot
            and (self.editor.probe_follows or self.session.scene.probe is None)
        ):
            self.editor.probe_follows = True
            self.session.adjust(probe=spot)
        if self.editor.tool in _BRUSHES:
            self.show_brush(spot)

    def _point_at(self, viewport: Viewport | None, position: Floats) -> None:
        found = gestures.nearest(self.session.scene.xy, viewport, position).tolist() if viewport else []
        self.session.pointing.aim(None, found[0] if found else None)

    @property
    def _has_laser(self) -> bool:
        """A lecturer keeps it in the steps of a lesson that open on the probe."""
        editor = self.editor
        return editor.tool == "laser" or (editor.tool == "probe" and editor.usual_tool == "laser")

    def _aim_laser(self, position: Floats) -> None:
        if self._has_laser:
            self.laser.aim(position)

    def _follow_tool(self) -> None:
        if not self._has_laser:
            self.laser.aim(None)

    def leave(self) -> None:
        self.laser.aim(None)
        self.show_brush(None)
        self.session.pointing.aim(None, None)

    def show_brush(self, spot: tuple[float, float] | None) -> None:
        if spot or self._brush:
            self._brush = spot
            self.brush_moved.emit()

    def release(self) -> None:
        gesture, self.gesture = self.gesture, None
        if gesture:
            gesture.release()
        self.abandon()

    def abandon(self) -> None:
        """End the gesture where it is, with no click."""
        if self.spotlit.pointer:
            self.spotlit.pointer.release()
        if self.gesture:
            self.gesture = None
            self.session.end_gesture()

    def zoom(self, position: Floats, factor: float) -> None:
        if not self.gesture and (viewport := self._viewport_at(position)):
            navigation.zoom(self.session, factor, viewport.to_data(*position.tolist()))

    def _drop_outdated_gesture(self) -> None:
        """An undo or another edit in mid-drag may have taken away the points that are held."""
        if self.gesture and not self.gesture.holds():
            self.abandon()
