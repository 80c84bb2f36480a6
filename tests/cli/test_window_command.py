from pathlib import Path

import boundarylab


def test_no_arguments_leave_the_first_scene_to_the_window(run, windows):
    assert run().status == 0
    assert windows[0].scene is None


def test_options_without_a_source_apply_to_the_first_scene(run, windows):
    run("--model", "softmax")
    assert (windows[0].scene.panel.model, len(windows[0].scene.classes)) == ("softmax", 3)


def test_only_a_scene_file_becomes_the_place_to_save(run, windows):
    run("render", "corner.csv", "-o", "corner.blab")
    run("corner.csv"), run("corner.blab")
    assert [window.path for window in windows] == [None, Path("corner.blab")]
    assert "line 4" in windows[0].notice


def test_unequal_scales_are_mentioned_but_change_no_setting(run, windows):
    Path("mass.csv").write_text("mm,g,label\n40,3000,a\n42,5000,b\n45,4000,b\n")
    run("mass.csv")
    assert windows[0].scene.panel.settings == {} and "Standardize" in windows[0].notice


def test_show_opens_the_window_on_the_points(windows):
    boundarylab.show([[0, 0], [1, 1]], ["b", "a"], model="svm", kernel="rbf")
    assert windows[0].scene.points.labels.tolist() == [1, 0]
    assert windows[0].scene.panel.settings == {"kernel": "rbf"}
