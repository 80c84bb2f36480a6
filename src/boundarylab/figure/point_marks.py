"""The points and the probe. They need no fit, so the canvas draws them the moment they change."""

from dataclasses import replace

import numpy as np

from boundarylab.data.split import held_out
from boundarylab.figure import styles
from boundarylab.figure.marks import Ink, Markers
from boundarylab.scene.panels import focus_of, present_classes, spec_of
from boundarylab.scene.scene import Scene

POINT_SIZE = 10.5


def point_marks(scene: Scene, index: int) -> list[Markers]:
    """Under a singled-out classifier, the points look as it sees them: relabelled, or left out."""
    points, size = scene.points, POINT_SIZE * styles.marker_scale(scene)
    held = held_out(points, scene.test_fraction, scene.split_seed)
    spec, focus = spec_of(scene, scene.panels[index]), focus_of(scene, index)
    side = spec.sides[focus] if spec and focus is not None else None
    background: list[Markers] = []
    foreground: list[Markers] = []
    for number, each in enumerate(present_classes(scene)):
        look = Markers(styles.NOWHERE, each.color, each.marker, size)
        takes_part = side is None or number in side
        if side and not takes_part:
            relabelled = replace(styles.REST, size=size * 0.85)
            look = relabelled if side[1] is None else replace(look, opacity=styles.LEFT_OUT_OPACITY)
        members = points.labels == each.id
        marks = foreground if takes_part else background
        marks.append(replace(look, xy=points.xy[members & ~held]))
        if scene.test_fraction:
            marks.append(replace(look, xy=points.xy[members & held], style="hollow", size=look.size * 0.88))
    return [*background, *foreground]


def probe_marks(scene: Scene) -> list[Markers]:
    if scene.probe is None:
        return []
    spot = np.array([scene.probe])
    return [
        Markers(spot, Ink.ACCENT, size=20, style="ring", width=1.6),
        Markers(spot, Ink.ACCENT, "sparkle", 15),
    ]
