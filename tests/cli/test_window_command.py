from pathlib import Path

import boundarylab


def test_no_arguments_leave_the_first_scene_to_the_window(run, windows):
    assert run().status == 0
    assert windows[0].scene is None


def test_options_without_a_source_apply_to_the_first_scene(run, windows):
    run("--model", "softmax")
    assert (windows[0].scene.panel.model, len(windows[0].scene.classes)) == ("softmax", 3)


def test_the_window_learns_which_file_it_shows(run, windows):
    run("render", "corner.csv", "-o", "corner.blab")
    run("corner.csv"), run("corner.blab"), run("example:xor")
    assert [window.path for window in windows] == [Path("corner.csv"), Path("corner.blab"), None]
    assert "line 4" in windows[0].notice


def test_unequal_scales_change_a_setting_only_where_no_model_was_asked_for(run, windows):
    Path("mass.csv").write_text("mm,g,label\n40,3000,a\n42,5000,b\n45,4000,b\n")
    run("mass.csv", "--model", "svm"), run("mass.csv")
    assert windows[0].scene.panel.settings == {} and "try Standardize" in windows[0].notice
    assert windows[1].scene.panel.settings == {"standardize": True} and "is on" in windows[1].notice


def test_show_opens_the_window_on_the_points(windows):
    boundarylab.show([[0, 0], [1, 1]], ["b", "a"], model="svm", kernel="rbf")
    assert windows[0].scene.points.labels.tolist() == [1, 0]
    assert windows[0].scene.panel.settings == {"kernel": "rbf"}
