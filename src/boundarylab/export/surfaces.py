"""A figure on Qt's paint devices. None of them needs the GUI thread."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QBuffer, QMarginsF, QSizeF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPageSize, QPainter, QPdfWriter

from boundarylab.base.errors import InputError
from boundarylab.export.options import ExportOptions
from boundarylab.export.picture import Item, OnProgress, Slide, counted
from boundarylab.figure.figure import Figure
from boundarylab.figure.themes import THEMES
from boundarylab.paint.painter import paint
from boundarylab.paint.runtime import ensure_application

CREATOR = "Boundary Lab"


def open_buffer() -> QBuffer:
    ensure_application()
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    return buffer


def content_of(buffer: QBuffer) -> bytes:
    return bytes(buffer.data().data())


def draw(figure: Figure, painter: QPainter, options: ExportOptions, vector: bool) -> None:
    scale = options.size[0] / figure.width
    paint(figure, painter, THEMES[options.theme], scale, vector=vector, background=not options.transparent)


def image_of(figure: Figure, options: ExportOptions) -> QImage:
    ensure_application()
    # With an alpha channel Qt never gives text the colour fringes meant for one particular screen.
    image = QImage(*options.size, QImage.Format.Format_ARGB32_Premultiplied)
    if image.isNull():
        raise InputError("There is not enough memory for a picture of this size.")
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        draw(figure, painter, options, vector=False)
    if not options.transparent:
        image.convertTo(QImage.Format.Format_RGB32)
    return image


def png_bytes(figure: Figure, options: ExportOptions) -> bytes:
    return encoded_png(image_of(figure, options))


def encoded_png(image: QImage) -> bytes:
    buffer = open_buffer()
    writer = QImageWriter(buffer, b"png")
    if not writer.write(image):
        raise InputError(f"Cannot make the PNG ({writer.errorString()}).")
    return content_of(buffer)


def pdf_of(
    pages: Sequence[Item],
    paint_page: Callable[[Item, QPainter], None],
    options: ExportOptions,
    title: str,
    progress: OnProgress | None,
) -> bytes:
    buffer = open_buffer()
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(CREATOR)
    # Qt rounds a page to whole points, so only at one point a pixel is every size exact.
    writer.setResolution(72)
    writer.setPageSize(
        QPageSize(QSizeF(*options.size), QPageSize.Unit.Point, "", QPageSize.SizeMatchPolicy.ExactMatch)
    )
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for index, page in enumerate(counted(pages, progress)):
            if index:
                writer.newPage()
            paint_page(page, painter)
    return content_of(buffer)


def pdf_bytes(
    slides: Sequence[Slide], options: ExportOptions, title: str = "", progress: OnProgress | None = None
) -> bytes:
    def paint_slide(slide: Slide, painter: QPainter) -> None:
        draw(slide.figure, painter, options, vector=True)

    return pdf_of(slides, paint_slide, options, title, progress)
