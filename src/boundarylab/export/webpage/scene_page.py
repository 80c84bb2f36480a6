"""The page of one scene."""

from msgspec import Struct

from boundarylab.base.markup import plain_words
from boundarylab.export.picture import OnProgress, Picture
from boundarylab.export.webpage.document import page_bytes
from boundarylab.export.webpage.prose import Prose, title_of
from boundarylab.export.webpage.recorder import Wishes, record
from boundarylab.export.webpage.recording import Pool, Recording
from boundarylab.figure.themes import THEMES
from boundarylab.scene.storage import scene_bytes


class ScenePage(Struct, frozen=True):
    """`file` is the scene, for the app."""

    title: Prose
    recording: Recording
    file: bytes | None


def scene_page_bytes(picture: Picture, progress: OnProgress | None) -> bytes:
    scene, options, pool = picture.scene, picture.options, Pool(THEMES[picture.options.theme])
    title = scene.title if options.title else ""
    recording = record(picture, Wishes.for_exploring(scene), pool, progress)
    content = ScenePage(title_of(title, pool), recording, scene_bytes(scene) if options.embed_scene else None)
    return page_bytes(plain_words(title), "scene-page.js", content, pool)
