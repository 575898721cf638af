"""What objects' names say. Panels ask on every redraw, so the answers are kept."""

from functools import lru_cache

from . import native

parse_name = lru_cache(maxsize=1 << 16)(native.parse_name)
