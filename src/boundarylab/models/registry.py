"""Every model, in the order that lists show them. A new model is one file and one line here."""

from boundarylab.errors import InputError
from boundarylab.models.model import Model

_ALL: tuple[Model, ...] = ()

MODELS: dict[str, Model] = {model.name: model for model in _ALL}

# Short names for a model with some settings filled in.
ALIASES: dict[str, tuple[str, dict[str, str]]] = {
    "ova": ("logistic", {"multiclass": "ova"}),
    "ovo": ("logistic", {"multiclass": "ovo"}),
}


def look_up(name: str) -> tuple[Model, dict[str, str]]:
    """The model of this name, and the settings that the name implies."""
    model_name, implied = ALIASES.get(name, (name, {}))
    if model_name not in MODELS:
        raise InputError(f"There is no model “{name}”. The models are: {', '.join([*MODELS, *ALIASES])}.")
    return MODELS[model_name], dict(implied)
