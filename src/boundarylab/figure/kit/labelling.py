"""Putting labels where they hide the least."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike

from boundarylab.base.arrays import Floats
from boundarylab.figure.figure import Viewport
from boundarylab.figure.kit.stage import Drawing, Stage, pair
from boundarylab.figure.marks import Arrow, Color, Curve, Ink, Label
from boundarylab.figure.placing import text_width

# Page units: a label's gap from its spot, and the room that it leaves round a point.
GAP, CLEARANCE = 6.0, 5.0
# Lines count as spots this far apart.
PITCH = 12.0
# A longer stride counts as this long, so that it does not swamp the digits of the others.
FAR = 1e9
FEW_POINTS, MOST_POINTS, MOST_LINES = 30, 1_500, 30
# Costs, in points hidden. Each later choice costs a little more, so that labels hold still in a drag.
LATER, LINE, PROBE, COLLISION = 0.02, 0.3, 20.0, 1e4
# Along a line, the ends come first: the points are mostly in the middle.
SHARES = np.array([0.9, 0.1, 0.8, 0.2, 0.95, 0.05, 0.7, 0.3, 0.85, 0.15, 0.6, 0.4, 0.5])
LONGEST_NAME = 18


def shortened(name: str) -> str:
    return name if len(name) <= LONGEST_NAME else name[: LONGEST_NAME - 1] + "…"


def direction(move: Floats, viewport: Viewport) -> Floats:
    """The way (2,) that a move in the data goes on the page, with y upwards and a length of 1."""
    across = move / viewport.unit
    return np.asarray(across / (np.hypot(*across) or 1))


def side_for(way: Floats) -> tuple[float, float]:
    """The `side` of a label that lies wholly beyond its spot, in this direction."""
    return pair(np.clip(2 * way, -1, 1))


class Labeller:
    """It keeps off the points, off the lines and labels that are drawn so far, and off its own labels."""

    def __init__(self, stage: Stage, drawing: Drawing, follows_probe: bool = False) -> None:
        """Only a layer that is drawn again for each new probe can keep off that too."""
        self._viewport, xy = stage.viewport, stage.scene.xy
        self._spots = stage.viewport.to_page(xy[:: len(xy) // MOST_POINTS + 1])
        self._points = self._spots
        # Among few points, each one would be missed.
        self._costs = np.full(len(self._spots), 4.0 if len(xy) <= FEW_POINTS else 1)
        if follows_probe and stage.scene.probe:
            self.keep_clear(np.array([stage.scene.probe]))
        marks = [*drawing.under, *drawing.lines, *drawing.over, *drawing.names]
        self._taken = self._boxes([mark for mark in marks if isinstance(mark, Label)])
        curves = [line for mark in marks if isinstance(mark, Curve) for line in mark.lines[:MOST_LINES]]
        self.avoid(curves + [np.array([mark.start, mark.end]) for mark in marks if isinstance(mark, Arrow)])

    def keep_clear(self, spots: Floats) -> None:
        """These spots (n, 2) matter more than many points, as the probe and handles do."""
        self._spots = np.vstack([self._spots, self._viewport.to_page(spots)])
        self._costs = np.append(self._costs, np.full(len(spots), PROBE))

    def along(self, line: Floats, shares: Floats = SHARES) -> Floats:
        """The spots (n, 2) at these shares of a polyline's length on the page."""
        walked = np.cumsum([0, *np.hypot(*(np.diff(line, axis=0) / self._viewport.unit).T)])
        return np.column_stack([np.interp(shares * walked[-1], walked, axis) for axis in line.T])

    def length(self, line: Floats) -> float:
        return float(np.hypot(*(np.diff(line, axis=0) / self._viewport.unit).T).sum())

    def avoid(self, lines: Iterable[Floats]) -> None:
        """One walk along all the lines in turn, with evenly spaced stops on each."""
        if not (lines := [line for line in lines if len(line)]):
            return
        points, sizes = self._viewport.to_page(np.concatenate(lines)), np.array(list(map(len, lines)))
        walked = np.append(0, np.fmin(np.hypot(*np.diff(points, axis=0).T), FAR).cumsum())
        starts, ends = walked[sizes.cumsum() - sizes], walked[sizes.cumsum() - 1]
        # A line that runs far out of the view gets no more spots than one that winds through it.
        gaps = np.minimum((ends - starts) // PITCH, 200).astype(np.intp) + 1
        line = np.arange(len(lines)).repeat(gaps + 1)
        shares = (np.arange(len(line)) - np.searchsorted(line, line)) / gaps[line]
        stops = starts[line] + shares * (ends - starts)[line]
        spots = np.column_stack([np.interp(stops, walked, axis) for axis in points.T])
        self._spots = np.vstack([self._spots, spots])
        self._costs = np.append(self._costs, np.full(len(spots), LINE))

    def crossed_by(self, segments: Floats) -> Floats:
        """For each segment (k, 2, 2), the cost of the points that it would touch."""
        # As complex numbers, dividing by a segment turns it into the interval from 0 to 1.
        start, end = (self._viewport.to_page(segments) @ (1, 1j)).T[..., None]
        offsets, stroke = self._points @ (1, 1j) - start, end - start
        share = np.clip((offsets / np.where(stroke == 0, 1, stroke)).real, 0, 1)
        return np.asarray((np.abs(offsets - share * stroke) < 3 * CLEARANCE).sum(axis=1), dtype=float)

    def _boxes(self, labels: Sequence[Label]) -> Floats:
        """(n, 2, 2): the centre and the half sides of each label on the page."""
        half = np.array([(text_width(label.text, label.size) + 7, label.size + 5) for label in labels]) / 2
        at, side = np.array([label.at for label in labels]), np.array([label.side for label in labels])
        half, at, side = half.reshape(-1, 2), at.reshape(-1, 2), side.reshape(-1, 2)
        return np.stack([self._viewport.to_page(at) + side * (1, -1) * (half + GAP), half], axis=1)

    def best(self, choices: Sequence[Label], costs: ArrayLike = 0) -> tuple[int, bool]:
        """Take the place of the best choice. Gives its index, and whether it is free and inside the plot."""
        boxes, rect = self._boxes(choices), self._viewport.rect
        centres, halves = boxes[:, :1], boxes[:, 1:]
        (x, y), low, high = self._spots.T.copy(), centres - halves - CLEARANCE, centres + halves + CLEARANCE
        covered = (low[..., 0] < x) & (x < high[..., 0]) & (low[..., 1] < y) & (y < high[..., 1])
        hidden = covered @ self._costs
        overlaps = np.abs(self._taken[:, 0] - centres) < halves + self._taken[:, 1] + 2
        collides = np.asarray(np.any(overlaps.all(axis=2), axis=1))
        reach = np.array([rect.width, rect.height]) / 2
        collides |= ~np.isfinite(centres).all(axis=(1, 2))
        collides |= (np.abs(centres - reach - (rect.left, rect.top)) + halves > reach).any(axis=(1, 2))
        best = int(
            np.argmin(hidden + np.asarray(costs) + COLLISION * collides + LATER * np.arange(len(choices)))
        )
        if not collides[best]:
            self._taken = np.concatenate([self._taken, boxes[[best]]])
        return best, not collides[best]

    def place(self, choices: Sequence[Label]) -> list[Label]:
        """The best choice, or none if each would cover another label or stick out of the plot."""
        if not choices:
            return []
        best, free = self.best(choices)
        return [choices[best]] * free

    def on_lines(self, lines: Sequence[Floats], text: str) -> list[Label]:
        """One label, on the longest of the lines."""
        spots = self.along(max(lines, key=self.length)) if lines else ()
        return self.place([Label(pair(spot), text) for spot in spots])

    def _next_to(self, places: Iterable[tuple[Floats, Floats]], text: str, color: Color) -> Label:
        """The best of these spots, each with the way that the label lies from it."""
        choices = [Label(pair(spot), text, color, side_for(way)) for spot, way in places]
        return choices[self.best(choices)[0]]

    def _ring(self, spot: Floats, away: Floats) -> list[tuple[Floats, Floats]]:
        """Places all round a marker, starting in the direction of the move `away`."""
        turns = np.array([0, 1, -1, 2, -2, 3, -3, 4]) * np.pi / 4 + np.arctan2(
            *(away / self._viewport.unit)[::-1]
        )
        ways = np.column_stack([np.cos(turns), np.sin(turns)])
        return [(spot + GAP * way * self._viewport.unit, way) for way in ways]

    def beside(self, segment: Floats, text: str, color: Color = Ink.STRONG) -> Label:
        """To one side of a segment (2, 2), near its middle, or else round an end."""
        start, move = segment[0], segment[1] - segment[0]
        left = direction(move, self._viewport)[::-1] * (-1, 1)
        places = [(start + share * move, way) for share in (0.5, 0.7, 0.3) for way in (left, -left)]
        ends = [*self._ring(segment[1], move)[:3], *self._ring(start, -move)[:5]]
        return self._next_to([*places, *ends], text, color)

    def around(self, spot: Floats, away: Floats, text: str, color: Color = Ink.STRONG) -> Label:
        return self._next_to(self._ring(spot, away), text, color)
