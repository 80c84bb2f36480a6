"""Every export format. Each writer loads its libraries, Qt among them, when it is first used."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from boundarylab.base.errors import InputError
from boundarylab.base.files import write_atomically
from boundarylab.base.jobs import checkpoint
from boundarylab.base.markup import plain_words
from boundarylab.data.csv_out import points_csv
from boundarylab.export.options import ExportOptions
from boundarylab.export.picture import OnProgress, Picture
from boundarylab.scene.datasets import dataset_of
from boundarylab.scene.embedded import png_with_scene
from boundarylab.scene.scene import Scene
from boundarylab.scene.storage import SUFFIX, scene_bytes

if TYPE_CHECKING:
    from PySide6.QtGui import QImage


@dataclass(frozen=True)
class Format:
    """`options` are the fields of ExportOptions that matter to it; it ignores the others."""

    suffix: str
    title: str
    write: Callable[[Picture, OnProgress | None], bytes]
    options: frozenset[str] = frozenset()


def _title(picture: Picture) -> str:
    return plain_words(picture.scene.title) if picture.options.title else ""


def _png(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.surfaces import png_bytes

    png = png_bytes(picture.figure(), picture.options)
    return png_with_scene(png, picture.scene) if picture.options.embed_scene else png


def _svg(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.svg import svg_bytes

    scene = picture.scene if picture.options.embed_scene else None
    return svg_bytes(picture.figure(), picture.options, _title(picture), scene)


def _pdf(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.surfaces import pdf_bytes

    return pdf_bytes(picture.slides(), picture.options, _title(picture), progress)


def _pptx(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.deck import pptx_bytes

    return pptx_bytes(picture.slides(), picture.options, _title(picture), progress)


def _gif(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.film import Film
    from boundarylab.export.gif import gif_bytes

    return gif_bytes(Film(picture), progress)


def _mp4(picture: Picture, progress: OnProgress | None) -> bytes:
    if not find_spec("av"):
        raise InputError(
            "MP4 needs the video extra, which the download lacks: pip install 'boundarylab[video]'. "
            "GIF works without it."
        )
    from boundarylab.export.film import Film
    from boundarylab.export.video import mp4_bytes

    return mp4_bytes(Film(picture), progress)


def _html(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.webpage.scene_page import scene_page_bytes

    return scene_page_bytes(picture, progress)


def _script(picture: Picture, progress: OnProgress | None) -> bytes:
    from boundarylab.export.script import script_for

    return script_for(picture.scene).encode()


_DRAWN = frozenset({"size", "theme", "title", "equation", "plots", "canvas", "exact_view"})
_ALL = (
    Format(".png", "PNG picture", _png, _DRAWN | {"transparent", "embed_scene"}),
    Format(".svg", "SVG picture", _svg, _DRAWN | {"transparent", "embed_scene"}),
    Format(".pdf", "PDF document", _pdf, _DRAWN | {"transparent", "build_up"}),
    Format(".pptx", "PowerPoint deck", _pptx, _DRAWN | {"transparent", "build_up", "editable"}),
    Format(".gif", "GIF animation", _gif, _DRAWN | {"animate"}),
    Format(".mp4", "MP4 video", _mp4, _DRAWN | {"animate"}),
    Format(".html", "Web page", _html, (_DRAWN - {"size", "exact_view"}) | {"embed_scene"}),
    Format(SUFFIX, "Scene", lambda picture, _: scene_bytes(picture.scene)),
    Format(".csv", "Points as CSV", lambda picture, _: points_csv(dataset_of(picture.scene))),
    Format(".py", "scikit-learn script", _script),
)
FORMATS = {each.suffix: each for each in _ALL}


def _format(suffix: str, options: ExportOptions, strict: bool) -> Format:
    if suffix.lower() not in FORMATS:
        cause = f"There is no format “{suffix}”" if suffix else "The output's name has no extension"
        raise InputError(f"{cause}. The formats are: {', '.join(FORMATS)}.")
    chosen = FORMATS[suffix.lower()]
    wishes = {
        "transparent": "A transparent background",
        "build_up": "A build-up",
        "animate": "An animation",
        "editable": "An editable figure",
    }
    for name, wish in wishes.items():
        if strict and getattr(options, name) != getattr(ExportOptions(), name) and name not in chosen.options:
            able = ", ".join(each.suffix for each in _ALL if name in each.options)
            raise InputError(f"{wish} needs one of the formats {able}, not {chosen.suffix}.")
    return chosen


def export_bytes(
    scene: Scene,
    suffix: str,
    options: ExportOptions,
    progress: OnProgress | None = None,
    *,
    strict: bool = False,
) -> bytes:
    """Raises InputError or Cancelled. `progress(done, total)` counts pages or frames.

    Nobody looks at a script's figure as it is made, so `strict` refuses points that cannot be fitted and
    options that the format would ignore.
    """
    content = _format(suffix, options, strict).write(Picture(scene, options, strict), progress)
    checkpoint()
    return content


def export(
    scene: Scene,
    path: Path,
    options: ExportOptions,
    progress: OnProgress | None = None,
    *,
    strict: bool = False,
) -> None:
    """Write the whole file, or raise and leave `path` as it was."""
    write_atomically(path, export_bytes(scene, path.suffix, options, progress, strict=strict))


def render_image(scene: Scene, options: ExportOptions) -> "QImage":
    from boundarylab.export.surfaces import image_of

    return image_of(Picture(scene, options).figure(), options)
