import numpy as np
import pytest
from msgspec.structs import replace

from boundarylab.analysis.fitting.fits import Sample, fit_panel
from boundarylab.base.errors import InputError
from boundarylab.data.dataset import Dataset
from boundarylab.scene import edits
from boundarylab.scene.choices import MAIN_CHOICES, all_choices, choice_of
from boundarylab.scene.comparisons import COMPARISONS
from boundarylab.scene.datasets import (
    empty_scene,
    example_scene,
    first_scene,
    redrawn,
    scene_from,
    with_example,
    with_suitable_scales,
)
from boundarylab.scene.panels import make_panel, panel_title


def test_an_edit_leaves_the_old_scene_and_the_view_alone():
    scene = first_scene()
    moved = edits.move_points(scene, np.array([0]), [(40, 40)])
    assert scene == first_scene()
    assert moved.box == scene.box
    assert moved.points.X[0].tolist() == [40, 40]


def test_removing_a_class_keeps_the_looks_of_the_others():
    scene = first_scene()
    smaller = edits.remove_class(scene, 1)
    assert smaller.classes == (scene.classes[0], scene.classes[2])
    assert smaller.points.counts == {0: 25, 2: 25}
    assert smaller.source is None


def test_twenty_classes_look_different_and_one_more_is_refused():
    scene = empty_scene()
    while len(scene.classes) < 20:
        scene = edits.add_class(scene)
    for part in ("id", "name", "color", "marker"):
        assert len({getattr(each, part) for each in scene.classes}) == 20
    with pytest.raises(InputError, match="limit is 20"):
        edits.add_class(scene)


@pytest.mark.parametrize(("name", "cause"), [(" ", "needs a name"), ("B", "already")])
def test_bad_class_names_are_refused(name, cause):
    with pytest.raises(InputError, match=cause):
        edits.rename_class(first_scene(), 0, name)


def test_the_held_out_share_is_stratified_and_survives_an_edit():
    scene = replace(example_scene("imbalanced"), test_fraction=0.3)
    sample = Sample.of(scene)
    for label, count in scene.points.counts.items():
        assert abs(sample.held[scene.points.labels == label].sum() - 0.3 * count) <= 0.5
    after = Sample.of(edits.remove_points(scene, np.array([0])))
    assert (after.held != sample.held[1:]).sum() <= 1


def test_held_out_points_play_no_part_in_fit_or_scaling():
    scene = edits.change_settings(replace(first_scene(), test_fraction=0.3), {"standardize": True})
    held = np.flatnonzero(Sample.of(scene).held)
    scattered = edits.move_points(scene, held, scene.points.X[held] * 100)
    first, second = (fit_panel(each, each.panel).classifier.scorer for each in (scene, scattered))
    assert first.features == second.features
    assert np.array_equal(first.weights, second.weights)


def test_degree_ten_without_a_penalty_wins_on_training_points_and_loses_on_held_out_ones():
    scene = replace(example_scene("moons", 120, 0.7), test_fraction=0.4)

    def correct(settings, held):
        fit = fit_panel(scene, make_panel("logistic", {"standardize": True, **settings}))
        chosen = fit.sample.held == held
        return (fit.classifier.predict(scene.points.X[chosen]) == fit.sample.y[chosen]).sum()

    wild, tame = {"degree": 10, "l2": 0}, {"degree": 3, "l2": 0.1}
    assert correct(wild, held=False) > correct(tame, held=False)
    assert correct(wild, held=True) < correct(tame, held=True)


def test_the_model_list_names_the_main_ones_and_recognises_every_entry():
    titles = ["Logistic", "Polynomial logistic", "One-vs-all", "One-vs-one", "Softmax", "Max-margin", "SVM"]
    assert [choice.title for choice in MAIN_CHOICES] == titles
    for choice in all_choices():
        assert choice_of(choice.panel(make_panel("ovo", {"degree": 4, "standardize": True}))) == choice


@pytest.mark.parametrize("comparison", COMPARISONS, ids=lambda comparison: comparison.title)
@pytest.mark.parametrize("model", ["ova", "svm", "none", "knn"])
def test_a_comparison_gives_panels_with_different_titles(comparison, model):
    scene = first_scene() if comparison.applies(first_scene()) else with_example(first_scene(), "imbalanced")
    scene = edits.set_panel(scene, make_panel(model))
    scene = edits.set_panels(scene, comparison.panels(scene))
    assert len({panel_title(scene, panel) for panel in scene.panels}) == len(scene.panels) >= 3


def test_a_rename_leaves_no_empty_class_weights_when_all_were_of_other_classes():
    scene = edits.change_settings(example_scene("blobs"), {"class_weight": {"gone": 4}})
    assert "class_weight" not in edits.rename_class(scene, scene.classes[0].id, "rare").panel.settings


def test_class_weights_follow_a_class_that_is_renamed():
    scene = first_scene()
    first = scene.classes[0]
    scene = edits.change_settings(scene, {"class_weight": {first.name: 4}})
    assert edits.rename_class(scene, first.id, "rare").panel.settings["class_weight"] == {"rare": 4}
    assert "class weights 4 : 1 : 1" in panel_title(scene, scene.panel)


def test_an_example_keeps_a_chosen_model_but_bends_a_plain_line():
    assert with_example(first_scene(), "circles").panel.settings == {"degree": 2}
    assert with_example(edits.set_panel(first_scene(), make_panel("qda")), "circles").panel.model == "qda"


def test_scaling_that_a_table_needed_goes_with_its_points():
    grams = scene_from(
        Dataset(np.array([[1.0, 3000], [2, 5000], [4, 4000]]), np.array([0, 1, 1]), ("a", "b"))
    )
    scaled, _ = with_suitable_scales(grams)
    assert scaled.panel.settings == {"standardize": True}
    assert with_example(scaled, "overlap").panel.settings == {}
    chosen = edits.set_panel(first_scene(), scaled.panel)
    assert with_example(chosen, "overlap").panel.settings == {"standardize": True}


def test_a_redrawn_example_keeps_its_renamed_classes():
    scene = redrawn(edits.rename_class(first_scene(), 0, "cat"), size=30)
    assert (len(scene.points), scene.classes[0].name, scene.source.size) == (30, "cat", 30)


@pytest.mark.parametrize(
    ("l2", "text"), [(1000, "1000"), (1e-6, "10⁻⁶"), (2.5e6, "2.5×10⁶"), (0.12345, "0.123")]
)
def test_a_title_writes_numbers_as_a_slide_would(l2, text):
    assert panel_title(empty_scene(), make_panel("softmax", {"l2": l2})) == f"Softmax, λ = {text}"
