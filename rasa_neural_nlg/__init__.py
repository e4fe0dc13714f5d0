"""Neural replies for Rasa. This package serves; it imports neither torch nor rasa."""

import os
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .acts import DialogueAct, Item, parse_act
    from .api import Model
    from .errors import UserError
    from .plan import Reason, Reply, Request
    from .plugin import NeuralNLG
    from .responder import Responder
    from .turn import Turn

# ONNX Runtime reads this when it is imported, and would else store a device id and report to its maker.
# Here it comes before every module of ours, the trainer's included, and child processes inherit it.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

__all__ = [
    "DialogueAct",
    "Item",
    "Model",
    "NeuralNLG",
    "Reason",
    "Reply",
    "Request",
    "Responder",
    "Turn",
    "UserError",
    "parse_act",
]

# Imported on first use, so that a command pays only for what it needs.
_MODULES = {
    "DialogueAct": "acts",
    "Item": "acts",
    "Model": "api",
    "NeuralNLG": "plugin",
    "Reason": "plan",
    "Reply": "plan",
    "Request": "plan",
    "Responder": "responder",
    "Turn": "turn",
    "UserError": "errors",
    "parse_act": "acts",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_MODULES[name]}", __name__), name)
