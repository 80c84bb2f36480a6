"""A film as a GIF, written frame by frame: Pillow's `save_all` would keep every frame in memory."""

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

from boundarylab.base.arrays import Bools
from boundarylab.export.film import TICKS_A_SECOND, Film, Pixels
from boundarylab.export.picture import OnProgress

_EXACT_COLOURS = 96
_SAMPLED_PIXELS = 500_000
_BATCH = 4_096


def _channels(colors: Pixels) -> NDArray[np.uint8]:
    """0xRRGGBB (n,) -> (n, 3)."""
    return (colors[:, None] >> np.array([16, 8, 0], dtype=np.uint32)).astype(np.uint8)


class _Palette:
    """One palette for all frames, so that nothing flickers. The commonest colours stay exact.

    Pillow's own lookup rounds each channel to six bits, which turns white paper grey.
    """

    def __init__(self, sample: Pixels) -> None:
        colors, counts = np.unique(sample, return_counts=True)
        exact = _channels(colors[np.argsort(-counts)[:_EXACT_COLOURS]])
        blends = Image.fromarray(_channels(colors)[None]).quantize(256 - len(exact)).getpalette() or []
        self.colors = np.vstack([exact, np.array(blends, dtype=np.uint8).reshape(-1, 3)])[:256]
        self._nearest = np.full(1 << 24, -1, dtype=np.int16)

    def image(self, pixels: Pixels) -> Image.Image:
        colors = pixels & 0xFFFFFF
        unseen = np.unique(colors[self._nearest[colors] < 0])
        for start in range(0, len(unseen), _BATCH):
            batch = unseen[start : start + _BATCH]
            offsets = _channels(batch)[:, None].astype(np.int32) - self.colors
            self._nearest[batch] = (offsets**2).sum(axis=2).argmin(axis=1)
        image = Image.fromarray(self._nearest[colors].astype(np.uint8))
        image.putpalette(self.colors.tobytes())
        return image


def _sample(film: Film) -> Pixels:
    width, height = film.size
    chosen = np.random.default_rng(0).integers(width * height, size=_SAMPLED_PIXELS)
    count = len(film.shots)
    scenes = (film.shots[index][0] for index in {0, count // 4, count // 2, count - 1})
    return np.concatenate([film.pixels_of(scene).ravel()[chosen] for scene in scenes])


def _span(changed: Bools, across: int) -> slice:
    places = np.flatnonzero(changed.any(axis=across))
    return slice(int(places[0]), int(places[-1]) + 1) if len(places) else slice(0, 1)


def gif_bytes(film: Film, progress: OnProgress | None = None) -> bytes:
    palette = _Palette(_sample(film))
    chunks: list[bytes] = []
    previous = None
    for pixels, ticks in film.frames(progress):
        changed = np.ones(pixels.shape, dtype=bool) if previous is None else pixels != previous
        rows, columns = _span(changed, 1), _span(changed, 0)
        patch = palette.image(pixels[rows, columns])
        if previous is None:
            chunks += GifImagePlugin.getheader(patch, info={"loop": 0})[0]
        milliseconds = 1000 * ticks // TICKS_A_SECOND
        data = GifImagePlugin.getdata(patch, (columns.start, rows.start), duration=milliseconds, disposal=1)
        chunks += data
        previous = pixels
    return b"".join([*chunks, b";"])
