"""Thousands of markers too small to have a shape, set straight into the pixels of one image."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QImage

from boundarylab.figure.figure import Viewport
from boundarylab.figure.marks import Markers
from boundarylab.figure.outlines import DOT_OPACITY, DOT_SHARE, DOT_SIZE, visible_spots
from boundarylab.paint.markers import to_whole_pixels
from boundarylab.paint.surface import Surface

# Room round the plot for the dots that only reach into it.
MARGIN = 2 * DOT_SIZE
_EVERY_OTHER_BYTE = 0x00FF00FF


def _over(color: QColor, under: NDArray[np.uint32]) -> NDArray[np.uint32]:
    """colour + (1 − its alpha)·under, for premultiplied ARGB pixels, two channels at a time."""
    alpha = color.alpha()
    added = [alpha, *(part * alpha // 255 for part in (color.red(), color.green(), color.blue()))]
    clear = 256 - alpha
    red_blue = ((under & _EVERY_OTHER_BYTE) * clear >> 8) & _EVERY_OTHER_BYTE
    alpha_green = ((under >> 8) & _EVERY_OTHER_BYTE) * clear & _EVERY_OTHER_BYTE << 8
    return np.asarray(red_blue + alpha_green + int.from_bytes(added), dtype=np.uint32)


class _Dots(NamedTuple):
    """A mark as a value that can be compared: `xy` holds the bytes of its spots."""

    xy: bytes
    size: float
    rgba: int


def _pixels(
    marks: tuple[_Dots, ...], viewport: Viewport, scale: float, corner: complex
) -> NDArray[np.uint32]:
    """Of the plot and its `MARGIN`, where the page's origin is at `corner`.

    Each mark lies over the earlier ones, and its own dots do not darken each other.
    """
    width, height = (math.ceil((side + 2 * MARGIN) * scale) + 2 for side in viewport.rect[2:])
    pixels = np.zeros(height * width, dtype=np.uint32)
    for mark in marks:
        across = max(round(mark.size * DOT_SHARE * scale), 1)
        spots = viewport.to_page(np.frombuffer(mark.xy).reshape(-1, 2))
        spots = visible_spots(spots, mark.size, viewport.rect, thinned=False)
        # As complex numbers, because numpy is slow across short rows.
        spots = ((spots * scale).view(complex) + corner).view(float)
        x, y = np.floor(spots - (across - 1) / 2).astype(np.intp).T
        offsets = np.arange(across) - (across - 1) / 2
        disc = np.argwhere(np.hypot(offsets[:, None], offsets) <= across / 2) @ (width, 1)
        covered = (disc[:, None] + (y * width + x)).ravel()
        pixels[covered] = _over(QColor.fromRgba(mark.rgba), pixels.take(covered))
    return pixels.reshape(height, width)


# Most paints of the screen change only what lies under or over the points. An image is large.
_kept_pixels = lru_cache(maxsize=2)(_pixels)


def paint_dots(surface: Surface, marks: Iterable[Markers], viewport: Viewport) -> None:
    painter, to_device = surface.painter, surface.painter.deviceTransform()
    start = to_device.mapRect(QRectF(*viewport.rect.inset(*[-MARGIN] * 4))).toAlignedRect().topLeft()
    dots = tuple(
        _Dots(
            np.asarray(mark.xy, dtype=float).tobytes(),
            mark.size,
            surface.color(mark.color, mark.opacity * DOT_OPACITY).rgba(),
        )
        for mark in marks
    )
    corner = complex(to_device.dx() - start.x(), to_device.dy() - start.y())
    pixels = (_kept_pixels if surface.live else _pixels)(dots, viewport, to_device.m11(), corner)
    painter.save()
    to_whole_pixels(surface)
    height, width = pixels.shape
    painter.drawImage(start, QImage(pixels.data, width, height, QImage.Format.Format_ARGB32_Premultiplied))
    painter.restore()
