"""The interface in Spanish. es.json has the Python code's words; the extension has its own."""

import json
from pathlib import Path

import bpy
from bpy.app.translations import pgettext_iface as translate

from ..core.extension import Language

# Elsewhere Blender's own translation wins, in which waves are those of the sea.
OWN_WORDS = "Sion Tower"


def _is_spanish() -> bool:
    return bool(translate("The level passes") != "The level passes")


def register() -> None:
    words = json.loads((Path(__file__).parents[1] / "locale/es.json").read_text(encoding="utf-8"))
    table = {
        (context, english): words[english]
        for english in words
        for context in ("*", "Operator", OWN_WORDS)
    }
    bpy.app.translations.register(__name__, {"es": table})
    Language.is_spanish = _is_spanish


def unregister() -> None:
    bpy.app.translations.unregister(__name__)
