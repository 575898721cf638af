"""What the panels of the Sion Tower tab share. Pages and short lists keep it within the screen."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import TypeVar

import bpy
from bpy.props import EnumProperty, IntProperty, StringProperty

from ..host import messages
from .spanish import OWN_WORDS

PAGES = (
    ("LEVEL", "Level", "The level's file, its entry in the menu, and the other levels", 0),
    ("BUILD", "Build", "Rooms, pieces and blocks", 1),
    ("WAVES", "Waves", "The player, the relic and the waves", 2),
    ("PLAY", "Play", "Play the level, or watch a scripted player", 3),
)
Item = TypeVar("Item")

_turned: Counter[str] = Counter()


def paragraph(
    layout: bpy.types.UILayout, context: bpy.types.Context, text: str, icon: str = "NONE"
) -> None:
    margins = 45
    width = context.region.width / context.preferences.system.ui_scale - margins
    messages.paragraph(layout, width, text, icon)


def turn_to(name: str, part: int) -> None:
    _turned[name] = part


def part_of(name: str, items: Sequence[Item], size: int) -> Sequence[Item]:
    """Those of a long list that the arrows have got to."""
    first = _turned[name] % (math.ceil(len(items) / size) or 1) * size
    return items[first : first + size]


def draw_arrows(row: bpy.types.UILayout, name: str) -> None:
    for step, icon in ((-1, "TRIA_LEFT"), (1, "TRIA_RIGHT")):
        button = row.operator(TurnList.bl_idname, text="", icon=icon)
        button.list_name, button.step = name, step


def short_list(
    layout: bpy.types.UILayout, name: str, items: Sequence[Item], size: int
) -> Sequence[Item]:
    """The same part, under arrows if there is more."""
    if len(items) > size:
        parts, row = math.ceil(len(items) / size), layout.row(align=True)
        row.label(text=f"{_turned[name] % parts + 1} / {parts}")
        draw_arrows(row, name)
    return part_of(name, items, size)


class TurnList(bpy.types.Operator):
    """Show another part of this list"""

    bl_idname = "sion_tower.turn_list"
    bl_label = "Show More"
    bl_options = {"INTERNAL"}

    list_name: StringProperty()
    step: IntProperty()

    def execute(self, context: bpy.types.Context) -> set[str]:
        _turned[self.list_name] += self.step
        return {"FINISHED"}


class SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Sion Tower"
    bl_translation_context = OWN_WORDS
    pages: tuple[str, ...] = tuple(it[0] for it in PAGES)

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.window_manager.sion_tower_page in cls.pages


CLASSES = (TurnList,)
PROPERTIES = ((bpy.types.WindowManager, "sion_tower_page", EnumProperty(name="Page", items=PAGES)),)
