"""Everything in `files` was written by release 3625a4a, and is never made again.

A .json file is what that release's `fit --json --at 3,3` printed for the scene of its name.
"""

import json
import shutil
from pathlib import Path

import pytest
from gui_driver import dispose, keep_user_files_in, settle
from PySide6.QtCore import QStandardPaths

from boundarylab.cli import main
from boundarylab.gui.app import open_window
from boundarylab.gui.files.export_choices import recall
from boundarylab.gui.files.snapshots import ASIDE, read_snapshot
from boundarylab.lessons.library import built_in_titles
from boundarylab.lessons.storage import lesson_bytes, load_lesson
from boundarylab.scene.storage import load_scene, scene_bytes
from boundarylab.session.sources import open_source

FILES = Path(__file__).with_name("files")
# A sentence may be reworded, and a solver may take other steps to the same optimum.
FREE = {"message", "iterations"}


def of_kind(suffix):
    return pytest.mark.parametrize("file", sorted(FILES.glob(f"*{suffix}")), ids=lambda file: file.stem)


def lost(old, new, same, where=""):
    """Where the JSON `new` lacks something of `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        if "features" in new and "label" in old:
            new = dict(zip("xy", new["features"], strict=True)) | new
        parts = [(key, old[key], new.get(key, ...)) for key in old if key not in FREE]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = list(zip(range(len(old)), old, new, strict=True))
    else:
        return [] if same(old, new) else [f"{where}: {old!r} is now {new!r}"]
    return [each for key, was, now in parts for each in lost(was, now, same, f"{where}/{key}")]


def same_value(old, new):
    """A text may have lost its last line break, or gained a backslash that keeps a dollar plain."""
    return old == new or (isinstance(new, str) and old.strip() == new.replace("\\$", "$"))


def same_result(old, new):
    return new == (pytest.approx(old, rel=1e-4, abs=1e-4) if isinstance(old, float) else old)


@of_kind(".blab")
def test_a_scene_keeps_every_value(file):
    old, new = json.loads(file.read_bytes()), json.loads(scene_bytes(open_source(file).scene))
    assert not lost(old["scene"], new["scene"], same_value)


@of_kind(".json")
def test_a_scene_fits_as_it_did(file, capsys):
    assert main(["fit", str(file.with_suffix(".blab")), "--json", "--at", "3,3"]) == 0
    old = json.loads(file.read_bytes())
    for panel in old["compare"]:
        if panel["model"] == "normalized-sigmoid":
            # On these points its biases fall without end.
            del panel["bias"]
    assert not lost(old, json.loads(capsys.readouterr().out), same_result)


@of_kind(".blesson")
def test_a_lesson_keeps_every_value(file):
    old, new = json.loads(file.read_bytes()), json.loads(lesson_bytes(load_lesson(file)))
    assert not lost(old["lesson"], new["lesson"], same_value)


@pytest.mark.parametrize("suffix", [".png", ".svg"])
def test_a_picture_gives_its_scene_back(suffix):
    assert open_source(FILES / f"every-field{suffix}").scene == load_scene(FILES / "every-field.blab")


def test_exported_points_come_back_with_their_names():
    def table(scene):
        names = [scene.class_of(label).name for label in scene.points.labels]
        return scene.input_names, scene.points.X.tolist(), names

    assert table(open_source(FILES / "every-field.csv").scene) == table(
        load_scene(FILES / "every-field.blab")
    )


def test_unsaved_work_and_preferences_outlast_the_update(qtbot, tmp_path, monkeypatch):
    keep_user_files_in(tmp_path, monkeypatch)
    data = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppLocalDataLocation)
    shutil.copytree(FILES / "autosave", Path(data, "autosave"))
    (settings := tmp_path / "preferences" / "boundarylab").mkdir(parents=True)
    # The dark theme would stay with the application, and so with other tests.
    themes = []
    monkeypatch.setattr("boundarylab.gui.theme.apply_theme", lambda name, window: themes.append(name))
    shutil.copy(FILES / "preferences.ini", settings)
    window = open_window()
    settle(window)
    files, progress, choices = window.files, window.player.progress, recall(window.preferences)
    assert window.session.scene.points == load_scene(FILES / "every-field.blab").points
    assert (files.documents.name, files.manuscript.name) == ("trees.blab", "Constraints and the barrier")
    (aside,) = files.autosave.snapshots.orphans(ASIDE)
    assert read_snapshot(aside).work == load_scene(FILES / "linear.blab")
    assert (themes, choices.suffix, choices.options.size) == (["dark"], ".pdf", (800, 600))
    assert [path.name for path in files.places.recent()] == ["week 1, margins.blesson", "trees.blab"]
    marks = [progress.mark(name, built_in_titles()[name]) for name in ("softmax", "barrier")]
    assert marks == ["3 of 7", "✓"]
    dispose(window)
