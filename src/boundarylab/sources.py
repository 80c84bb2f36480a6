"""Opening whatever holds points: a table, a scene, an exported picture or an example."""

from dataclasses import dataclass
from pathlib import Path

from boundarylab.errors import InputError
from boundarylab.export.embedded import CARRIERS, load_embedded
from boundarylab.scene.datasets import example_scene, scene_from
from boundarylab.scene.scene import Scene
from boundarylab.scene.storage import SUFFIX, load_scene

EXAMPLE_PREFIX = "example:"


@dataclass(frozen=True)
class Opened:
    """For a table, `columns` has the headers used as x, y and label, and `skipped_rows` its dropped lines."""

    scene: Scene
    columns: dict[str, str] | None = None
    skipped_rows: tuple[int, ...] = ()


def is_table(source: str | Path) -> bool:
    """Whether `open_source` reads it as a table, which has columns to choose from."""
    return not _is_example(source) and Path(source).suffix.lower() not in (SUFFIX, *CARRIERS)


def open_source(
    source: str | Path, x: str | int | None = None, y: str | int | None = None, label: str | int | None = None
) -> Opened:
    """Raises InputError, which names the file."""
    path = Path(source)
    if is_table(source):
        from boundarylab.data.tables import choose_columns, extract, read_table

        table = read_table(path)
        found = extract(table, choose_columns(table, x, y, label))
        return Opened(scene_from(found.dataset), found.names, found.skipped_rows)
    if (x, y, label) != (None, None, None):
        raise InputError(f"{source}: this is not a table, so it has no columns to choose from.")
    if _is_example(source):
        return Opened(example_scene(str(source).removeprefix(EXAMPLE_PREFIX)))
    return Opened(load_scene(path) if path.suffix.lower() == SUFFIX else load_embedded(path))


def _is_example(source: str | Path) -> bool:
    return isinstance(source, str) and source.startswith(EXAMPLE_PREFIX)
