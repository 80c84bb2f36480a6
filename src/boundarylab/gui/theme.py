"""The window's light and dark looks, and icons that follow them."""

from pathlib import Path

from PySide6.QtGui import QAction, QColor, QPalette
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from boundarylab.figure.marks import Ink
from boundarylab.figure.themes import THEMES, Theme

_Role = QPalette.ColorRole
# Window, button, selection.
_SURFACES = {"light": ("#f3f4f7", "#fbfbfd", "#2f6fce"), "dark": ("#22262f", "#313743", "#3d7bd9")}

_STYLE = """
QToolBar { border: none; spacing: 2px; }
QToolBar QToolButton, QToolButton[flat="true"] {
    border: 1px solid transparent; border-radius: 5px; padding: 3px;
}
QToolBar QToolButton:hover, QToolButton[flat="true"]:hover { border-color: palette(mid); }
QToolBar QToolButton:focus, QToolButton[flat="true"]:focus { border: 1px dotted palette(text); }
QToolBar QToolButton:checked, QToolButton[flat="true"]:checked {
    background: palette(base); border-color: palette(highlight); }
QToolBar QToolButton#qt_toolbar_ext_button { padding: 0; }
QToolButton::menu-indicator { image: none; }
QPushButton[choice="true"] {
    border: 1px solid palette(mid); border-radius: 5px; padding: 5px 2px; background: palette(button);
}
QPushButton[choice="true"]:hover, QPushButton[choice="true"]:focus { border-color: palette(highlight); }
QPushButton[choice="true"]:checked { background: palette(highlight); color: palette(highlighted-text); }
QLabel[role="heading"] { font-weight: 600; margin-top: 6px; }
[role="quiet"] { color: palette(placeholder-text); }
QFrame[role="notice"] { background: palette(base); border: 1px solid palette(highlight); border-radius: 6px; }
"""
# Fusion outlines these with a darker shade of the window, which cannot be seen on a dark one.
_DARK_STYLE = """
QCheckBox::indicator, QRadioButton::indicator {
    width: 12px; height: 12px; border: 1px solid #77808f; background: palette(base);
}
QCheckBox, QRadioButton { min-height: 20px; }
QRadioButton::indicator { border-radius: 7px; }
QCheckBox::indicator:checked, QRadioButton::indicator:checked { image: url("TICK"); }
QCheckBox::indicator:checked:enabled, QRadioButton::indicator:checked:enabled {
    background: palette(highlight);
}
QSlider::groove:horizontal { height: 4px; border-radius: 2px; background: palette(mid); }
QSlider::sub-page:horizontal:enabled { border-radius: 2px; background: palette(highlight); }
QSlider::handle:horizontal { width: 13px; margin: -5px 0; border-radius: 3px; background: #aab3c1; }
QSlider::handle:horizontal:focus { background: white; }
""".replace("TICK", Path(__file__).with_name("tick.svg").as_posix())


def apply_theme(name: str) -> None:
    """`name` is "light" or "dark". Widgets learn of it through a PaletteChange event."""
    application = QApplication.instance()
    if not isinstance(application, QApplication) or application.property("theme") == name:
        return
    theme, (window, button, selection) = THEMES[name], _SURFACES[name]
    palette = QPalette(QColor(button), QColor(window))
    for color, roles in (
        (theme.color(Ink.STRONG), (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText)),
        (theme.color(Ink.PAPER), (_Role.Base, _Role.ToolTipBase)),
        (theme.color(Ink.SOFT), (_Role.PlaceholderText,)),
        (theme.color(Ink.FAINT), (_Role.Mid,)),
        (window, (_Role.AlternateBase,)),
        (selection, (_Role.Highlight, _Role.Accent, _Role.Link)),
        ("#ffffff", (_Role.HighlightedText,)),
    ):
        for role in roles:
            palette.setColor(role, color)
    for role in (_Role.WindowText, _Role.Text, _Role.ButtonText):
        palette.setColor(QPalette.ColorGroup.Disabled, role, "#858c98")
    if application.property("theme") is None:
        # The one style that obeys a palette on every system.
        application.setStyle("Fusion")
    application.setProperty("theme", name)
    application.setPalette(palette)
    application.setStyleSheet(_STYLE + _DARK_STYLE * (name == "dark"))
    for top in application.topLevelWidgets():
        refresh_icons(top)


def current_theme() -> Theme:
    application = QApplication.instance()
    return THEMES[(application and application.property("theme")) or "light"]


def set_icon(target: QAction | QAbstractButton, name: str) -> None:
    """`name` is a Material Design icon, such as "play"."""
    import qtawesome

    target.setProperty("icon_name", name)
    target.setIcon(
        qtawesome.icon(f"mdi6.{name}", color=current_theme().color(Ink.STRONG), color_disabled="#858c98")
    )


def refresh_icons(root: QWidget) -> None:
    targets: list[QAction | QAbstractButton] = [
        *root.findChildren(QAction),
        *root.findChildren(QAbstractButton),
    ]
    for target in targets:
        if name := target.property("icon_name"):
            set_icon(target, name)
