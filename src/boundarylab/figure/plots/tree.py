"""A decision tree as far as it has grown: a question in each box, and the classes in each leaf."""

from functools import lru_cache, partial

import numpy as np

from boundarylab.analysis.explaining.probed import probed_input
from boundarylab.analysis.explaining.readout import cell_text
from boundarylab.analysis.fitting.fits import Fit
from boundarylab.base.arrays import Floats
from boundarylab.figure.kit.charting import per_fit
from boundarylab.figure.kit.conditions import has_trait
from boundarylab.figure.kit.diagrams import ANY_ROOM, LABEL_HEIGHT, diagram, label_width, shortened
from boundarylab.figure.kit.side_plot import Lit, SidePlot, Spot
from boundarylab.figure.kit.study import Studies
from boundarylab.figure.marks import Area, Chart, Color, Curve, Ink, Key, Label, Mark, Segments
from boundarylab.geometry.box import Box
from boundarylab.geometry.planes import AS_THEY_ARE
from boundarylab.geometry.polygons import where_positive
from boundarylab.geometry.tidy_tree import tidy
from boundarylab.learning.insides import Tree
from boundarylab.learning.slices import lines_on
from boundarylab.scene.scene import Scene

# In page units.
BAR = 5.0
NODE_HEIGHT = LABEL_HEIGHT + BAR
LEAF_SIDE, GAP = 18.0, 6.0
LEAST_ROW, MOST_ROW = 38.0, 90.0
MOST_STRETCH = 2.0
MOST_TRIED = 100
MOST_KEYS = 6
PATH = Curve((), Ink.ACCENT, 3.0)


@per_fit
def _whole(fit: Fit) -> Tree:
    tree = fit.classifier.scorer.tree()
    assert tree
    return tree


def _grown(scene: Scene, fit: Fit) -> Tree:
    tree = fit.step_at(scene.iteration).classifier.scorer.tree()
    assert tree
    return tree


def _question(tree: Tree, node: int, names: tuple[str, ...], room: Box) -> str:
    """With digits enough to tell it from any other threshold on the way down to it."""
    feature, threshold = tree.features[node], float(tree.thresholds[node])
    walls = tree.walls(node, len(names))
    others = (-walls[:, -1] * walls[:, feature])[walls[:, feature] != 0].tolist()
    digits = next(
        (n for n in range(3, 9) if cell_text(threshold, n) not in {cell_text(o, n) for o in others}), 9
    )
    return f"{shortened(names[feature], room.width / 3)} ≤ {cell_text(threshold, digits)}"


@lru_cache(maxsize=4)
def _places(tree: Tree, names: tuple[str, ...], room: Box) -> tuple[dict[int, Spot], dict[int, str]]:
    """The centres of as many nodes as fit, the most useful splits first, and those splits' questions.

    They are of the full tree, so that no node moves while it grows.
    """
    children: dict[int, tuple[int, int]] = {}
    questions: dict[int, str] = {}
    depths, height, tried = {0: 0}, room.height - NODE_HEIGHT - LABEL_HEIGHT - 4, 0

    def width(node: int) -> float:
        text = questions.get(node) or f"{tree.counts[node]:,}"
        return max(label_width(text), LEAF_SIDE) + GAP

    for node in tree.splits[: 20 * MOST_TRIED].tolist():
        if node in depths and (depths[node] + 1) * LEAST_ROW <= height and tried < MOST_TRIED:
            children[node], questions[node] = (
                tuple(tree.children[node].tolist()),
                _question(tree, node, names, room),
            )
            _, low, high = tidy(0, children, width)
            tried += 1
            if high - low <= room.width:
                depths |= dict.fromkeys(children[node], depths[node] + 1)
            else:
                del children[node], questions[node]
    xs, low, high = tidy(0, children, width)
    stretch, deepest = min(room.width / (high - low), MOST_STRETCH), max(depths.values())
    row = min(height / max(deepest, 1), MOST_ROW)
    top = -NODE_HEIGHT / 2 - 2 - (height - row * deepest) / 2
    centres = {
        node: (room.width / 2 + (x - (low + high) / 2) * stretch, top - row * depths[node])
        for node, x in xs.items()
    }
    return centres, questions


def _nodes(scene: Scene, fit: Fit, tree: Tree, room: Box) -> tuple[dict[int, Box], dict[int, str]]:
    """The outlines of the nodes that there are at this step, and the questions that have been asked."""
    centres, questions = _places(_whole(fit), scene.input_names, room)
    asked = {node: questions[node] for node in tree.splits[: tree.n_splits].tolist() if node in questions}
    boxes = {}
    for node in (0, *tree.children[list(asked)].ravel().tolist()):
        size = (label_width(asked[node]) + 2, NODE_HEIGHT) if node in asked else (LEAF_SIDE, LEAF_SIDE)
        boxes[node] = Box.centred(*centres[node], *size)
    return boxes, asked


def _branch(parent: Box, child: Box) -> Floats:
    """From the underside of the parent, on the child's side, to the top of the child."""
    x = parent.centre[0] + np.clip(child.centre[0] - parent.centre[0], -parent.width / 4, parent.width / 4)
    return np.array([(x, parent.ymin), (child.centre[0], child.ymax)])


def _shares(box: Box, shares: Floats, colors: list[Color]) -> list[Mark]:
    """The box, divided among the classes from left to right."""
    ends = (box.xmin + box.width * np.append(0, np.cumsum(shares))).tolist()
    return [
        Area([box._replace(xmin=ends[k], xmax=ends[k + 1]).outline], colors[k])
        for k in np.flatnonzero(shares > 1e-9)
    ]


def _draw(scene: Scene, fit: Fit, tree: Tree, path: list[int], room: Box) -> list[Mark]:
    boxes, asked = _nodes(scene, fit, tree, room)
    colors: list[Color] = [scene.class_of(each).color for each in fit.sample.class_ids]
    branches = {node: _branch(boxes[_whole(fit).parents[node]], box) for node, box in boxes.items() if node}
    marks: list[Mark] = [Curve(list(branches.values()), Ink.SOFT, 1.2)]
    marks.append(Curve([branches[node] for node in path if node in branches], PATH.color, PATH.width))
    for node, box in boxes.items():
        x = box.centre[0]
        if node in asked:
            marks.append(Label((x, box.ymax - LABEL_HEIGHT / 2), asked[node]))
            marks += _shares(box._replace(ymax=box.ymin + BAR), tree.shares[node], colors)
            continue
        marks += _shares(box, tree.shares[node], colors)
        if node in tree.splits[: tree.n_splits]:
            stubs = np.array([[(x + 3 * side, box.ymin), (x + 10 * side, box.ymin - 14)] for side in (-1, 1)])
            marks.append(Segments(stubs, Ink.SOFT, 1.4, "dot"))
        else:
            marks.append(Label((x, box.ymin - LABEL_HEIGHT / 2 - 1), f"{tree.counts[node]:,}", Ink.SOFT))
    marks.append(Curve([boxes[node].outline for node in asked], Ink.SOFT, 1))
    marks.append(Curve([boxes[node].outline for node in path if node in boxes], PATH.color, 2.4))
    if asked:
        root = boxes[0]
        marks += [
            Label((x, root.ymin + 4), answer, Ink.SOFT, (side, 0))
            for x, answer, side in ((root.xmin, "yes", -1), (root.xmax, "no", 1))
        ]
    return marks


def chart(scene: Scene, fit: Fit, studies: Studies) -> Chart:
    tree, swatch = _grown(scene, fit), [ANY_ROOM.outline]
    path = tree.path(probed_input(scene, *scene.probe)).tolist() if scene.probe else []
    classes = list(map(scene.class_of, fit.sample.class_ids))
    keys = [Key(each.name, Area(swatch, each.color)) for each in classes if len(classes) <= MOST_KEYS]
    keys.append(Key("the probe’s path", Curve(swatch * bool(path), PATH.color, PATH.width)))
    return diagram(
        f"Tree: {tree.n_splits:,} split{'s' * (tree.n_splits != 1)}",
        partial(_draw, scene, fit, tree, path),
        "Point at a node to see its box. A leaf’s number counts its points; dots stand for more splits.",
        keys,
    )


def hover(scene: Scene, fit: Fit, spot: Spot, room: Box) -> Lit | None:
    """The part of the plane that reaches the node, and the line along which the node splits it."""
    tree, plane = _whole(fit), scene.plane or AS_THEY_ARE
    boxes, _ = _nodes(scene, fit, grown := _grown(scene, fit), room)
    node = min(boxes, key=lambda node: np.hypot(*np.subtract(boxes[node].centre, spot)))
    box, n_inputs = boxes[node], scene.points.n_features
    if not Box.centred(*box.centre, box.width + 16, box.height + 16).contains(np.array([spot]))[0]:
        return None
    view = Box.centred(*scene.box.centre, *np.full(2, 20 * max(scene.box.width, scene.box.height)))
    ring = where_positive(lines_on(plane, tree.walls(node, n_inputs)), view)
    lit: list[Mark] = [Area([view.outline, ring], Ink.PAPER, 0.65), Curve([ring], Ink.ACCENT, 2.6)]
    if node in grown.splits[: grown.n_splits]:
        half = where_positive(lines_on(plane, tree.walls(tree.children[node, 0], n_inputs)), view)
        lit.append(Curve([half], Ink.ACCENT, 1.6, "dash"))
    if not len(ring):
        lit = [Label(scene.box.centre, "This node’s box does not meet the plane that is shown.")]
    leader, count = int(tree.shares[node].argmax()), int(tree.counts[node])
    share = f"{tree.shares[node, leader]:.0%} {fit.sample.class_names[leader]}"
    words = f"{count:,} point{'s' * (count != 1)}, {share}"
    told = Label((box.centre[0], box.ymin), words, side=(0, -1))
    return Lit(tuple(lit), (Curve([box.outline], Ink.STRONG, 2.4), told))


PLOT = SidePlot(
    "tree",
    "Tree",
    "The tree's questions, as far as the timeline has come. Yes leads left. Point at a node to see its box, "
    "or probe a spot to see its path.",
    chart,
    suits=has_trait("tree"),
    needs="The tree plot needs the decision tree.",
    hover=hover,
    follows=lambda scene: scene.probe,
    live=True,
    height=270,
)
