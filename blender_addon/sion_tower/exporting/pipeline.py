"""The work of an export, in steps between which it can be cancelled."""

import os
from collections.abc import Generator
from contextlib import ExitStack

import bpy

from ..baking import imported_light, light, materials
from ..baking.studio import Progress
from ..core import native, records
from ..gather.materials.maps import MappedTable
from ..gather.meshes import tangents
from ..gather.meshes.table import MeshTable
from ..gather.render import visibility
from ..gather.scene import extras, icon, walk
from ..live import baked_navmesh
from ..stored import level_file
from . import ownership


def steps(
    scope: visibility.Scope, options: records.Options, baked_light: str, renders_icon: bool
) -> Generator[Progress, None, records.Export]:
    """It has a step for each bake, and none if there is nothing to bake."""
    scene, is_level = bpy.context.scene, options.target == "level"
    asks = is_level and not options.overwrites
    if options.path and asks and (objection := ownership.objection_to(scene, options.path)):
        return records.Export(objection=objection)
    notes = (
        level_file.folder_notes(options.path) if level_file.is_at(scene, options.path or "") else []
    )
    with ExitStack() as cleanup:
        # Baked light leaves no lamp for a map to answer to.
        table = MeshTable(cleanup) if is_level or baked_light != "NONE" else MappedTable(cleanup)
        progress = bpy.context.window_manager.progress_update
        snapshot, left_out = walk.gather(
            bpy.context,
            scope,
            table,
            keeps_all=not is_level,
            progress=progress,
            replaces_files=os.path.exists(options.path or ""),
        )
        yield from materials.bake(table, options, snapshot.metres_per_unit)
    snapshot = snapshot._replace(
        meshes=table.meshes, images=table.images, materials=[it.material for it in table.surfaces]
    )
    if baked_light != "NONE":
        made = imported_light.unless_changed(scope, options, baked_light) if is_level else None
        if made is None:
            made = yield from light.bake(scope, snapshot, table, options, baked_light)
            made = made._replace(sources=imported_light.fingerprint(scope, baked_light))
        options = options._replace(light=made)
    if not is_level:
        snapshot = extras.add(bpy.context, tangents.add(snapshot))
    if renders_icon and is_level:
        options = options._replace(icon=icon.render(scene))
    recipe = baked_navmesh.recipe_of(scene) if is_level else None
    result = native.export(snapshot, options._replace(bake=recipe))
    if recipe and result.navmesh and result.is_written:
        baked_navmesh.update(scene, result.navmesh, recipe)
    return result._replace(
        found=result.found._replace(notes=[*notes, *left_out, *result.found.notes])
    )
