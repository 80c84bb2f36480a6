from gui_driver import load, settle
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction

from boundarylab.scene.datasets import example_scene


def test_class_weights_are_chosen_and_typed_by_keyboard(window, qtbot):
    load(window, example_scene("imbalanced"))
    form, session = window.model_panel.settings, window.session
    assert "class_weight" not in form.controls
    form.more.click()
    control, (common, rare) = form.controls["class_weight"], (each.name for each in session.scene.classes)
    qtbot.keyClick(control.editor, Qt.Key.Key_Down)
    assert session.scene.panel.settings["class_weight"] == "balanced" and not control.by_class.isVisible()
    qtbot.keyClick(control.editor, Qt.Key.Key_Down)
    field = control.by_class.fields[rare]
    for text in ("7", "-1"):
        field.selectAll()
        qtbot.keyClicks(field, text)
        qtbot.keyClick(field, Qt.Key.Key_Return)
    settle(window)
    assert session.fit.spec.settings["class_weight"] == {common: 1, rare: 7} and field.text() == "7"


def test_weights_are_compared_with_a_threshold_in_one_click(window):
    (action,) = (each for each in window.findChildren(QAction) if each.text().startswith("Class weights or"))
    assert not action.isEnabled()
    load(window, example_scene("imbalanced"))
    action.trigger()
    settle(window)
    X = window.session.scene.points.X
    plain, weighted, moved = (fit.classifier.predict(X) for fit in window.session.fits)
    assert min(weighted.sum(), moved.sum()) > 2 * plain.sum() and (weighted == moved).mean() > 0.95
