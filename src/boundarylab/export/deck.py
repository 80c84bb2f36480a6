"""A PowerPoint deck with one figure a slide, all in the same place: a picture, or editable shapes."""

import io
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from boundarylab.export.options import ExportOptions
from boundarylab.export.picture import OnProgress, Slide, counted
from boundarylab.export.surfaces import CREATOR, png_bytes
from boundarylab.export.svg import xml_text
from boundarylab.figure.marks import Ink
from boundarylab.figure.themes import THEMES

# In English metric units, 914,400 to the inch: the usual slide's width, and the least that is allowed.
_LONG_SIDE = 12_192_000
_SHORTEST_SIDE = 914_400
_BLANK_LAYOUT = 6
_LONGEST_PROPERTY = 255


def pptx_bytes(
    slides: Sequence[Slide], options: ExportOptions, title: str = "", progress: OnProgress | None = None
) -> bytes:
    from pptx import Presentation
    from pptx.dml.color import RGBColor
    from pptx.util import Emu

    from boundarylab.export.editable.slide import add_shapes

    deck, title = Presentation(), xml_text(title)
    width, height = (Emu(side * _LONG_SIDE // max(options.size)) for side in options.size)
    deck.slide_width, deck.slide_height = Emu(max(width, _SHORTEST_SIDE)), Emu(max(height, _SHORTEST_SIDE))
    # The template says 4:3, whatever the size. With no type, the size is a custom one.
    del deck.element.sldSz.attrib["type"]
    about = deck.core_properties
    about.title, about.comments = title[:_LONGEST_PROPERTY], ""
    about.last_modified_by = CREATOR
    about.created = about.modified = datetime.now(UTC)

    paper = bytes.fromhex(THEMES[options.theme].color(Ink.PAPER)[1:])
    for slide in counted(slides, progress):
        page = deck.slides.add_slide(deck.slide_layouts[_BLANK_LAYOUT])
        if not options.transparent:
            page.background.fill.solid()
            page.background.fill.fore_color.rgb = RGBColor(*paper)  # type: ignore[no-untyped-call]
        if options.editable:
            add_shapes(page, slide.figure, options, width)
        else:
            picture = page.shapes.add_picture(
                io.BytesIO(png_bytes(slide.figure, options)), Emu(0), Emu(0), width, height
            )
            # What a screen reader says; python-pptx would put "image.png".
            picture.element.nvPicPr.cNvPr.set("descr", title or "A figure from Boundary Lab")
        if slide.notes:
            page.notes_slide.notes_text_frame.text = xml_text(slide.notes)
    if any(slide.notes for slide in slides):
        _list_notes_master(deck)
    content = io.BytesIO()
    deck.save(content)
    return content.getvalue()


def _list_notes_master(deck: Any) -> None:
    """python-pptx adds the notes' master but does not list it, as the format requires."""
    from pptx.opc.constants import RELATIONSHIP_TYPE
    from pptx.oxml import parse_xml
    from pptx.oxml.ns import nsdecls

    link = deck.part.relate_to(deck.notes_master.part, RELATIONSHIP_TYPE.NOTES_MASTER)
    masters = f'<p:notesMasterIdLst {nsdecls("p", "r")}><p:notesMasterId r:id="{link}"/></p:notesMasterIdLst>'
    deck.element.sldMasterIdLst.addnext(parse_xml(masters))
