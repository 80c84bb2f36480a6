"""The band −1 ≤ score ≤ 1, and its width 2/‖w‖."""

import numpy as np
from msgspec.structs import replace

from boundarylab.analysis.explaining.readout import cell_text
from boundarylab.analysis.fitting.regions import band, level_lines, partition
from boundarylab.analysis.planes import has_boundary_plane
from boundarylab.analysis.scoring.scores import part_margin
from boundarylab.base.arrays import Floats
from boundarylab.figure.kit.conditions import always, has_trait
from boundarylab.figure.kit.labelling import Labeller, direction, side_for
from boundarylab.figure.kit.layer import Entry, Layer
from boundarylab.figure.kit.stage import Drawing, Stage, pair
from boundarylab.figure.marks import Area, Curve, Ink, Label, Markers
from boundarylab.geometry.clipping import clipped
from boundarylab.learning.classifier import Rule
from boundarylab.scene.panels import Spec

BAND = Area((), Ink.STRONG, 0.07, meaning="margin band", faint=True)
EDGE = Curve((), Ink.STRONG, 1.2, "dash", 0.85, meaning=BAND.meaning)
RULER = Curve((), Ink.ACCENT, 1.4)
# With more binary classifiers than this, their bands would cover each other; single one out instead.
MOST_BANDS = 3


def shows_bands(spec: Spec, focused: bool) -> bool:
    return focused or len(spec.sides) <= MOST_BANDS


def why_not(stage: Stage, what: str) -> str:
    sentence = f"No {what} drawn: on this plane a point's place does not show its score."
    if not has_boundary_plane(stage.fit.spec):
        return sentence
    remedy = "Realign the plane." if stage.plane.kind == "boundary" else "Try the plane of the boundary."
    return f"{sentence} {remedy}"


def unit_step(stage: Stage, part: int) -> Floats | None:
    """The move (2,) that adds 1 to a straight score: w/‖w‖² in the space that the model sees."""
    scorer = stage.moving.scorer.linear()
    if scorer and (size := scorer.weights[part] @ scorer.weights[part]) > 1e-300:
        return np.asarray(stage.plane.readers @ (scorer.weights[part] / size * scorer.features.deviation))
    return None


def draw(stage: Stage, drawing: Drawing) -> None:
    """Among several pairs, each band is drawn only where one of its own two classes wins."""
    classifier, parts, frame, spec = stage.shown, stage.parts, stage.frame, stage.fit.spec
    if not (parts and shows_bands(spec, stage.focus is not None)):
        return
    if not all(map(stage.shows_score, parts)):
        stage.explain(drawing, "margins", why_not(stage, "margins"))
        return
    wins, weight = None, 1 if len(parts) == 1 else 0.7
    if len(parts) > 1 and classifier.rule is Rule.OVO:
        wins = partition(classifier, frame, resolve=True, rough=stage.rough).regions
    edges = level_lines(classifier.scorer, frame, (-1, 1), parts)
    for part, (below, above) in zip(parts, edges, strict=True):
        rings, lines = band(classifier.scorer, part, frame, -1, 1), [*below, *above]
        if wins is not None:
            windows = [region.rings for region in wins if region.label in classifier.sides[part]]
            rings, lines = clipped(rings, lines, windows, frame)
        drawing.under.append(replace(BAND, rings=rings, opacity=BAND.opacity * weight))
        drawing.under.append(replace(EDGE, lines=lines, opacity=EDGE.opacity * weight))
    # A curved band has one width only among the features, and none in the picture.
    if spec.is_straight and len(parts) == 1 and (margin := part_margin(stage.classifier, parts[0])):
        width = cell_text(2 * margin) + spec.length_unit
        drawing.figures[BAND.meaning] = f"{width} wide"
        _label_width(stage, parts[0], f"width {width}", drawing)


def _label_width(stage: Stage, part: int, text: str, drawing: Drawing) -> None:
    """Along the hulls' shortest gap if that is drawn, or else at the end of a ruler where there is room."""
    lines = level_lines(stage.shown.scorer, stage.frame, which=[part])[0][0]
    labeller, gap = Labeller(stage, drawing), stage.step.evidence[part].nearest
    # The handle of a hand-set line would cover some of the digits.
    if gap is not None and "hulls" in stage.layers and not stage.scene.own:
        drawing.over.append(labeller.beside(stage.plane.spots_of(gap), text, RULER.color))
    elif lines and (step := unit_step(stage, part)) is not None and step.any():
        labeller.avoid(lines)
        downwards = np.array(sorted(lines[0][[0, -1]], key=lambda end: -end[1]))
        rulers = labeller.along(downwards)[:, None] + [-step, step]
        out = direction(step, stage.viewport)
        ahead, behind = side_for(out), side_for(-out)
        # Outside the band the label covers none of its lines. A band that fills the view has room inside.
        choices = [
            (ruler, Label(pair(spot), text, RULER.color, side))
            for ruler in rulers
            for spot, side in ((ruler[1], ahead), (ruler[0], behind))
        ] + [(ruler, Label(pair(ruler.mean(axis=0)), text, RULER.color)) for ruler in rulers]
        touched = labeller.crossed_by(rulers)
        crossed = np.concatenate([touched.repeat(2), touched])
        ruler, label = choices[labeller.best([label for _, label in choices], crossed)[0]]
        drawing.over += [replace(RULER, lines=[ruler]), Markers(ruler, RULER.color, size=6), label]


def legend(spec: Spec, focused: bool) -> list[Entry]:
    has_width = spec.is_straight and (focused or not spec.is_ensemble)
    return [Entry(EDGE, f"0.000{spec.length_unit} wide" * has_width)] * shows_bands(spec, focused)


LAYER = Layer(
    "margins",
    "Margins",
    "The band in which the score is between −1 and 1.",
    draw,
    applies=has_trait("margins"),
    starts_on=always,
    legend=legend,
    needs_right_angles=True,
)
