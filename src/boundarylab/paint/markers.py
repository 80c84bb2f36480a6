"""Markers: true outlines for exports, and stamped pictures on screen."""

import math
from functools import lru_cache
from typing import Any, TypeGuard

import numpy as np
from msgspec.structs import astuple
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPainter, QTransform

from boundarylab.base.arrays import Floats
from boundarylab.figure.figure import Rect
from boundarylab.figure.kit.styles import NOWHERE
from boundarylab.figure.marks import Ink, Mark, Markers
from boundarylab.figure.outlines import DOT_SIZE, visible_spots
from boundarylab.figure.themes import Theme
from boundarylab.paint.batches import draw_stamps
from boundarylab.paint.paths import polygon
from boundarylab.paint.shapes import marker_path
from boundarylab.paint.surface import Surface


def are_dots(mark: Mark) -> TypeGuard[Markers]:
    return isinstance(mark, Markers) and mark.size < DOT_SIZE and mark.style == "solid"


def paint_markers(surface: Surface, look: Markers, spots: Floats, rect: Rect) -> None:
    """`spots` (n, 2) are page positions."""
    spots = visible_spots(spots, look.size, rect)
    if not len(spots):
        return
    if are_dots(look):
        pen = surface.pen(look.color, look.size, opacity=look.opacity)
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        surface.painter.setPen(pen)
        surface.painter.drawPoints(polygon(spots))
    elif surface.live:
        _stamp(surface, look, spots)
    else:
        paint_outlines(surface, look, spots)


def paint_outlines(surface: Surface, look: Markers, spots: Floats) -> None:
    painter, path = surface.painter, marker_path(look)
    if look.style == "solid":
        painter.setPen(surface.pen(surface.theme.rim, min(look.size / 11, 1), opacity=look.opacity * 0.9))
        painter.setBrush(surface.color(look.color, look.opacity))
    else:
        # A theme that rims its markers does so because some of its colours are too pale for a line.
        pale = look.style == "hollow" and surface.theme.rim is not Ink.PAPER
        pen = surface.pen(
            surface.theme.rim if pale else look.color, min(look.width, look.size / 5), look.dash, look.opacity
        )
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.setPen(pen)
        painter.setBrush(
            surface.color(Ink.PAPER, look.opacity) if look.style == "hollow" else Qt.BrushStyle.NoBrush
        )
    for x, y in spots.tolist():
        painter.drawPath(path.translated(x, y))


@lru_cache(maxsize=1024)
def _sprite(theme: Theme, scale: float, appearance: tuple[Any, ...]) -> QImage:
    """`appearance` is a Markers' fields after `xy`."""
    look = Markers(NOWHERE, *appearance)
    side = 2 * math.ceil(
        (look.size * (0.5 if look.shape in ("circle", "wedge") else 0.76) + look.width) * scale
    )
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(scale, scale)
        paint_outlines(Surface(painter, theme), look, np.full((1, 2), side / scale / 2))
    return image


def to_whole_pixels(surface: Surface) -> None:
    """Switch the painter from page units to the device's pixels."""
    surface.painter.setWorldTransform(QTransform())
    surface.painter.setWorldTransform(surface.painter.deviceTransform().inverted()[0])


def _stamp(surface: Surface, look: Markers, spots: Floats) -> None:
    painter, to_device = surface.painter, surface.painter.deviceTransform()
    image = _sprite(surface.theme, to_device.m11(), astuple(look)[1:])
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
    to_whole_pixels(surface)
    draw_stamps(painter, image, np.round(spots * to_device.m11() + (to_device.dx(), to_device.dy())))
    painter.restore()
