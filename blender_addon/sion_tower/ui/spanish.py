"""The interface in Spanish. es.json has the words, and under each rule's name, its gist."""

import json
from pathlib import Path

import bpy


def register() -> None:
    words = json.loads(Path(__file__).with_name("es.json").read_text(encoding="utf-8"))
    table = {
        (context, english): words[english] for english in words for context in ("*", "Operator")
    }
    bpy.app.translations.register(__name__, {"es": table})


def unregister() -> None:
    bpy.app.translations.unregister(__name__)
