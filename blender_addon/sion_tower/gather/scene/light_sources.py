"""A fingerprint of all in a scene that its baked light depends on."""

import bpy

from ...core.records import Material, Mesh, Snapshot
from ...core.steps import Steps, finish
from ..materials.dependencies import Dependencies
from ..materials.fingerprints import digest, settings_of
from ..materials.graph import Socket, output_node
from ..materials.products import ProductReader
from ..meshes.table import MeshTable
from ..render import visibility
from . import walk

_RAYS = ("visible_diffuse", "visible_glossy", "visible_shadow", "visible_transmission")
# Of a material without nodes: neither its name, nor the graph that only an import has.
_PLAIN_FIELDS = slice(1, Material._fields.index("graph"))


def _tree(owner: bpy.types.ID | None) -> str | None:
    output = output_node(owner) if owner else None
    if output is None:
        return None
    return Dependencies(ProductReader(), Socket(output.inputs["Surface"])).fingerprint()


def _mesh(mesh: Mesh, table: MeshTable) -> str:
    surfaces = [None if it is None else table.surfaces[it] for it in mesh.slot_materials]
    materials = [
        it and (it.dependencies.fingerprint() if it.dependencies else it.material[_PLAIN_FIELDS])
        for it in surfaces
    ]
    # Exports store this fingerprint, so a change in the order of its parts makes their light stale.
    uvs: list[object] = [it.uvs for it in mesh.uv_maps if it.name]  # a bake's has no name
    colours = [
        part
        for values, is_on_vertices in mesh.colour_layers
        for part in ((None, values) if is_on_vertices else (values, None))
    ]
    shape = (mesh.positions, mesh.corner_vertices, mesh.triangle_corners, mesh.corner_normals)
    return digest(
        *shape,
        *uvs or [None],
        *colours or [None, None],
        mesh.triangle_slots,
        materials,
    )


def steps(scene: bpy.types.Scene, snapshot: Snapshot, table: MeshTable, quality: str) -> Steps[str]:
    """Markers take no part, so moving an enemy keeps the light."""
    parts = []
    for number, record in enumerate(snapshot.objects):
        yield number / len(snapshot.objects)
        if record.kind == "mesh" and visibility.is_drawn(record.name):
            if record.data not in table.digests:
                table.digests[record.data] = _mesh(snapshot.meshes[record.data], table)
            content: object = table.digests[record.data]
        elif record.kind == "light":
            content = snapshot.lights[record.data]
        elif record.mesh_file:
            content = record.mesh_file
        else:
            continue
        obj = record.source
        if obj.type == "LIGHT":
            content = (content, settings_of(obj.data, bpy.types.ID, 2), _tree(obj.data))
        rays = [getattr(obj, it) for it in _RAYS]
        parts.append(digest(content, rays, [tuple(row) for row in record.world]))
    return digest(
        sorted(parts), _tree(scene.world), snapshot.world_colour, snapshot.metres_per_unit, quality
    )


def fingerprint(scene: bpy.types.Scene, snapshot: Snapshot, table: MeshTable, quality: str) -> str:
    return finish(steps(scene, snapshot, table, quality))


def as_seen_live(scope: visibility.Scope, quality: str) -> str:
    """The fingerprint of the level as the live check sees it."""
    table = MeshTable()
    snapshot, _ = finish(walk.Walk(bpy.context, table).quickly(scope))
    return fingerprint(bpy.context.scene, snapshot, table, quality)
