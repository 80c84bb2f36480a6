"""Changes to a scene's points, classes and panels. Each returns a new scene or raises InputError."""

from collections.abc import Mapping, Sequence

import numpy as np
from msgspec.structs import replace
from numpy.typing import ArrayLike

from boundarylab.base.arrays import Ints
from boundarylab.base.errors import InputError
from boundarylab.base.limits import MAX_PANELS
from boundarylab.data.points import Points
from boundarylab.geometry.planes import Plane
from boundarylab.learning.threshold import THRESHOLD
from boundarylab.scene.annotating import following_panels, without_lost_names
from boundarylab.scene.classes import new_class
from boundarylab.scene.panels import make_panel, present_classes
from boundarylab.scene.scene import Panel, Scene


def _with_points(scene: Scene, points: Points) -> Scene:
    # The view stays where it is: it must not slide away under the pointer.
    edited = without_lost_names(replace(scene, points=points, view=scene.box, iteration=None))
    if present_classes(edited) != present_classes(scene):
        edited = replace(edited, focus=None, highlight=None)
    return edited if len(points) else replace(edited, source=None, credit="")


def add_points(scene: Scene, xy: ArrayLike, class_id: int) -> Scene:
    """New points lie in the plane."""
    return _with_points(scene, scene.points.extended(scene.inputs_at(np.reshape(xy, (-1, 2))), class_id))


def move_points(scene: Scene, which: Ints, to: ArrayLike) -> Scene:
    """Along the plane, so that whatever the picture does not show of a point stays as it is."""
    X = scene.points.X.copy()
    X[which] = scene.plane.moved(X[which], np.asarray(to)) if scene.plane else to
    return _with_points(scene, scene.points.changed(X=X))


def remove_points(scene: Scene, which: Ints) -> Scene:
    return _with_points(scene, scene.points.select(np.delete(np.arange(len(scene.points)), which)))


def clear_points(scene: Scene) -> Scene:
    return remove_points(scene, np.arange(len(scene.points)))


def relabel_points(scene: Scene, which: Ints, class_id: int) -> Scene:
    labels = scene.points.labels.copy()
    labels[which] = class_id
    return _with_points(scene, scene.points.changed(labels=labels))


def show_features(scene: Scene, first: int, second: int | None, hold: Mapping[int, float] = {}) -> Scene:
    """Show the plane of two features, or the only one. The others stay as in `hold`, or at their medians."""
    names, plane = scene.input_names, None
    if (first, second, len(names)) != (0, 1, 2):
        held = scene.points.medians.copy()
        held[list(hold)] = list(hold.values())
        plane = Plane.of_features(first, second, held)
    titled = replace(scene, x_title=names[first], y_title="" if second is None else names[second])
    return replace(titled, plane=plane, inputs=names if plane else (), view=None, probe=None, own=None)


def add_class(scene: Scene) -> Scene:
    return replace(scene, classes=(*scene.classes, new_class(scene.classes)))


def _with_class(scene: Scene, class_id: int, **changes: str) -> Scene:
    return replace(
        scene, classes=tuple(replace(c, **changes) if c.id == class_id else c for c in scene.classes)
    )


def rename_class(scene: Scene, class_id: int, name: str) -> Scene:
    if not name.strip():
        raise InputError("A class needs a name.")
    if any(other.name == name and other.id != class_id for other in scene.classes):
        raise InputError(f"Another class is already called “{name}”.")
    new_names = {each.name: name if each.id == class_id else each.name for each in scene.classes}

    def renamed(panel: Panel) -> Panel:
        by_class = {
            key: {new_names[old]: number for old, number in value.items() if old in new_names}
            for key, value in panel.settings.items()
            if isinstance(value, dict)
        }
        settings = {key: value for key, value in (panel.settings | by_class).items() if value != {}}
        return replace(panel, settings=settings)

    panels, pinned = tuple(map(renamed, scene.panels)), tuple(map(renamed, scene.pinned))
    return replace(_with_class(scene, class_id, name=name), panels=panels, pinned=pinned)


def recolor_class(scene: Scene, class_id: int, color: str) -> Scene:
    return _with_class(scene, class_id, color=color)


def remove_class(scene: Scene, class_id: int) -> Scene:
    """Remove a class with its points."""
    if len(scene.classes) == 1:
        raise InputError("The last class cannot be removed.")
    emptied = remove_points(scene, np.flatnonzero(scene.points.labels == class_id))
    was_drawn = scene.source is not None and class_id < scene.source.n_classes
    return replace(
        emptied,
        classes=tuple(each for each in scene.classes if each.id != class_id),
        source=None if was_drawn else emptied.source,
        highlight=None,
    )


def set_panel(scene: Scene, panel: Panel) -> Scene:
    """Replace the active panel."""
    panels = (*scene.panels[: scene.active], panel, *scene.panels[scene.active + 1 :])
    same_parts = (panel.model, panel.settings.get("multiclass")) == (
        scene.panel.model,
        scene.panel.settings.get("multiclass"),
    )
    return replace(scene, panels=panels, iteration=None, focus=scene.focus if same_parts else None)


def change_settings(scene: Scene, changes: Mapping[str, object]) -> Scene:
    settings = make_panel(scene.panel.model, {**scene.panel.settings, **changes}).settings
    changed = set_panel(scene, replace(scene.panel, settings=settings))
    # A threshold leaves the run as it is, and so the place on its timeline.
    return replace(changed, iteration=scene.iteration) if changes.keys() == {THRESHOLD} else changed


def set_panels(scene: Scene, panels: Sequence[Panel], active: int = 0) -> Scene:
    if len(panels) > MAX_PANELS:
        raise InputError(f"There are {len(panels)} panels; the limit is {MAX_PANELS}.")
    annotations = following_panels(scene, tuple(panels))
    return replace(
        scene, panels=tuple(panels), annotations=annotations, active=active, iteration=None, focus=None
    )


def add_panel(scene: Scene, panel: Panel) -> Scene:
    return set_panels(scene, (*scene.panels, panel), len(scene.panels))


def remove_panel(scene: Scene) -> Scene:
    """Remove the active panel, unless it is the only one."""
    others = scene.panels[: scene.active] + scene.panels[scene.active + 1 :]
    return set_panels(scene, others, max(scene.active - 1, 0)) if others else scene


def switch_layer(scene: Scene, name: str, on: bool) -> Scene:
    return replace(scene, layers={**scene.layers, name: on})
