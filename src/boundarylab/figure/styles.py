"""How each kind of mark looks. The picture and its legend both start from these."""

import numpy as np

from boundarylab.figure.marks import Area, Curve, Ink, Markers
from boundarylab.scene.scene import Scene

NOWHERE = np.zeros((0, 2))

REGION_OPACITY = 0.17
BOUNDARY = Curve((), Ink.STRONG, 2.0)
AMBIGUOUS = {
    "unclaimed": Area((), Ink.SOFT, 0.6, "rising"),
    "contested": Area((), Ink.SOFT, 0.5, "crossed"),
    "tie": Area((), Ink.SOFT, 0.7, "level"),
}
MARGIN_BAND = Area((), Ink.STRONG, 0.07)
MARGIN_LINE = Curve((), Ink.STRONG, 1.2, "dash", 0.85)
SHORTEST_SEGMENT = Curve((), Ink.ACCENT, 2.4)
SLACK = Curve((), Ink.ALERT, 1.0, opacity=0.7)
HULL_OVERLAP = Area((), Ink.ALERT, 0.3)
SUPPORT = Markers(NOWHERE, Ink.STRONG, size=19, style="ring", width=1.7)
FAINT_SUPPORT = Markers(NOWHERE, Ink.STRONG, size=19, style="ring", width=1.2, opacity=0.4)
INSIDE_SUPPORT = Markers(NOWHERE, Ink.STRONG, size=19, style="ring", width=1.0, dash="dot", opacity=0.8)
ERROR = Markers(NOWHERE, Ink.ALERT, "square", 20, "ring", width=1.5)
SINGLED_OUT = Markers(NOWHERE, Ink.ACCENT, size=23, style="ring", width=2.4)
HELD_OUT = Markers(NOWHERE, Ink.SOFT, size=10, style="hollow")
REST = Markers(NOWHERE, Ink.SOFT, size=9)
LEFT_OUT_OPACITY = 0.18
ELLIPSES = {1: Curve((), Ink.SOFT, 1.8), 2: Curve((), Ink.SOFT, 1.3, "dash")}
OTHER_FITS = Curve((), Ink.STRONG, 1.0, opacity=0.28)
TRUE_ELLIPSE = Curve((), Ink.SOFT, 1.5, "dot")
BEST_BOUNDARY = Curve((), Ink.ALERT, 2.2, "dash")
DISAGREEMENT = Area((), Ink.ACCENT, 0.38)
OWN_BOUNDARY = Curve((), Ink.ACCENT, 2.6, "dash")


def marker_scale(scene: Scene) -> float:
    """Markers shrink, in a few steps, as the points grow crowded and the panels small."""
    crowd = len(scene.points) * len(scene.panels) ** 0.8
    steps = ((250, 1.0), (700, 0.8), (5_000, 0.6), (20_000, 0.35))
    scale = next((scale for most, scale in steps if crowd <= most), 0.2)
    return min(scale, 0.8) if len(scene.panels) > 2 else scale


def crowded(opacity: float, count: int) -> float:
    """Marks that come by the hundred fade, so that they do not bury the picture."""
    return opacity if count <= 60 else opacity / 2 if count <= 300 else opacity / 3
