"""Each class's convex hull, where hulls overlap, and the shortest gap between them."""

from itertools import combinations

import numpy as np
from msgspec.structs import replace

from boundarylab.base.arrays import Floats, Ints
from boundarylab.figure.figure import Note
from boundarylab.figure.kit.conditions import has_trait
from boundarylab.figure.kit.labelling import Labeller
from boundarylab.figure.kit.layer import Depth, Entry, Layer
from boundarylab.figure.kit.stage import Drawing, Stage
from boundarylab.figure.layers.margins import shows_bands
from boundarylab.figure.marks import Area, Curve, Ink, Markers
from boundarylab.geometry.hulls import convex_combination, extreme_points
from boundarylab.scene.panels import Spec, spec_of

OVERLAP = Area((), Ink.ALERT, 0.3)
SHADOWS = "These are only the hulls' shadows. They overlap here, but in all {} features the hulls may not."


def _gap(spec: Spec) -> Curve:
    return Curve(
        (), Ink.ACCENT, 2.4, meaning="shortest gap" + (spec.length_unit and f" in{spec.length_unit}")
    )


def legend(spec: Spec, focused: bool) -> list[Entry]:
    return [Entry(_gap(spec))] if "hard-margin" in spec.model.traits and shows_bands(spec, focused) else []


def draw(stage: Stage, drawing: Drawing) -> None:
    spec, numbers = spec_of(stage.scene, stage.scene.panels[stage.index]), range(len(stage.sample.class_ids))
    groups: dict[int | None, Ints] = {k: np.flatnonzero(stage.train_y == k) for k in numbers}
    if spec and stage.focus is not None:
        groups = dict(zip(spec.sides[stage.focus], stage.members(spec.sides[stage.focus]), strict=True))
    corners = {k: stage.train_xy[rows[extreme_points(stage.train_xy[rows])]] for k, rows in groups.items()}
    for number, xy in corners.items():
        ring, color = np.vstack([xy, xy[:1]]), stage.color(number)
        drawing.under += [Area([ring], color, 0.16), Curve([ring], color, 1.6)]
        drawing.under.append(Markers(xy, color, size=19, opacity=0.35))
    _draw_overlaps(stage, corners, drawing)
    if spec and stage.has_fit and legend(spec, stage.focus is not None):
        for part in stage.parts:
            # The gap runs along w, so a plane that hides some of w would foreshorten it.
            if (nearest := stage.step.evidence[part].nearest) is not None and stage.shows_score(part):
                ends = stage.plane.spots_of(nearest)
                drawing.lines += [replace(_gap(spec), lines=[ends]), Markers(ends, Ink.ACCENT, size=6)]
    if stage.scene.probe:
        _draw_combinations(stage, corners, np.array(stage.scene.probe), drawing)


def _hundredths(shares: Floats) -> Floats:
    """Rounded so that they still sum to 1: those that lose most by rounding down go up."""
    low = np.floor(100 * shares)
    low[np.argsort(low - 100 * shares)[: round(100 - low.sum())]] += 1
    return np.asarray(low / 100)


def _draw_combinations(stage: Stage, corners: dict[int | None, Floats], x: Floats, drawing: Drawing) -> None:
    """The probe as Σ λᵢ·(extreme point i), in each of the first two hulls that hold it.

    An extreme point is no mix of others.
    """
    mixes = ((k, convex_combination(xy, x)) for k, xy in corners.items() if not (xy == x).all(axis=1).any())
    holders = [(k, found) for k, found in mixes if found]
    for (number, (chosen, shares)), letters in zip(holders, ("pqr", "stu"), strict=False):
        three, color = corners[number][chosen], stage.color(number)
        drawing.under.append(Area([np.vstack([three, three[:1]])], color, 0.2))
        for corner, share in zip(three, shares.tolist(), strict=True):
            drawing.lines.append(Curve([np.array([x, corner])], Ink.ACCENT, 0.8 + 3 * share))
        labeller = Labeller(stage, drawing, follows_probe=True)
        for corner, letter in zip(three, letters, strict=True):
            drawing.over.append(labeller.around(corner, corner - three.mean(axis=0), letter, Ink.ACCENT))
        terms = (f"{share:.2f} {letter}" for share, letter in zip(_hundredths(shares), letters, strict=True))
        drawing.over.append(labeller.around(x, np.array([0, -1]), "x = " + " + ".join(terms), Ink.ACCENT))


def _draw_overlaps(stage: Stage, corners: dict[int | None, Floats], drawing: Drawing) -> None:
    import shapely

    names = stage.sample.class_names
    shapes = {number: shapely.multipoints(xy).convex_hull for number, xy in corners.items()}
    meeting = []
    for first, second in combinations(shapes, 2):
        shared = shapes[first].intersection(shapes[second])
        if not shared.is_empty and stage.hides_features:
            stage.explain(drawing, "hulls", SHADOWS.format(stage.scene.points.n_features))
            return
        if not shared.is_empty:
            meeting.append(["the rest" if k is None else f"“{names[k]}”" for k in (first, second)])
            drawing.under.append(replace(OVERLAP, rings=[shapely.get_coordinates(shared)]))
    if meeting:
        more = (
            f" So do {len(meeting) - 1} more."
            if len(meeting) > 2
            else " So does one more pair." * (len(meeting) - 1)
        )
        first_name, second_name = meeting[0]
        sentence = f"The hulls of {first_name} and {second_name} overlap, so no line separates them.{more}"
        drawing.notes.append(Note(sentence, trouble=False))


LAYER = Layer(
    "hulls",
    "Convex hulls",
    "A line separates two classes exactly when it separates their hulls. "
    "The probe shows a spot inside as a mix of extreme points.",
    draw,
    applies=lambda scene, spec: scene.points.n_features > 1 and (spec is None or spec.is_straight),
    starts_on=has_trait("hard-margin"),
    legend=legend,
    depth=Depth.HULLS,
    needs_fit=False,
    follows_probe=True,
    shortcut="Shift+H",
)
