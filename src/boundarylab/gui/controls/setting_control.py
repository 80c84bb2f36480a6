"""The control for one declared setting: a check box, a list, or a slider with a typed value."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider, QWidget

from boundarylab.base.errors import InputError
from boundarylab.gui.controls.class_numbers import ClassNumbers, number_field
from boundarylab.gui.wheel import guard_wheel
from boundarylab.gui.widgets import describe, grid_in, label
from boundarylab.learning.settings import Setting, Value
from boundarylab.session.tuning import BY_CLASS, slider_stops, stop_for, value_text


class SettingControl(QWidget):
    """`chosen` gives the value, and whether the slider is still held."""

    chosen = Signal(object, bool)
    released = Signal()
    refused = Signal(str)

    def __init__(self, setting: Setting) -> None:
        super().__init__()
        self.setting, self._value = setting, setting.default
        self._stops = slider_stops(setting)
        self._class_names: Sequence[str] = ()
        grid = grid_in(self, 1)
        self.editor = self._make_editor()
        if isinstance(self.editor, QCheckBox):
            grid.addWidget(self.editor, 0, 0)
        else:
            name = label(setting.label, wrap=True)
            name.setBuddy(self.editor)
            grid.addWidget(name, 0, 0)
            grid.addWidget(self.editor, 0, 1)
            grid.setColumnStretch(0, 1)
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setMaximum(max(len(self._stops) - 1, 0))
        self.slider.setPageStep(max(len(self._stops) // 10, 1))
        self.slider.setVisible(bool(self._stops))
        grid.addWidget(self.slider, 1, 0, 1, 2)
        self.slider.valueChanged.connect(
            lambda stop: self.chosen.emit(self._stops[stop], self.slider.isSliderDown())
        )
        self.slider.sliderReleased.connect(self.released)
        self.by_class = ClassNumbers(setting.label, self.editor)
        self.by_class.typed.connect(lambda name, text: self._offer({**self._numbers(), name: text}))
        self.by_class.hide()
        grid.addWidget(self.by_class, 2, 0, 1, 2)
        for widget in (self, self.editor, self.slider):
            describe(widget, setting.label, setting.help)
        guard_wheel(self)

    @property
    def keyed_parts(self) -> list[QWidget]:
        """In the order of the Tab key."""
        return [self.editor, *self.by_class.fields.values(), self.slider]

    def _make_editor(self) -> QCheckBox | QComboBox | QLineEdit:
        if self.setting.kind == "bool":
            box = QCheckBox(self.setting.label)
            box.clicked.connect(lambda on: self.chosen.emit(on, False))
            return box
        if self.setting.choices:
            choices = QComboBox()
            choices.setMaximumWidth(150)
            for value, title in self.setting.choices:
                choices.addItem(title, value)
            if self.setting.kind == "by-class":
                choices.addItem(BY_CLASS)
            choices.activated.connect(lambda: self._offer(choices.currentData() or self._numbers()))
            return choices
        field = number_field()
        field.editingFinished.connect(lambda: self._take_typed(field))
        return field

    def _take_typed(self, field: QLineEdit) -> None:
        if field.isModified():
            field.setModified(False)
            self._offer(field.text().replace("−", "-"))

    def _offer(self, raw: object) -> None:
        try:
            self.chosen.emit(self.setting.parse(raw), False)
        except InputError as refusal:
            self.refused.emit(str(refusal))
        self.show_value(self._value, self._class_names)

    def _numbers(self) -> dict[str, float]:
        given = self._value if isinstance(self._value, dict) else {}
        return {name: given.get(name, 1.0) for name in self._class_names}

    def show_value(self, value: Value, class_names: Sequence[str] = ()) -> None:
        self._value, self._class_names = value, class_names
        self.by_class.show_numbers(self._numbers() if isinstance(value, dict) else {})
        if isinstance(self.editor, QCheckBox):
            self.editor.setChecked(bool(value))
        elif isinstance(self.editor, QComboBox) and isinstance(value, dict):
            self.editor.setCurrentText(BY_CLASS)
        elif isinstance(self.editor, QComboBox):
            self.editor.setCurrentIndex(self.editor.findData(value))
        else:
            self.editor.setText(value_text(self.setting, value))
        if self._stops:
            self.slider.blockSignals(True)
            self.slider.setValue(stop_for(self._stops, value))
            self.slider.blockSignals(False)
