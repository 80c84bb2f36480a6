"""The list of keys, read from the menus so that it cannot go stale, and the About box."""

from collections.abc import Iterator
from html import escape

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import (
    QDialog,
    QDialogButtonBox,
    QMenu,
    QMenuBar,
    QMessageBox,
    QTextBrowser,
    QVBoxLayout,
    QWidget,
)

import boundarylab
from boundarylab.gui.widgets import show_dialog

_ON_THE_CANVAS = (
    ("Click", "Add a point"),
    ("Drag a point", "Move it"),
    ("Right-click", "Remove a point"),
    ("Drag, wheel", "Pan, zoom"),
    ("Shift+drag", "Select a box of points"),
    ("1–9", "Pick the class"),
    ("Arrows", "Move the crosshair or the selection"),
    ("Enter", "Add a point there, or let go"),
    ("Space", "Play or pause"),
)
COLUMNS = 3


def _keys_in(menu: QMenu) -> Iterator[tuple[str, str]]:
    for action in menu.actions():
        if isinstance(submenu := action.menu(), QMenu):
            yield from _keys_in(submenu)
        elif (
            key := action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)
        ) and not key.isdigit():
            yield key, action.text().replace("&", "").removesuffix("…")


def keys_html(menu_bar: QMenuBar) -> str:
    sections = {"Canvas": list(_ON_THE_CANVAS)}
    for action in menu_bar.actions():
        if isinstance(menu := action.menu(), QMenu):
            sections[action.text().replace("&", "")] = list(_keys_in(menu))
    rows = []
    for title, keys in sections.items():
        rows += [f"<tr><td></td><td><b>{title}</b></td></tr>"] * bool(keys)
        rows += [
            f"<tr><td align=right><b>{escape(key)}</b>&nbsp;</td><td>{escape(what)}</td></tr>"
            for key, what in keys
        ]
    length = -(-len(rows) // COLUMNS)
    columns = ("".join(rows[start : start + length]) for start in range(0, len(rows), length))
    cells = "".join(f"<td><table>{column}</table></td>" for column in columns)
    return f"<table width=100%><tr>{cells}</tr></table>"


def show_keys(parent: QWidget, menu_bar: QMenuBar) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Keys")
    page = QTextBrowser()
    page.setAccessibleName("Keys")
    page.setHtml(keys_html(menu_bar))
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
    buttons.rejected.connect(dialog.reject)
    column = QVBoxLayout(dialog)
    column.addWidget(page)
    column.addWidget(buttons)
    dialog.resize(1040, 620)
    show_dialog(dialog)


def show_about(parent: QWidget) -> None:
    text = (
        f"Boundary Lab {boundarylab.__version__}\n\n"
        "Click points, pick a model, and watch its decision boundary form. "
        "Free software under the MIT licence."
    )
    show_dialog(QMessageBox(QMessageBox.Icon.NoIcon, "About Boundary Lab", text, parent=parent))
