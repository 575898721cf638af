"""The work of an export to any target, in steps between which it can be cancelled."""

import os
from collections.abc import Generator
from contextlib import ExitStack

import bpy

from ..baking import cache, imported_light, light, materials
from ..baking.baker import Progress
from ..core import native, records
from ..gather.meshes.table import MeshTable
from ..gather.render import visibility
from ..gather.scene import extras, icon, model, walk
from ..live import baked_navmesh
from ..stored import level_file
from . import ownership

ExportSteps = Generator[Progress, None, records.Export]


def steps(
    scope: visibility.Scope,
    options: records.Options,
    baked_light: str = "NONE",
    renders_icon: bool = False,
) -> ExportSteps:
    """It has a step for each bake, and none if there is nothing to bake."""
    context, target, path = bpy.context, native.target(options.target), options.path or ""
    scene, replaces_files = context.scene, os.path.exists(path)
    asks = target.is_level and not options.overwrites
    if asks and (objection := ownership.objection_to(scene, path)):
        return records.Export(objection=objection)
    notes = level_file.folder_notes(path) if level_file.is_at(scene, path) else []
    with ExitStack() as cleanup:
        # Baked light leaves no lamp for a map to answer to.
        table = MeshTable(cleanup, has_maps=target.has_maps and baked_light == "NONE")
        snapshot, left_out = (
            model.gather(context, table, replaces_files)
            if target.is_one_mesh
            else walk.Walk(context, table, options.target).exactly(
                scope, replaces_files, context.window_manager.progress_update
            )
        )
        yield from materials.bake(table, options, snapshot.metres_per_unit)
    snapshot = snapshot._replace(
        meshes=table.meshes, images=table.images, materials=[it.material for it in table.surfaces]
    )
    if baked_light != "NONE":
        kept = (
            imported_light.unless_changed(scope, snapshot, options, baked_light)
            if target.is_level
            else None
        )
        made = kept or (yield from light.bake(scope, snapshot, table, options, baked_light))
        options = options._replace(light=made)
    if target.has_hierarchy:
        snapshot = extras.add(context, snapshot)
    if renders_icon and target.is_level:
        options = options._replace(icon=icon.render(scene))
    recipe = baked_navmesh.recipe_of(scene) if target.is_level else None
    result = native.export(snapshot, options._replace(navmesh_recipe=recipe))
    if result.is_written:
        cache.forget()
    if recipe and result.navmesh and result.is_written:
        baked_navmesh.update(scene, result.navmesh, recipe)
    return result._replace(
        found=result.found._replace(notes=[*notes, *left_out, *result.found.notes])
    )
