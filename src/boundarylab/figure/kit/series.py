"""The curves of a plot that judges scores: one for each panel, class and set of points."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from msgspec.structs import replace

from boundarylab.analysis.fitting.fits import Fit, NoFit, decided, fit_panel, learning_settings
from boundarylab.analysis.scoring.ranking import Ranking, rankings_of
from boundarylab.figure.kit.study import Studies, Study
from boundarylab.figure.marks import Color, Curve, Dash, Ink, Key
from boundarylab.scene.panels import panel_title
from boundarylab.scene.scene import Panel, Scene

_PANEL_COLORS: tuple[Color, ...] = (Ink.STRONG, "#009e73", "#cc79a7", "#b8860b", "#56b4e9", "#8c510a")
_PANEL_DASHES: tuple[Dash, ...] = ("solid", "dash", "dot")
_ANY_LINE = [np.zeros((2, 2))]


def _unshifted(scene: Scene) -> tuple[Panel, ...]:
    return tuple(replace(panel, settings=learning_settings(panel)) for panel in scene.panels)


def _fit_each(scene: Scene, panels: tuple[Panel, ...]) -> Iterator[dict[int, Fit | NoFit]]:
    fits: dict[int, Fit | NoFit] = {}
    for index, panel in enumerate(panels):
        yield (fits := {**fits, index: fit_panel(scene, panel, history=False)})


COMPARED = Study(
    lambda scene, spec: _unshifted(scene) if len(scene.panels) > 1 else None,
    _fit_each,
    lambda scene, panels: len(panels),
)


@dataclass(frozen=True)
class Series:
    """Class `k` against the rest, on the `held` points or the fitted ones. The `look`'s meaning names it."""

    fit: Fit
    iteration: int | None
    k: int
    held: bool
    ranking: Ranking
    look: Curve


def _fits(scene: Scene, fit: Fit, studies: Studies) -> dict[int, Fit]:
    """By panel. For a moment after an edit, the study may be of other points or panels."""
    found = {
        index: decided(each, scene.panels[index])
        for index, each in (studies.of(COMPARED) or {}).items()
        if isinstance(each, Fit) and each.sample.points == fit.sample.points and index < len(scene.panels)
    }
    return {index: each for index, each in (found | {scene.active: fit}).items() if isinstance(each, Fit)}


def _panel_names(scene: Scene) -> list[str]:
    """Without their thresholds, so that the keys hold still while one moves."""
    plain = replace(scene, panels=_unshifted(scene))
    names = [panel_title(plain, panel) for panel in plain.panels]
    return [name if names.count(name) == 1 else f"{name} ({n})" for n, name in enumerate(names, 1)]


def series_of(scene: Scene, fit: Fit, studies: Studies) -> list[Series]:
    """A colour tells classes apart, or else panels; a dash marks the training points beside held-out ones.

    With both classes and panels to tell apart, the dash goes to the panel, and one set of points is shown.
    """
    by_class, compared, split = fit.spec.n_classes > 2, len(scene.panels) > 1, bool(fit.sample.held.any())
    sets = (True, False) if split and not (by_class and compared) else (split,)
    names, series = _panel_names(scene) if compared else [""], []
    for index, each in sorted(_fits(scene, fit, studies).items()):
        iteration = scene.iteration if each is fit else None
        found = {held: rankings_of(each.unshifted_at(iteration), each.sample, held) for held in sets}
        for k in found[split]:
            look = Curve((), _PANEL_COLORS[index], 2.2, meaning=names[index])
            if by_class:
                sought = scene.class_of(each.sample.class_ids[k])
                look = replace(look, color=sought.color, meaning=names[index] or sought.name)
                look = replace(look, dash=_PANEL_DASHES[index % 3], width=2.2 if index < 3 else 1.1)
            fainter = replace(look, dash="dash", width=1.4, opacity=0.7)
            series += [
                Series(each, iteration, k, held, found[held][k], look if held == split else fainter)
                for held in sets
            ]
    return series


def keys_of(series: Sequence[Series], figure: Callable[[list[Series]], str] = lambda curves: "") -> list[Key]:
    """A key for each name, with the `figure` of its curves: those of the training points in brackets."""
    sets, keys = sorted({each.held for each in series}, reverse=True), []
    for name, group in groupby(series, lambda each: each.look.meaning):
        members = list(group)
        parts = [part for held in sets if (part := [each for each in members if each.held == held])]
        if not name:
            titles = [("held out" if part[0].held else "training") * any(sets) for part in parts]
            texts = [
                ", ".join(filter(None, (title, figure(part))))
                for title, part in zip(titles, parts, strict=True)
            ]
            return [
                Key(text, replace(part[0].look, lines=_ANY_LINE))
                for text, part in zip(texts, parts, strict=True)
                if text
            ]
        first, *second = map(figure, parts)
        text = f"{name}, {first}" + "".join(f" ({each.split()[-1]})" for each in second) if first else name
        look = replace(members[0].look, lines=_ANY_LINE)
        keys.append(Key(text, look if len(parts[0]) == 1 else replace(look, color=Ink.STRONG)))
    if len(sets) == 2:
        keys.append(Key("held out", Curve(_ANY_LINE, Ink.SOFT, 2.2)))
        keys.append(Key("(training)", Curve(_ANY_LINE, Ink.SOFT, 1.4, "dash")))
    return keys
