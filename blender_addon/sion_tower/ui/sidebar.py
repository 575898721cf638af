"""What the panels of the sidebar's Sion Tower tab share."""

import bpy

from ..host import messages


def paragraph(
    layout: bpy.types.UILayout, context: bpy.types.Context, text: str, icon: str = "BLANK1"
) -> None:
    margins = 45
    width = context.region.width / context.preferences.system.ui_scale - margins
    messages.paragraph(layout, width, text, icon)


class SidebarPanel(bpy.types.Panel):
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Sion Tower"
