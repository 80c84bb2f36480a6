"""A model's settings are declared once. Controls, `--set` and validation all read the declaration."""

import math
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

from boundarylab.base.arrays import Floats
from boundarylab.base.errors import InputError
from boundarylab.data.labels import label_name

Value: TypeAlias = bool | int | float | str | dict[str, float] | None
Settings: TypeAlias = Mapping[str, Any]

_TRUTH = {
    "true": True,
    "yes": True,
    "on": True,
    "1": True,
    "false": False,
    "no": False,
    "off": False,
    "0": False,
}
_NAMED_NUMBER = re.compile(r"(?:^|(?<=,))(.+?):\s*([-+.\deE]+)\s*(?:,|$)")


@dataclass(frozen=True)
class Setting:
    """One setting.

    `limits` bound what is accepted, `slider` what the slider spans (on a `log` scale, with a true 0 if
    the limits allow it). `automatic` is the word for "work it out from the data"; it parses to the
    default. `applies(settings, n_classes)` says whether the control matters just now. `in_title`
    puts the value into a panel's title, as in "λ = {}". A setting `restrains` if a larger value gives a
    simpler model, and `counts_points` if no value above the number of points makes sense.
    `from_data(X, settings, weights)` is the automatic value, where one number serves the whole fit.
    A "by-class" setting is one of its `choices`, or a number for each of some classes' names.
    """

    name: str
    label: str
    help: str
    kind: Literal["float", "int", "bool", "choice", "by-class"]
    default: Value
    choices: tuple[tuple[str, str], ...] = ()
    limits: tuple[float, float] = (0, math.inf)
    slider: tuple[float, float] | None = None
    log: bool = False
    automatic: str | None = None
    applies: Callable[[Settings, int], bool] = lambda settings, n_classes: True
    advanced: bool = False
    in_title: str = ""
    restrains: bool = False
    counts_points: bool = False
    from_data: Callable[[Floats, Settings, Floats | None], float] | None = None

    def in_use(self, X: Floats, settings: Settings, weights: Floats | None = None) -> Any:
        """The value with which these training points are fitted."""
        value = settings[self.name]
        return self.from_data(X, settings, weights) if self.from_data and value == self.default else value

    def parse(self, raw: object) -> Value:
        """Turn typed text or a Python value into a valid value, or raise InputError."""
        text = str(raw).strip().lower()
        if self.automatic and text in (self.automatic, "none", "null"):
            return self.default
        if self.kind == "bool":
            if text not in _TRUTH:
                raise self._refusal(raw, "true or false")
            return _TRUTH[text]
        if self.kind == "choice":
            if text not in dict(self.choices):
                raise self._refusal(raw, "one of " + ", ".join(dict(self.choices)))
            return text
        if self.kind == "by-class":
            return text if text in dict(self.choices) else self._by_class(raw)
        return self._number(text)

    def _by_class(self, raw: object) -> Value:
        """From a mapping by label, or from NAME:2,NAME:5, where a name may hold commas and colons."""
        if isinstance(raw, Mapping):
            pairs = [(label_name(label), str(number)) for label, number in raw.items()]
        elif raw is None:
            pairs = []
        elif _NAMED_NUMBER.sub("", text := str(raw)) or not text:
            raise self._refusal(raw, ", ".join(dict(self.choices)) + ", or numbers such as NAME:2,NAME:5")
        else:
            pairs = [(name.strip(), number) for name, number in _NAMED_NUMBER.findall(text)]
        numbers = {name: self._number(number) for name, number in pairs}
        if len(numbers) < len(pairs):
            raise self._refusal(raw, "one number for each class")
        return numbers or self.default

    def _number(self, text: str) -> float:
        low, high = self.limits
        whole = self.kind == "int"
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not (math.isfinite(number) and low <= number <= high) or (whole and not number.is_integer()):
            wanted = (
                f"a whole number from {low:,.0f} to {high:,.0f}"
                if whole
                else f"a number from {low:g} to {high:g}"
            )
            raise self._refusal(text, wanted + (f", or {self.automatic}" if self.automatic else ""))
        return int(number) if whole else number

    def _refusal(self, raw: object, wanted: str) -> InputError:
        return InputError(f"The setting {self.name} must be {wanted}, not “{raw}”.")


def l2_setting(default: float) -> Setting:
    return Setting(
        "l2",
        "Penalty λ",
        "Adds ½·λ·‖w‖² to the loss. A larger λ keeps the weights small and the boundary simple.",
        "float",
        default,
        limits=(0, 1e12),
        slider=(1e-4, 1e4),
        log=True,
        in_title="λ = {}",
        restrains=True,
    )


L1 = Setting(
    "l1",
    "L1 penalty λ₁",
    "Adds λ₁·‖w‖₁ to the loss, which sets the least useful weights to exactly 0. With λ = 0 this is the "
    "lasso, and with both the elastic net.",
    "float",
    0.0,
    limits=(0, 1e12),
    slider=(1e-3, 1e4),
    log=True,
    advanced=True,
    in_title="λ₁ = {}",
    restrains=True,
)
CLASS_WEIGHT = Setting(
    "class_weight",
    "Class weights",
    "Multiplies the loss of a class's points. Balanced makes a rare class count as much as a common one.",
    "by-class",
    "equal",
    choices=(("equal", "equal"), ("balanced", "balanced")),
    limits=(1e-6, 1e6),
    advanced=True,
    in_title="{} weights",
)


def multiclass_setting(default: str) -> Setting:
    return Setting(
        "multiclass",
        "Classes",
        "One-vs-all trains K classifiers, each against the rest. One-vs-one trains one for each pair.",
        "choice",
        default,
        choices=(("ova", "one-vs-all"), ("ovo", "one-vs-one")),
        applies=lambda settings, n_classes: n_classes > 2,
    )


def _can_lift(settings: Settings) -> bool:
    return bool(settings.get("degree", 1) == 1 and settings.get("kernel", "linear") == "linear")


def lift_of(settings: Settings) -> str:
    """The lift in effect: a higher degree or a kernel takes its place."""
    return str(settings.get("lift", "none")) if _can_lift(settings) else "none"


DEGREE = Setting(
    "degree",
    "Degree",
    "Adds powers of the inputs as features, so that the boundary can curve.",
    "int",
    1,
    limits=(1, 12),
    slider=(1, 12),
    applies=lambda settings, n_classes: settings.get("kernel", "linear") == "linear",
    in_title="degree {}",
)
CROSS_TERMS = Setting(
    "cross_terms",
    "Cross terms",
    "Also use products such as x₁·x₂, not only pure powers.",
    "bool",
    True,
    applies=lambda settings, n_classes: settings["degree"] > 1,
)
LIFT = Setting(
    "lift",
    "Lift",
    "Adds one feature, a height: x₁² + x₂² (bowl) for circles, or x₁·x₂ (saddle) for XOR.",
    "choice",
    "none",
    choices=(("none", "none"), ("bowl", "bowl"), ("saddle", "saddle")),
    applies=lambda settings, n_classes: _can_lift(settings),
    advanced=True,
    in_title="{} lift",
)
STANDARDIZE = Setting(
    "standardize",
    "Standardize",
    "Give every feature mean 0 and deviation 1 before fitting. This changes the penalty and the margin.",
    "bool",
    False,
    in_title="standardized",
    advanced=True,
)
FEATURE_SETTINGS = (DEGREE, CROSS_TERMS, LIFT, STANDARDIZE)
MAX_ITER = Setting(
    "max_iter",
    "Step limit",
    "The solver stops after this many steps.",
    "int",
    None,
    limits=(1, 100_000_000),
    slider=(1, 1_000_000),
    log=True,
    automatic="auto",
    advanced=True,
)
SEED = Setting(
    "seed",
    "Seed",
    "The same seed gives the same random draws.",
    "int",
    0,
    limits=(0, 2**32 - 1),
    advanced=True,
)
