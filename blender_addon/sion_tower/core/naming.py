"""What objects' names say. Panels ask on every redraw, so the answers are kept."""

from collections.abc import Iterable
from functools import lru_cache

from . import native
from .records import Role

parse_name = lru_cache(maxsize=1 << 16)(native.parse_name)


SINGLE_ROLES: tuple[Role, ...] = ("player", "relic", "navMesh")
MARKER_ROLES: tuple[Role, ...] = (*SINGLE_ROLES, "enemy", "particle")
# How a marker's name can start, which spares parsing the thousands of others.
MARKER_STARTS = (*MARKER_ROLES, "-", ".")


def has_role(name: str) -> bool:
    return name.startswith((*MARKER_STARTS, "scene")) and parse_name(name).role != "prop"


def holder(names: Iterable[str], role: Role) -> str | None:
    """Which of one scene's names is its player, relic or navmesh, such as player.001."""
    found = [it for it in names if role in it and parse_name(it).role == role]
    return min(found, default=None)


def has_single(names: Iterable[str]) -> bool:
    """Whether one scene's names have a player, a relic or a navmesh among them."""
    return any(it.startswith(SINGLE_ROLES) and parse_name(it).role in SINGLE_ROLES for it in names)
