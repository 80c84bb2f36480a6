"""The geometry of a line: w at right angles to it, its offset from the origin, and the probe's distance."""

from typing import TypeAlias

import numpy as np
from msgspec.structs import replace

from boundarylab.analysis.explaining.readout import cell_text
from boundarylab.base.arrays import Floats
from boundarylab.figure.kit import normals, steepness
from boundarylab.figure.kit.labelling import Labeller
from boundarylab.figure.kit.layer import Depth, Layer
from boundarylab.figure.kit.stage import Drawing, Stage, pair
from boundarylab.figure.marks import Arrow, Color, Curve, Ink, Markers
from boundarylab.geometry.lines import Line
from boundarylab.scene.panels import Spec, focus_of
from boundarylab.scene.scene import NormalArrow, Scene

# A segment (2, 2), and what is written beside it.
Caption: TypeAlias = tuple[Floats, str, Color]

OFFSET = Curve((), Ink.STRONG, 1.5, "dot")
# With one feature, the heights of the offset and of the arrow.
FLAT_OFFSET, FLAT_ARROW = 0.3, 0.6
NO_LINE = "No normal: there is no straight boundary, or its weights are 0."
IN_PLANE = "The normal and the distances are measured within this plane, not in all {} features."
SKEWED = "The axes have unequal scales, so right angles look skewed."
UNSCALED = "The normal and the distances are in the axes' units, not in the standardized ones."


def applies(scene: Scene, spec: Spec | None) -> bool:
    """Where there is one straight line to speak of."""
    if normals.own_line(scene):
        return True
    singled_out = focus_of(scene, scene.active) is not None
    return bool(spec and spec.is_straight and (spec.n_classes == 2 or (singled_out and spec.is_ensemble)))


def draw(stage: Stage, drawing: Drawing) -> None:
    """A line of the user's own takes the fitted one's place."""
    scene, line = stage.scene, normals.own_line(stage.scene)
    own = scene.own if line else None
    if not line:
        if not stage.has_fit or (stage.focus is None and stage.fit.spec.n_classes > 2):
            return
        line = normals.fitted_line(stage.shown, stage.focus)
    if not (line and line.is_proper):
        stage.explain(drawing, "normal", NO_LINE)
        return
    letter, captions = "w" if scene.notation == "wb" else "v", []
    if own:
        steepness.draw_band(stage, own, drawing)
    if arrow := normals.arrow_on(line, stage.viewport, own.arrow if own else None):
        captions.append(_draw_arrow(stage, line, arrow, letter, Ink.ACCENT if own else Ink.STRONG, drawing))
        if own:
            steepness.draw_sigmoid(stage, line, arrow, drawing)
    captions += _draw_offset(stage, line, bool(own), drawing)
    if scene.probe:
        marks, ends, text = normals.distance_marks(line, np.array(scene.probe), stage.viewport)
        drawing.over += marks
        captions.append((ends, text, normals.DISTANCE.color))
    labeller = Labeller(stage, drawing, follows_probe=True)
    labeller.avoid([line.spots_in(stage.viewport.box, 0, 1)])
    if own:
        labeller.keep_clear(line.spots_in(stage.viewport.box, *normals.HANDLE_SHARES))
    if scene.points.n_features > 1 and stage.viewport.box.contains(origin := np.zeros((1, 2))).all():
        drawing.over.append(labeller.around(origin[0], np.sign(line.b) * line.w, "origin"))
    drawing.over += [labeller.beside(*caption) for caption in captions]
    if own:
        drawing.over += steepness.band_label(stage, line, letter, labeller)
    if caveat := _caveat(stage, bool(own)):
        stage.explain(drawing, "normal", caveat)


def _caveat(stage: Stage, is_own: bool) -> str:
    n_features = stage.scene.points.n_features
    skewed = n_features > 1 and not 0.97 < np.divide(*stage.viewport.unit) < 1.03
    if stage.hides_features:
        units = IN_PLANE.format(n_features)
    else:
        units = UNSCALED if not is_own and stage.fit.spec.length_unit else ""
    return f"{units} {SKEWED * skewed}".strip()


def _draw_arrow(
    stage: Stage, line: Line, arrow: NormalArrow, letter: str, color: Color, drawing: Drawing
) -> Caption:
    ends = np.array([arrow.foot, normals.tip_of(arrow, line)])
    if stage.scene.points.n_features == 1:
        ends[:, 1] = FLAT_ARROW
    drawing.over.append(normals.right_angle(ends[0], ends[1] - ends[0], stage.viewport, color))
    drawing.over.append(Arrow(pair(ends[0]), pair(ends[1]), color, 2.6))
    name = letter if arrow.scale == 1 else f"{cell_text(arrow.scale)} × {letter}"
    return ends, f"{name}  (‖{letter}‖ = {cell_text(line.norm)})", color


def _draw_offset(stage: Stage, line: Line, is_own: bool, drawing: Drawing) -> list[Caption]:
    """From the origin, the line lies −b/‖w‖ along w. It has a caption if any of that is in view."""
    import shapely

    scene, box = stage.scene, stage.viewport.box
    origin = np.array([0, FLAT_OFFSET * (scene.points.n_features == 1)])
    ends = np.array([origin, line.foot(origin)])
    drawing.over += [replace(OFFSET, lines=[ends]), Markers(ends[:1], OFFSET.color, size=7)]
    drawing.over.append(normals.right_angle(ends[1], origin - ends[1], stage.viewport, OFFSET.color))
    formula = "−b/‖w‖ = " if scene.notation == "wb" else "c/‖v‖ = "
    # A threshold, or a plane's held features, add to the model's b.
    formula *= is_own or not (stage.shown.score_level or stage.hides_features)
    if not box.contains(ends).all():
        ends = shapely.get_coordinates(shapely.Polygon(box.outline).intersection(shapely.linestrings(ends)))
    text = f"offset {formula}{cell_text(-line.distance(origin))}"
    return [(ends, text, OFFSET.color)] if len(ends) == 2 else []


LAYER = Layer(
    "normal",
    "Normal and distance",
    "The arrow w at right angles to the line, the line's offset from the origin, and the signed distance "
    "of the probe or of a point. On your own boundary, drag the arrow's tip.",
    draw,
    applies=applies,
    depth=Depth.WORDS,
    needs_fit=False,
    follows_probe=True,
    needs_right_angles=True,
)
