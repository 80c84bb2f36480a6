"""The model list, the chosen model's settings, and the layers that apply to it."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from boundarylab.figure.layers.registry import LAYERS, offered_layers, shown_layers
from boundarylab.gui.controls.model_list import ModelList
from boundarylab.gui.controls.setting_control import SettingControl
from boundarylab.gui.widgets import chain_tabs, clear_layout, column_in, describe, label
from boundarylab.learning.multiclass import side_name
from boundarylab.learning.settings import Setting, Value
from boundarylab.scene import edits
from boundarylab.scene.choices import ModelChoice
from boundarylab.scene.panels import focus_of, present_classes, spec_of
from boundarylab.session.session import Session
from boundarylab.session.tuning import change_setting


def switch_layer(session: Session, name: str, on: bool) -> None:
    session.edit("switch layer", lambda scene: edits.switch_layer(scene, name, on))


class SettingsForm(QWidget):
    """Only the settings that matter just now are shown."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._model = session, ""
        self._names: Collection[str] | None = None
        self.controls: dict[str, SettingControl] = {}
        self._in_hand = ""  # the setting that was last changed here
        self._rows = QVBoxLayout()
        self._rows.setSpacing(5)
        self.more = QToolButton()
        self.more.setCheckable(True)
        self.more.setProperty("flat", True)
        self.more.setProperty("role", "quiet")
        describe(self.more, "More settings", "Show the settings that seldom need changing.")
        self.more.toggled.connect(self._fold)
        column = column_in(self, 2, (0, 4, 0, 0))
        column.addLayout(self._rows)
        column.addWidget(self.more)
        session.watch(lambda scene: (scene.panel, present_classes(scene)), self._show)

    def narrow_to(self, names: Collection[str]) -> None:
        """Show these settings alone."""
        self._names = names
        self.more.setChecked(False)
        self._fold()

    def _fold(self) -> None:
        self._in_hand = ""
        self._show()

    def _choose(self, name: str, value: Value, held: bool) -> None:
        self._in_hand = name
        change_setting(self._session, name, value, held)

    def _is_plain(self, setting: Setting, value: Value) -> bool:
        if self._names is not None:
            return setting.name in self._names
        # What differs from its default shapes the picture. Back at its default, it does not vanish at once.
        return value != setting.default or not setting.advanced or setting.name == self._in_hand

    def _show(self) -> None:
        scene = self._session.scene
        spec = spec_of(scene, scene.panel)
        if scene.panel.model != self._model:
            self._model = scene.panel.model
            for control in self.controls.values():
                # On losing the keyboard it would hand a half-typed value to the new model.
                control.blockSignals(True)
            clear_layout(self._rows)
            self.controls, self._in_hand = {}, ""
        declared, values = (spec.model.settings, spec.settings) if spec else ((), {})
        applying = [each for each in declared if spec and spec.applies(each.name)]
        plain = [each for each in applying if self._is_plain(each, values[each.name])]
        shown = applying if self.more.isChecked() else plain
        self._add_controls([each for each in declared if each in shown or each.name in self.controls])
        for name, control in self.controls.items():
            control.show_value(values[name], [each.name for each in present_classes(scene)])
            control.setVisible(control.setting in shown)
        self.more.setText("Fewer settings" if self.more.isChecked() else "More settings…")
        self.more.setVisible(plain != applying and self._names is None)

    def _add_controls(self, settings: Sequence[Setting]) -> None:
        """Each is built when it is first shown, since building them all would stall the choice of a model."""
        if len(settings) == len(self.controls):
            return
        for row, setting in enumerate(settings):
            if setting.name not in self.controls:
                control = self.controls[setting.name] = SettingControl(setting)
                control.chosen.connect(partial(self._choose, setting.name))
                control.released.connect(self._session.end_gesture)
                control.refused.connect(partial(self._session.notify, failure=True))
                self._rows.insertWidget(row, control)
        # New widgets come last for the Tab key. These take the button's place, and it follows them.
        parts = [part for setting in settings for part in self.controls[setting.name].keyed_parts]
        chain_tabs([self.more, *parts, self.more])


class LayerList(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        column = column_in(self, 3)
        self._names: Collection[str] | None = None
        self._heading = label("Show", "heading")
        column.addWidget(self._heading)
        self.focus = QComboBox()
        self.focus.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        describe(self.focus, "Single out", "Show one binary classifier, and the points as it sees them.")
        self.focus.activated.connect(lambda index: session.adjust(focus=index - 1 if index else None))
        column.addWidget(self.focus)
        self.boxes: dict[str, QCheckBox] = {}
        for name, layer in LAYERS.items():
            if not layer.menu_only:
                box = self.boxes[name] = QCheckBox(layer.title)
                describe(box, layer.title, layer.help)
                box.clicked.connect(lambda on, name=name: switch_layer(session, name, on))
                column.addWidget(box)
        session.watch(
            lambda scene: (
                scene.panels,
                scene.active,
                scene.layers,
                scene.source,
                scene.focus,
                scene.own and scene.own.degree,
                present_classes(scene),
            ),
            self._show,
        )

    def narrow_to(self, names: Collection[str]) -> None:
        """Show these layers alone. The choice of one binary classifier goes with their lines."""
        self._names = names
        self._heading.hide()
        self._show()

    def _show(self) -> None:
        scene, names_shown = self._session.scene, LAYERS if self._names is None else self._names
        offered, shown = offered_layers(scene, scene.panel), shown_layers(scene, scene.panel)
        for name, box in self.boxes.items():
            box.setVisible(LAYERS[name] in offered and name in names_shown)
            box.setChecked(name in shown)
        spec, names = spec_of(scene, scene.panel), [each.name for each in present_classes(scene)]
        self.focus.setVisible(bool(spec and spec.is_ensemble) and "binary" in names_shown)
        if spec and spec.is_ensemble:
            focus = focus_of(scene, scene.active)
            self.focus.clear()
            self.focus.addItem(f"All {len(spec.sides)} classifiers")
            self.focus.addItems([f"Only {side_name(side, names)}" for side in spec.sides])
            self.focus.setCurrentIndex(0 if focus is None else focus + 1)


class ModelPanel(QWidget):
    def __init__(self, session: Session, choose: Callable[[ModelChoice], None]) -> None:
        super().__init__()
        self.models, self.settings, self.layers = (
            ModelList(session, choose),
            SettingsForm(session),
            LayerList(session),
        )
        column = column_in(self, 4, (8, 8, 8, 4))
        for part in (self.models, self.settings, self.layers):
            column.addWidget(part)
        column.addStretch()
