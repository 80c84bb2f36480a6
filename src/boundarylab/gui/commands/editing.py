"""The Edit and Data menus."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from boundarylab.data.examples import EXAMPLES
from boundarylab.figure.figure import Viewport
from boundarylab.gui.canvas.view import Canvas
from boundarylab.gui.controls.data_panel import draw_again, open_example, split_again
from boundarylab.gui.widgets import Shortcut, add_action
from boundarylab.scene import edits
from boundarylab.session.editor import TOOLS
from boundarylab.session.session import Session

_Key = QKeySequence.StandardKey
HELD_OUT_SHARE = 0.3


def fill_history(menu: QMenu, session: Session) -> list[QAction]:
    undo = add_action(menu, "&Undo", session.undo, [_Key.Undo], "Undo the last change.", "undo")
    redo = add_action(menu, "&Redo", session.redo, [_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"], "Redo it.", "redo")
    for action in (undo, redo):
        action.setProperty("plain_text", action.text())

    def show() -> None:
        for action, verb, entries in (
            (undo, "&Undo", session.history.past),
            (redo, "&Redo", session.history.future),
        ):
            action.setEnabled(bool(entries))
            action.setText(f"{verb} {entries[-1].label}" if entries else verb)

    session.scene_changed.connect(show)
    show()
    return [undo, redo]


def fill_tools(menu: QMenu, canvas: Canvas) -> list[QAction]:
    editor = canvas.editor

    def use(name: str) -> None:
        editor.use_tool(name)
        canvas.setFocus()

    actions = {
        name: add_action(
            menu, f"{tool.title} Tool", partial(use, name), [tool.key], tool.hint, tool.icon, True
        )
        for name, tool in TOOLS.items()
    }

    def show() -> None:
        for name, action in actions.items():
            action.setIconText(TOOLS[name].title)
            action.setChecked(name == editor.tool)

    editor.changed.connect(show)
    show()
    return list(actions.values())


def fill_points(menu: QMenu, canvas: Canvas) -> None:
    editor, crosshair = canvas.editor, canvas.crosshair

    def at_crosshair(
        text: str, run: Callable[[Viewport], None], keys: list[Shortcut], help_text: str
    ) -> None:
        def command() -> None:
            run(canvas.plot)
            canvas.setFocus()
            canvas.picture.refresh()

        add_action(menu, text, command, keys, help_text)

    add_action(menu, "Select &All", editor.select_all, [_Key.SelectAll])
    add_action(menu, "Select &None", partial(editor.select, ()), ["Ctrl+Shift+A"], "Esc does this too.")
    add_action(
        menu,
        "Re&label Selection",
        editor.relabel_selection,
        (),
        "Give the selected points the current class.",
    )
    at_crosshair(
        "&Delete",
        crosshair.delete,
        ["Del", "Backspace"],
        "Remove the selected points, or the one at the crosshair.",
    )
    at_crosshair(
        "Add &Point at Crosshair\tEnter",
        crosshair.place,
        [],
        "On the canvas, the arrow keys move the crosshair.",
    )
    at_crosshair(
        "&Grab Nearest Point",
        lambda plot: canvas.pointer.grab(),
        ["G"],
        "Or a handle of your line. The arrow keys then move it, and Enter lets it go.",
    )
    add_action(
        menu, "Cl&ear All Points", lambda: editor.session.edit("clear points", edits.clear_points), ["Ctrl+K"]
    )


def fill_data(menu: QMenu, canvas: Canvas, classes: QMenu) -> None:
    session = canvas.session
    examples = menu.addMenu("&Examples")
    for example in EXAMPLES.values():
        add_action(examples, example.title, partial(open_example, session, example.name))
    again = add_action(
        menu, "A&nother Random Sample", partial(draw_again, session), ["N"], "Fresh points of this example."
    )
    menu.addSeparator()
    menu.addActions(classes.actions())
    picks = menu.addMenu("&Pick Class")
    for position in range(9):
        add_action(
            picks, f"Class {position + 1}", partial(canvas.editor.press_digit, position), [str(position + 1)]
        )
    menu.aboutToShow.connect(lambda: picks.menuAction().setVisible(not canvas.editor.digits_answer))
    menu.addSeparator()

    def toggle_held_out() -> None:
        session.edit(
            "hold out points",
            lambda scene: replace(scene, test_fraction=0 if scene.test_fraction else HELD_OUT_SHARE),
        )

    held = add_action(
        menu,
        "&Hold Out Test Points",
        toggle_held_out,
        ["T"],
        "They are drawn hollow and never fitted.",
        checkable=True,
    )
    other = add_action(menu, "Hold Out &Other Points", partial(split_again, session))

    def show() -> None:
        again.setEnabled(session.scene.source is not None)
        held.setChecked(session.scene.test_fraction > 0)
        other.setEnabled(session.scene.test_fraction > 0)

    session.watch(lambda scene: (scene.source, scene.test_fraction), show)
