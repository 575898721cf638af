"""The meshes of a snapshot, with the materials and images that they use, each once."""

from contextlib import ExitStack
from dataclasses import replace
from typing import NamedTuple

import bpy
from bpy.app.translations import pgettext_iface as translate
from mathutils import Matrix

from ...core import records
from ...host import compat
from ..fingerprint.walk import Known
from ..materials import maps, shading
from ..materials.dependencies import BakeScope
from ..materials.shading import Surface
from . import layers, reading

# Of one mesh whose material differs from object to object.
MOST_OWN_BAKES = 64


class MeshBake(NamedTuple):
    """A mesh that one of its materials is to be baked onto."""

    number: int
    slot: int
    surface: int
    mesh: bpy.types.Mesh
    matrix: Matrix
    obj: bpy.types.Object


class MeshTable:
    def __init__(self, cleanup: ExitStack | None = None, has_maps: bool = False) -> None:
        """With somewhere to leave its copies for removal, it takes all that an export needs.

        With `has_maps`, materials keep their normals, roughness and metal, for baking/materials.py.
        """
        self.meshes: list[records.Mesh] = []
        self.images: list[records.Image] = []
        self.surfaces: list[Surface] = []
        self.mesh_bakes: list[MeshBake] = []
        self.digests: Known = {}  # for the live check of baked light, and dropped with the meshes
        self._cleanup, self._has_maps = cleanup, has_maps
        self._numbers: dict[object, int] = {}
        self._own_bakes: dict[int, int] = {}

    def add(self, obj: bpy.types.Object, is_drawn: bool) -> int:
        """Takes an evaluated object, whose mesh lasts no longer than the caller's loop step."""
        materials = tuple([slot.material for slot in obj.material_slots]) if is_drawn else None
        number = self._numbers.setdefault((obj.data.as_pointer(), materials), len(self.meshes))
        if number in self._own_bakes and self._takes_own_bake(number):
            number = len(self.meshes)
        if number == len(self.meshes):
            self.meshes.append(self._read(obj, materials))
        return number

    def add_own(self, obj: bpy.types.Object) -> int:
        """The same, for a mesh that no other object is to share."""
        self.meshes.append(self._read(obj, tuple(slot.material for slot in obj.material_slots)))
        return len(self.meshes) - 1

    def _takes_own_bake(self, number: int) -> bool:
        self._own_bakes[number] += 1
        if self._own_bakes[number] == MOST_OWN_BAKES + 1:
            for mesh_bake in (it for it in self.mesh_bakes if it.number == number):
                surface = self.surfaces[mesh_bake.surface]
                problem = translate(
                    "it differs on each object, but only {count} get their own"
                ).format(count=MOST_OWN_BAKES)
                surface.material = surface.material._replace(problem=problem)
        return self._own_bakes[number] <= MOST_OWN_BAKES

    def _read(
        self, obj: bpy.types.Object, materials: tuple[bpy.types.Material, ...] | None
    ) -> records.Mesh:
        original = obj.original
        name = original.data.name if original.data and obj.data.name == "Mesh" else obj.data.name
        is_edited = obj.data.is_editmode or original.mode == "EDIT"
        mesh = obj.to_mesh() if is_edited else obj.data
        try:
            version = original.data.get(reading.IMPORTED) if original.data else None
            record = reading.read_geometry(name, mesh)._replace(
                is_imported=version is not None, may_lack_specular=version == 1
            )
            if materials is None:
                return record
            slots = [self._material(it.original) if it else None for it in materials]
            return self._with_attributes(record._replace(slot_materials=slots), mesh, obj)
        finally:
            if is_edited:
                obj.to_mesh_clear()

    def _with_attributes(
        self, record: records.Mesh, mesh: bpy.types.Mesh, obj: bpy.types.Object
    ) -> records.Mesh:
        normals = compat.corner_normals(mesh)  # first, since it moves the mesh's layers
        slots = list(record.slot_materials)
        surfaces = {slot: self.surfaces[it] for slot, it in enumerate(slots) if it is not None}
        mappings = [it.mapping.uv_map for it in surfaces.values() if it.mapping]
        # A slot without images takes the first UV map that any has, and so adds no seams.
        shared = layers.uv_layer(mesh, mappings[0] if mappings else "")
        slot_uvs, slot_colours = [shared] * max(len(slots), 1), [None] * len(slots)
        for slot, surface in surfaces.items():
            uvs = surface.mapping and layers.uv_layer(mesh, surface.mapping.uv_map)
            if surface.attribute is not None:
                slot_colours[slot] = layers.colour_layer(mesh, surface.attribute)
            lacks_layers = (surface.mapping and not uvs) or (
                surface.attribute is not None and not slot_colours[slot]
            )
            # A file's mesh may have no UVs at all, and then Ogre too shows one flat colour.
            is_as_in_its_file = record.is_imported and not (surface.mapping and mesh.uv_layers)
            if (
                surface.bake_scope > BakeScope.TILE
                or (lacks_layers and not is_as_in_its_file)
                or (uvs and not _can_lie_on(mesh, uvs, surface))
            ):
                slots[slot] = self._add_mesh_bake(record, slot, surface, obj)
            elif uvs:
                slot_uvs[slot] = uvs
        # An imported graph may read any map, so all of them tell whether the mesh has changed.
        others = mesh.uv_layers if any(it.material.graph_key for it in surfaces.values()) else ()
        uv_maps = [it for it in dict.fromkeys([shared, *slot_uvs, *others]) if it]
        colours = [it for it in dict.fromkeys(slot_colours) if it]
        return record._replace(
            corner_normals=normals,
            flat_faces=compat.flat_faces(mesh),
            uv_maps=[layers.read_uvs(it) for it in uv_maps],
            colour_layers=[layers.read_colours(it) for it in colours],
            triangle_slots=compat.read_array(mesh.loop_triangles, "material_index", 1, "I")
            if len(slots) > 1
            else None,
            slot_materials=slots,
            slot_uv_maps=[uv_maps.index(it) if it else None for it in slot_uvs],
            slot_colour_layers=[colours.index(it) if it else None for it in slot_colours],
        )

    def _add_mesh_bake(
        self, record: records.Mesh, slot: int, surface: Surface, obj: bpy.types.Object
    ) -> int:
        """Returns the number of a material for this mesh alone."""
        is_own = surface.bake_scope == BakeScope.OBJECT and self._cleanup is not None
        name = f"{surface.material.name} on {obj.original.name if is_own else record.name}"
        material = surface.material._replace(
            name=name, needs_baking=True, image=None, glow_image=None
        )
        dependencies = surface.dependencies
        if dependencies and dependencies.reads_the_instancer and obj.is_from_instancer:
            problem = translate(
                "a bake cannot read its instancer's attribute: realize the instances, "
                "and set the Attribute node to Geometry"
            )
            material = material._replace(problem=problem)
        self.surfaces.append(replace(surface, material=material, mapping=None))
        if is_own:
            self._own_bakes.setdefault(len(self.meshes), 1)
        if self._cleanup is not None:
            copy = _copy_of_mesh(obj)
            self._cleanup.callback(bpy.data.meshes.remove, copy)
            self.mesh_bakes.append(
                MeshBake(
                    len(self.meshes),
                    slot,
                    len(self.surfaces) - 1,
                    copy,
                    obj.matrix_world.copy(),
                    obj.original,
                )
            )
        return len(self.surfaces) - 1

    def _material(self, material: bpy.types.Material) -> int:
        if material not in self._numbers:
            surface = shading.read_surface(material)
            own, glow = (self._image(it) if it else None for it in surface.images)
            surface.material = surface.material._replace(image=own, glow_image=glow)
            if self._has_maps:
                maps.add_maps(surface)
            self._numbers[material] = len(self.surfaces)
            self.surfaces.append(surface)
        return self._numbers[material]

    def _image(self, image: bpy.types.Image) -> int:
        if image not in self._numbers:
            self._numbers[image] = len(self.images)
            self.images.append(
                reading.describe_image(image)
                if self._cleanup is None
                else reading.read_image(image)
            )
        return self._numbers[image]


def _can_lie_on(mesh: bpy.types.Mesh, uvs: layers.UvLayer, surface: Surface) -> bool:
    """Whether two numbers of this layer place the material's images, and give its tangents."""
    if surface.mapping and surface.mapping.uses_z and layers.has_z(uvs):
        return False
    names = surface.maps.dependencies.tangents if surface.maps else ()
    return all(layers.uv_layer(mesh, it) in (uvs, None) for it in names)


def _copy_of_mesh(obj: bpy.types.Object) -> bpy.types.Mesh:
    """Generated coordinates go by the mesh as it is before its modifiers, and all else by the mesh
    as they leave it. Blender reads a mesh with a shape key in the same two ways."""
    copy, source = bpy.data.meshes.new_from_object(obj), obj.original.data
    if hasattr(source, "texspace_size"):
        location, size = source.texspace_location.copy(), source.texspace_size.copy()
        copy.use_auto_texspace = False
        copy.texspace_location, copy.texspace_size = location, size
    is_only_deformed = (
        isinstance(source, bpy.types.Mesh)
        and len(source.loops) == len(copy.loops)
        and len(source.vertices) == len(copy.vertices)
    )
    if is_only_deformed and obj.original.mode != "EDIT":
        rest, deformed = compat.positions(source), compat.positions(copy)
        if rest != deformed:
            copy.vertices.foreach_set("co", rest)
            holder = bpy.data.objects.new(copy.name, copy)  # only an object can add shape keys
            holder.shape_key_add()
            shape = holder.shape_key_add()
            shape.data.foreach_set("co", deformed)
            shape.value = 1
            bpy.data.objects.remove(holder)
    return copy
