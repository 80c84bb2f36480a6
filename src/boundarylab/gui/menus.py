"""The Edit, Data, Model and View menus. Every command of the window has an entry."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMenu

from boundarylab.data.examples import EXAMPLES
from boundarylab.figure.figure import Viewport
from boundarylab.gui.canvas.editor import TOOLS
from boundarylab.gui.canvas.navigation import zoom
from boundarylab.gui.canvas.own_handles import toggle_own_line
from boundarylab.gui.canvas.view import Canvas
from boundarylab.gui.controls.data_panel import draw_again, open_example, split_again
from boundarylab.gui.controls.model_panel import choice_title, switch_layer
from boundarylab.gui.playback import Playback
from boundarylab.gui.session import Session
from boundarylab.gui.theme import set_icon
from boundarylab.gui.widgets import Shortcut, add_action
from boundarylab.scene import edits
from boundarylab.scene.choices import CHOICES, MAIN_CHOICES, Choice, choice_of
from boundarylab.scene.comparisons import COMPARISONS, Comparison
from boundarylab.scene.layers import LAYERS, offered_layers, shown_layers
from boundarylab.scene.panels import focus_of, spec_of
from boundarylab.scene.scene import Scene

_Key = QKeySequence.StandardKey
_LAYER_KEYS = {"probability": "Shift+P", "ambiguous": "Shift+A", "hulls": "Shift+H", "errors": "Shift+E"}
HELD_OUT_SHARE = 0.3
ZOOM_STEP = 1.4


def fill_history(menu: QMenu, session: Session) -> list[QAction]:
    undo = add_action(menu, "&Undo", session.undo, [_Key.Undo], "Undo the last change.", "undo")
    redo = add_action(menu, "&Redo", session.redo, [_Key.Redo, "Ctrl+Shift+Z", "Ctrl+Y"], "Redo it.", "redo")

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
    actions = {
        name: add_action(
            menu, f"{tool.title} Tool", partial(editor.use_tool, name), [tool.key], tool.hint, tool.icon, True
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
        add_action(
            menu,
            text,
            lambda: (run(canvas.plot), canvas.setFocus(), canvas.picture.refresh()),
            keys,
            help_text,
        )

    add_action(menu, "Select &All", editor.select_all, [_Key.SelectAll])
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
        "&Grab Nearest Point", crosshair.grab, ["G"], "The arrow keys then move it, and Enter lets it go."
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
        menu, "&Draw New Points", partial(draw_again, session), ["N"], "Another sample of this example."
    )
    menu.addSeparator()
    menu.addActions(classes.actions())
    picks = menu.addMenu("&Pick Class")
    for position in range(9):
        add_action(
            picks, f"Class {position + 1}", partial(canvas.editor.pick_class, position), [str(position + 1)]
        )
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


def choose_model(session: Session, playback: Playback, choice: Choice) -> None:
    if choice != choice_of(session.scene.panel):
        session.edit("change model", lambda scene: edits.set_panel(scene, choice.panel(scene.panel)))
    playback.preview_next_fit()


def fill_models(menu: QMenu, session: Session, playback: Playback) -> None:
    actions, more = {}, QMenu("&More Models", menu)
    for index, choice in enumerate(CHOICES):
        main = choice in MAIN_CHOICES
        run, keys = partial(choose_model, session, playback, choice), [f"Ctrl+{index + 1}"] * main
        actions[choice] = add_action(
            menu if main else more, choice_title(choice), run, keys, choice.summary, checkable=True
        )
    menu.addMenu(more)

    def show() -> None:
        for choice, action in actions.items():
            action.setChecked(choice == choice_of(session.scene.panel))

    def turn(by: int) -> None:
        current = choice_of(session.scene.panel) or CHOICES[0]
        choose_model(session, playback, CHOICES[(CHOICES.index(current) + by) % len(CHOICES)])

    def single_out_next() -> None:
        scene = session.scene
        if (spec := spec_of(scene, scene.panel)) and spec.is_ensemble:
            focus = focus_of(scene, scene.active)
            following = 0 if focus is None else focus + 1
            session.adjust(focus=following if following < len(spec.sides) else None)
        else:
            session.notify(
                "Only one-vs-all and one-vs-one on three or more classes have classifiers to single out."
            )

    for each in (menu, more):
        each.aboutToShow.connect(show)
    add_action(menu, "&Next Model", partial(turn, 1), ["]", "Ctrl+Down"])
    add_action(menu, "Pre&vious Model", partial(turn, -1), ["[", "Ctrl+Up"])
    menu.addSeparator()
    add_action(
        menu,
        "&Single Out Next Classifier",
        single_out_next,
        ["O"],
        "See the points as one binary classifier does.",
    )
    own = add_action(
        menu, "&Your Own Boundary", lambda: session.edit("switch your boundary", toggle_own_line), ["Y"],
        "Drag a line by its handles, or type weights, and compare it with the optimum.", checkable=True,
    )  # fmt: skip
    session.watch(lambda scene: scene.own is None, lambda: own.setChecked(session.scene.own is not None))


def fill_playback(menu: QMenu, session: Session, playback: Playback) -> list[QAction]:
    actions = [
        add_action(
            menu,
            "&First Step",
            partial(playback.seek, 0),
            ["Home"],
            "Go to the solver's start.",
            "skip-previous",
        ),
        add_action(menu, "Step &Back", partial(playback.step, -1), [","], "One step back.", "chevron-left"),
        add_action(
            menu, "&Play or Pause", playback.toggle, ["P"], "Play the solver's steps, or pause.", "play"
        ),
        add_action(menu, "Step F&orward", partial(playback.step, 1), ["."], "One step on.", "chevron-right"),
        add_action(
            menu,
            "&Last Step",
            lambda: playback.seek(playback.last),
            ["End"],
            "Go to the result.",
            "skip-next",
        ),
    ]
    playback.changed.connect(lambda: set_icon(actions[2], "pause" if playback.playing else "play"))
    menu.addSeparator()
    add_action(menu, "&Stop Fitting", lambda: (session.stop_fit(), session.stop_studies()), ["Ctrl+."])
    add_action(menu, "Fit &Again", session.resume, (), "Run a stopped fit from its start.")
    return actions


def fill_compare(menu: QMenu, session: Session) -> None:
    def compare(comparison: Comparison) -> None:
        session.edit("compare", lambda scene: edits.set_panels(scene, comparison.panels(scene)))

    def edit(text: str, change: Callable[[Scene], Scene], keys: list[Shortcut]) -> QAction:
        return add_action(menu, text, partial(session.edit, text.replace("&", "").lower(), change), keys)

    for comparison in COMPARISONS:
        add_action(menu, comparison.title, partial(compare, comparison))
    menu.addSeparator()
    edit("&Add Panel", lambda scene: edits.add_panel(scene, replace(scene.panel, title="")), ["Ctrl+T"])
    among_several = [
        add_action(menu, "Select &Next Panel", lambda: session.activate(session.scene.active + 1), ["F6"]),
        edit("&Remove Selected Panel", edits.remove_panel, []),
        edit(
            "&Keep Only Selected Panel",
            lambda scene: edits.set_panels(scene, [scene.panel]),
            ["Ctrl+Shift+T"],
        ),
    ]

    def show() -> None:
        for action in among_several:
            action.setEnabled(len(session.scene.panels) > 1)

    session.watch(lambda scene: len(scene.panels), show)


def fill_view(menu: QMenu, session: Session) -> QAction:
    """Returns "Fit to Data"."""
    add_action(menu, "Zoom &In", partial(zoom, session, ZOOM_STEP), ["+", "=", _Key.ZoomIn])
    add_action(menu, "Zoom &Out", partial(zoom, session, 1 / ZOOM_STEP), ["-", _Key.ZoomOut])
    fit = add_action(
        menu, "&Fit to Data", partial(session.adjust, view=None), ["F"],
        "Show all points. The wheel zooms, and dragging an empty spot pans.", "fit-to-screen-outline",
    )  # fmt: skip
    equal = add_action(
        menu, "&Equal Axis Scales", lambda: session.edit("switch axis scales", lambda s: replace(s, equal_aspect=not s.equal_aspect)),
        (), "With equal scales, right angles and margins look as they are.", checkable=True,
    )  # fmt: skip
    session.watch(lambda scene: scene.equal_aspect, lambda: equal.setChecked(session.scene.equal_aspect))
    layers = menu.addMenu("&Layers")

    def toggle(name: str) -> None:
        if LAYERS[name] in offered_layers(session.scene, session.scene.panel):
            switch_layer(session, name, name not in shown_layers(session.scene, session.scene.panel))
        else:
            session.notify(f"“{LAYERS[name].title}” does not apply to this model.")

    actions = {
        name: add_action(
            layers,
            layer.title,
            partial(toggle, name),
            _LAYER_KEYS.get(name, "").split(),
            layer.help,
            checkable=True,
        )
        for name, layer in LAYERS.items()
    }

    def show() -> None:
        for name, action in actions.items():
            action.setChecked(name in shown_layers(session.scene, session.scene.panel))

    layers.aboutToShow.connect(show)
    return fit
