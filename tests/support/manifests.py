"""Reads the manifests that exports write."""

import json

import jsonschema

from .paths import ROOT

SCHEMA = json.loads((ROOT / "schemas/manifest.schema.json").read_text())


def manifest(path):
    """It must follow the schema, and have each list in order of name."""
    read = json.loads(path.read_bytes())
    jsonschema.validate(read, SCHEMA)
    for section in ("main_files", "former_names", "files", "bodies", "baked", "unlit", "colliders"):
        assert list(read.get(section, [])) == sorted(read.get(section, []))
    return read


def backwards(value):
    """The same JSON, with the keys of every object in the opposite order."""
    if not isinstance(value, dict):
        return value
    return {key: backwards(value[key]) for key in reversed(value)}
