"""The network and the tree plot, against scikit-learn's own numbers."""

from itertools import combinations

import numpy as np
import pytest
import shapely
from figure.test_layers import line_of, with_model
from msgspec.structs import replace
from scipy.special import expit

from boundarylab.analysis.fitting.fits import fit_panel
from boundarylab.figure.kit.network_units import NEGATIVE, POSITIVE
from boundarylab.figure.kit.study import Studies
from boundarylab.figure.marks import Area, Curve, Heat, Ink, Label, Segments
from boundarylab.figure.plots.registry import PLOTS
from boundarylab.geometry.box import Box
from boundarylab.scene.datasets import example_scene

ROOM = Box(0, 600, -500, 0)
MOONS = example_scene("moons", 60)
TREE = with_model(MOONS, "tree")
NETWORK = with_model(MOONS, "mlp", hidden_units=3, hidden_layers=2, activation="tanh", max_iter=15)


def of_kind(marks, kind, **fields):
    return [m for m in marks if isinstance(m, kind) and all(getattr(m, f) == fields[f] for f in fields)]


class Drawn:
    def __init__(self, plot, scene, room=ROOM, **changes):
        self.scene, self.plot, self.room = replace(scene, **changes), PLOTS[plot], room
        self.fit = fit_panel(self.scene, self.scene.panel)
        self.classifier = self.fit.step_at(self.scene.iteration).classifier
        self.chart = self.plot.chart(self.scene, self.fit, Studies())
        self.marks = self.chart.diagram(room)
        self.questions = {label.text: label.at for label in of_kind(self.marks, Label) if "≤" in label.text}

    def hover(self, spot):
        return self.plot.hover(self.scene, self.fit, spot, self.room)


def inputs_of(heat, view):
    """The middles of the heat's cells, if it lay over the view."""
    middles = (np.arange(len(heat.opacities)) + 0.5) / len(heat.opacities)
    return np.stack(np.meshgrid(view.xmin + view.width * middles, view.ymin + view.height * middles), axis=-1)


def signed(heat):
    return (heat.opacities[..., 0] - heat.opacities[..., 1]) / 0.9


@pytest.mark.parametrize("step", [3, None])
def test_each_square_maps_its_unit_and_each_edge_is_its_weight(step):
    drawn = Drawn("network", NETWORK, iteration=step)
    network, tiles = drawn.classifier.scorer.network(), of_kind(drawn.marks, Heat)
    (W1, W2, W3), (b1, b2, b3) = network.weights, network.biases
    X = inputs_of(tiles[0], drawn.scene.box.with_aspect(1))
    first = np.tanh(X @ W1 + b1)
    second = np.tanh(first @ W2 + b2)
    p = expit(second @ W3 + b3)
    assert np.allclose(p.ravel(), drawn.classifier.probabilities(X.reshape(-1, 2))[:, 1])
    assert np.allclose(np.dstack([signed(tile) for tile in tiles[2:]]), np.dstack([first, second, 1 - 2 * p]))

    edges = {
        tuple(ends.ravel().round(6)): mark for mark in of_kind(drawn.marks, Segments) for ends in mark.ends
    }
    columns, widths = (tiles[:2], tiles[2:5], tiles[5:8], tiles[8:]), {}
    for W, before, after in zip(network.weights, columns, columns[1:], strict=False):
        for (i, j), weight in np.ndenumerate(W):
            a, b = before[i].box, after[j].box
            edge = edges.pop(tuple(np.round([a.xmax, a.centre[1], b.xmin, b.centre[1]], 6)))
            assert edge.color == (POSITIVE if weight > 0 else NEGATIVE)
            widths[abs(weight)] = edge.width
    assert not edges
    assert [widths[size] for size in sorted(widths)] == sorted(widths.values())
    assert len(set(widths.values())) > 3


def test_pointing_at_a_unit_spreads_it_over_the_canvas_and_writes_its_weights():
    drawn = Drawn("network", NETWORK)
    network = drawn.classifier.scorer.network()
    lit = drawn.hover(of_kind(drawn.marks, Heat)[3].box.centre)
    (heat,) = of_kind(lit.on_canvas, Heat)
    unit = np.tanh(inputs_of(heat, heat.box) @ network.weights[0] + network.biases[0])[..., 1]
    assert np.allclose(signed(heat), 0.7 * unit)
    written = [
        float(label.text.replace("−", "-").removeprefix("bias ")) for label in of_kind(lit.on_chart, Label)
    ]
    assert written == pytest.approx(
        [*network.weights[0][:, 1], *network.weights[1][1], network.biases[0][1]], abs=0.006
    )
    assert drawn.hover((1, -1)) is None


def test_a_large_network_says_what_it_leaves_out_and_fits_a_small_room():
    scene = with_model(example_scene("wine"), "mlp", hidden_units=40, hidden_layers=4, max_iter=2)
    drawn = Drawn("network", scene, Box(0, 260, -260, 0))
    assert drawn.chart.title == "Network: 6 of 13 inputs, 16 of 40 units a layer"
    assert {"Alcohol", "Malic acid"} <= {each.text for each in of_kind(drawn.chart.diagram(ROOM), Label)}
    assert len(of_kind(drawn.chart.diagram(ROOM), Label, text="held")) == 4
    tiles = [shapely.Polygon(heat.box.outline) for heat in of_kind(drawn.marks, Heat)]
    assert len(tiles) == 6 + 4 * 16 + 3
    assert all(shapely.Polygon(drawn.room.outline).contains(tiles))
    assert not any(a.intersects(b) for a, b in combinations(tiles, 2))


def test_the_tree_gains_a_question_at_each_step_and_no_node_moves():
    whole = Drawn("tree", TREE)
    assert len(whole.questions) == whole.classifier.scorer.growth.tree.n_leaves - 1 > 3
    for step in range(len(whole.questions)):
        grown = Drawn("tree", TREE, iteration=step)
        assert len(grown.questions) == step
        assert grown.questions.items() <= whole.questions.items()
        assert sum(int(each.text) for each in of_kind(grown.marks, Label) if each.text.isdigit()) == 60


def test_the_questions_are_the_trees_and_yes_leads_left():
    drawn = Drawn("tree", with_model(line_of([0, 1, 2, 3, 4, 9], [0, 0, 0, 1, 1, 2]), "tree"))
    assert list(drawn.questions) == ["t ≤ 2.5", "t ≤ 6.5"]
    leaves = sorted((each.at[0], each.text) for each in of_kind(drawn.marks, Label) if each.text.isdigit())
    assert [count for _, count in leaves] == ["3", "2", "1"]


def test_pointing_at_a_node_lights_the_box_of_the_spots_that_reach_it():
    drawn = Drawn("tree", TREE)
    fitted, spots = drawn.classifier.scorer.growth.tree, np.random.default_rng(0).uniform(-5, 5, (2000, 2))
    reach = fitted.decision_path(spots.astype(np.float32)).toarray() > 0
    for node in np.flatnonzero(fitted.feature >= 0):
        question = f"x{'₁₂'[fitted.feature[node]]} ≤ {fitted.threshold[node]:.3g}".replace("-", "−")
        box, half = of_kind(drawn.hover(drawn.questions[question]).on_canvas, Curve)
        for ring, reached in ((box, node), (half, fitted.children_left[node])):
            assert (shapely.contains_xy(shapely.Polygon(ring.lines[0]), *spots.T) == reach[:, reached]).all()


def test_the_probe_lights_the_nodes_whose_boxes_hold_it():
    for probe in ((1.0, -1.0), (-3.0, 2.0)):
        drawn = Drawn("tree", TREE, probe=probe)
        branches, nodes = of_kind(drawn.marks, Curve, color=Ink.ACCENT)
        passed = drawn.classifier.scorer.growth.tree.decision_path(np.float32([probe])).nnz
        assert len(nodes.lines) == len(branches.lines) + 1 == passed
        for outline in nodes.lines:
            box = of_kind(drawn.hover(outline[:4].mean(axis=0)).on_canvas, Curve)[0]
            assert shapely.contains_xy(shapely.Polygon(box.lines[0]), *probe)


def test_a_tree_too_large_for_its_room_is_cut_short_with_dots_and_nothing_overlaps():
    drawn = Drawn("tree", with_model(example_scene("overlap", 600), "tree"), Box(0, 300, -240, 0))
    assert of_kind(drawn.marks, Segments, dash="dot")
    areas = [shapely.Polygon(area.rings[0]) for area in of_kind(drawn.marks, Area)]
    assert all(shapely.Polygon(drawn.room.outline).contains(areas))
    assert shapely.union_all(areas).area == pytest.approx(sum(area.area for area in areas))


def test_the_trees_legend_does_not_depend_on_the_view_which_does_not_redraw_it():
    near, far = (Drawn("tree", TREE, view=Box(0, side, 0, side)).chart.keys[0].mark for side in (1, 9))
    np.testing.assert_array_equal(near.rings, far.rings)
