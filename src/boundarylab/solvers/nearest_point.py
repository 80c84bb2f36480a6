"""The nearest points of two convex hulls, by Wolfe's minimum-norm-point method.

A *corral* is a few points of each class, with weights that sum to 1 in each. They stand for p in the
positive hull and q in the negative one, and for the bisector w = 2·(p − q) / ‖p − q‖². Each step adds
the point with the smallest margin, and moves p and q as near as the corral allows. The distance falls
every time, so no corral comes twice and the method ends, exactly, after finitely many steps.
"""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from boundarylab.arrays import Floats, Ints
from boundarylab.solvers.graded import GradedQR
from boundarylab.solvers.jobs import checkpoint
from boundarylab.solvers.margins import TOLERANCE, Margins, penalty

# Among many points, the worst few are dealt with before all are looked at again.
_SHORTLIST = 1000


@dataclass(frozen=True, eq=False)
class Corral:
    """The points `members` (k,) with their `weights` (k,), and the bisector θ = (w, b)."""

    members: Ints
    weights: Floats
    theta: Floats
    passes: float = 0.0

    @property
    def alpha(self) -> Floats:
        """The dual weights, for which w = Σ αᵢ·yᵢ·φᵢ."""
        return self.weights * penalty(self.theta)


def nearest_points(
    margins: Margins, candidates: Ints | None = None, start: tuple[Ints, Floats] | None = None
) -> Generator[Corral, None, Corral | None]:
    """Yield each corral. Return the last if it separates the classes, or None if the hulls meet.

    Hulls meet when rounding hides any gap between them. `candidates` must hold all their vertices.
    `start` is the members and weights of an earlier corral.
    """
    members, weights = start or (_opening_pair(margins, candidates), np.ones(2))
    shortlist, looked_at = np.zeros(0, dtype=np.intp), 0
    seen: set[bytes] = set()
    while True:
        checkpoint()
        members, weights, theta = _nearest_within(margins, members, weights)
        rounding = margins.rounding(theta, members)
        name = np.sort(members).tobytes()
        # Only rounding can bring a corral back.
        if not rounding + margins.graininess(theta) < 1 or name in seen:
            return None
        seen.add(name)
        corral = Corral(members, weights, theta, looked_at / margins.n)
        yield corral

        enough = 1 - TOLERANCE / 100 - 4 * rounding
        values = margins.of(theta, shortlist)
        looked_at += len(values)
        if values.min(initial=1) >= enough:
            values = margins.of(theta, slice(None) if candidates is None else candidates)
            looked_at += len(values)
            if values.min() >= enough:
                return corral if values.min() > 0 else None
            worst = (
                np.argpartition(values, _SHORTLIST)[:_SHORTLIST]
                if len(values) > 4 * _SHORTLIST
                else np.array([values.argmin()])
            )
            shortlist, values = worst if candidates is None else candidates[worst], values[worst]
        members, weights = np.append(members, shortlist[values.argmin()]), np.append(weights, 0.0)


def last_corral(margins: Margins, candidates: Ints | None = None) -> Corral | None:
    """The result of `nearest_points`, without its steps."""
    corrals = nearest_points(margins, candidates)
    try:
        while True:
            next(corrals)
    except StopIteration as end:
        result: Corral | None = end.value
        return result


def _opening_pair(margins: Margins, candidates: Ints | None) -> Ints:
    """The point of each class that lies farthest from the other, along the line between their means."""
    if candidates is None:
        candidates = np.arange(margins.n)
    positive = margins.y > 0
    between = margins.combine(np.where(positive, 1 / positive.sum(), 1 / (~positive).sum()))
    values = margins.of(between / (np.abs(between).max() or 1))[candidates]
    sides = positive[candidates]
    return candidates[[np.where(side, values, -np.inf).argmax() for side in (sides, ~sides)]]


def _nearest_within(margins: Margins, members: Ints, weights: Floats) -> tuple[Ints, Floats, Floats]:
    """Wolfe's minor cycle: head for the flats' nearest points, dropping members whose weight runs out."""
    while True:
        target, theta = _nearest_on_flats(margins, members, weights)
        leaving = np.flatnonzero(target <= 0)
        if not len(leaving):
            return members, target, theta
        shares = np.nan_to_num(weights[leaving] / (weights[leaving] - target[leaving]))
        weights = np.maximum(weights + shares.min() * (target - weights), 0)
        staying = np.arange(len(members)) != leaving[shares.argmin()]
        members, weights = members[staying], weights[staying]


def _nearest_on_flats(margins: Margins, members: Ints, weights: Floats) -> tuple[Floats, Floats]:
    """The weights, of any sign, that bring p and q nearest, and their bisector θ (NaN if p = q).

    With each class's heaviest member as its base, p − q = (base₊ − base₋) − E·t, where the columns
    of E are the edges yᵢ·(base − φᵢ). That is least squares in t.
    """
    phi, y = margins.phi[members], margins.y[members]
    plus, minus = (np.where(y == sign, weights, -1).argmax() for sign in (1, -1))
    others = np.ones(len(members), dtype=bool)
    others[[plus, minus]] = False
    edges = np.where(y[others, None] > 0, phi[plus] - phi[others], phi[others] - phi[minus])
    if len(edges) > margins.d:
        return weights, np.full(margins.d + 1, np.nan)
    target = np.zeros(len(members))
    target[others], gap = GradedQR(edges.T).split(phi[plus] - phi[minus])
    target[plus], target[minus] = 1 - target[y > 0].sum(), 1 - target[y < 0].sum()
    w = gap / (gap @ gap / 2) if np.isfinite(target).all() else gap * np.nan
    return target, np.append(w, -w @ (phi[plus] + phi[minus]) / 2)
