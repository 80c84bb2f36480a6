"""A film as H.264 in MP4, which slide programs and browsers play."""

import io

import av
import numpy as np
from av.video.reformatter import ColorRange, Colorspace

from boundarylab.base.jobs import checkpoint
from boundarylab.export.film import TICKS_A_SECOND, Film
from boundarylab.export.picture import OnProgress

# Without look-ahead the encoder holds only a few frames, however large they are.
_ENCODER = {"crf": "18", "preset": "veryfast", "tune": "zerolatency"}
_BT709 = 1


def mp4_bytes(film: Film, progress: OnProgress | None = None) -> bytes:
    """Colour is stored for blocks of 2x2 pixels, so an odd side gets one more pixel."""
    width, height = film.size
    content = io.BytesIO()
    with av.open(content, "w", format="mp4") as container:
        stream = container.add_stream("libx264", rate=TICKS_A_SECOND, options=_ENCODER)
        codec = stream.codec_context
        codec.width, codec.height, codec.pix_fmt = width + width % 2, height + height % 2, "yuv420p"
        # Players guess the colour space from the size unless they are told.
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        clock = 0
        for pixels, ticks in film.frames(progress):
            even = np.pad(pixels, ((0, height % 2), (0, width % 2)), mode="edge")
            frame = av.VideoFrame.from_ndarray(even[..., None].view(np.uint8), format="bgra").reformat(
                format="yuv420p", dst_colorspace=Colorspace.ITU709, dst_color_range=ColorRange.MPEG
            )
            for tick in range(clock, clock + ticks):
                checkpoint()
                frame.pts = tick
                container.mux(stream.encode(frame))
            clock += ticks
        container.mux(stream.encode())
    return content.getvalue()
