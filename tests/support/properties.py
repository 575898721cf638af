"""Runs inside Blender: changes each property that Blender lists, and watches bakes and their keys."""

from contextlib import ExitStack, suppress
from unittest import mock

import bpy
from sion_tower.baking import cache, light, materials
from sion_tower.core import records, steps
from sion_tower.gather.meshes.table import MeshTable
from sion_tower.gather.render import visibility
from sion_tower.gather.scene import walk

# One of these stands for all that share a base, such as every node's label.
BASES = (bpy.types.Node, bpy.types.NodeSocket, bpy.types.Light)
CHECKED_AFTER = 24
# Blender crashes when this is set on a material that has never been painted.
CRASH = ("paint_active_slot",)


def node(tree, kind, into=None, output=0, **settings):
    made = tree.nodes.new("ShaderNode" + kind)
    for key, value in settings.items():
        setattr(made, key, value)
    if into:
        tree.links.new(made.outputs[output], into)
    return made


def room(kit):
    """A floor, a lamp, a sky, and a glowing prop whose material has to be baked."""
    kit.add("floor", kit.quad("floor", 1.5))
    prop = kit.add("prop", kit.wedge("prop"), (0, -0.5, 0.3), scale=(0.6, 0.6, 0.3))
    prop.data.uv_layers.new()
    prop.data.color_attributes.new("paint", "FLOAT_COLOR", "POINT")
    shader = kit.material("prop", prop.data)[1]
    tree = shader.id_data
    ramp = node(tree, "ValToRGB", shader.inputs["Base Color"])
    node(tree, "TexChecker", ramp.inputs[0], "Color")
    kit.addon.host.compat.principled_input(shader, "Emission Color").default_value = (1, 0, 0, 1)
    shader.inputs["Emission Strength"].default_value = 0.5
    lamp = kit.add("lamp", bpy.data.lights.new("lamp", "POINT"), (1, 0.5, 2))
    lamp.data.energy, lamp.data.shadow_soft_size = 40, 0.2
    kit.scene.world = bpy.data.worlds.new("sky")
    kit.scene.world.use_nodes = True
    bpy.context.view_layer.update()
    return shader


def furnished_room(kit):
    shader = room(kit)
    tree, prop = shader.id_data, kit.objects["prop"]
    glow = kit.addon.host.compat.principled_input(shader, "Emission Color")
    group = bpy.data.node_groups.new("group", "ShaderNodeTree")
    kit.addon.host.compat.add_colour_sockets(group)
    curves = node(group, "RGBCurve", group.nodes.new("NodeGroupOutput").inputs[0])
    group.links.new(group.nodes.new("NodeGroupInput").outputs[0], curves.inputs["Color"])
    mix = node(tree, "MixRGB", node(tree, "Group", glow, node_tree=group).inputs[0])
    image = bpy.data.images.new("image", 4, 4)
    image.generated_type = "COLOR_GRID"
    node(tree, "TexImage", mix.inputs[0], image=image)
    node(tree, "ObjectInfo", mix.inputs[1], "Color")
    node(tree, "VertexColor", mix.inputs[2], layer_name="paint")
    prop.modifiers.new("shell", "DISPLACE").strength = 0.1
    parts = bpy.data.collections.new("parts")
    kit.add("part", kit.quad("part", 0.3), collection=parts)
    kit.add("instancer", at=(0.8, 0.5, 1), instance_type="COLLECTION", instance_collection=parts)
    for kind in ("SUN", "SPOT", "AREA"):
        kit.add(kind, bpy.data.lights.new(kind, kind), (-1, 0, 2)).data.energy = 1
    bpy.context.view_layer.update()


def results(kit, kind, bakes):
    """Each fingerprint, and with `bakes` a fresh bake. Without, every bake is found to be kept."""
    context, options = bpy.context, records.Options(str(kit.media / "levels/keep_scene.xml"))
    scope = visibility.scope_of(context, "SCENE", "")
    kept = b"" if bakes else (kit.media.parent / "kept.png").read_bytes()
    context.view_layer.update()
    with ExitStack() as cleanup:
        cleanup.enter_context(mock.patch.object(cache, "baked_before", lambda *unused: kept))
        cleanup.callback(cache.forget)
        table = MeshTable(cleanup)
        snapshot, _ = walk.Walk(context, table).exactly(scope)
        if kind == "texture":
            list(materials.bake(table, options, 1))
            images = [it for it in table.images if it.bake_key]
            return {"key": [it.bake_key for it in images]}, [it.packed for it in images]
        made = steps.finish(light.bake(scope, snapshot, table, options, "DRAFT"))
        return {"key": made.lightmap.bake_key, "live": made.sources}, made.lightmap.packed


def _paths(path, struct, seen):
    """Each property that can be set, in a struct and in all that is part of it."""
    for field in struct.bl_rna.properties:
        name = field.identifier
        base = next((it for it in BASES if isinstance(struct, it)), None)
        is_shared = base and name in base.bl_rna.properties
        is_own = name in ("default_value", "inputs", "outputs", "mute")
        key = path if is_own else base if is_shared else type(struct), name
        if name == "rna_type" or key in seen or (field.is_runtime and name == "sion_tower"):
            continue
        seen.add(key)
        # These define a node's type. No panel shows them, and a change can crash Blender.
        defines = name.startswith("bl_") or (base is BASES[1] and name in ("name", "type"))
        if (
            not field.is_readonly
            and field.type != "COLLECTION"
            and not defines
            and name not in CRASH
        ):
            yield path, name
        value, inner = getattr(struct, name), f"{path}.{name}"
        if field.type == "COLLECTION":
            if name == "nodes":
                parts = [(f"{inner}[{key!r}]", it) for key, it in value.items()]
            else:
                parts = [(f"{inner}[{number}]", it) for number, it in enumerate(value)]
        else:
            parts = [(inner, value)] if field.type == "POINTER" and value else []
        for part in parts:
            is_apart = isinstance(part[1], bpy.types.ID) and not part[1].is_embedded_data
            if not is_apart and name not in ("original", "links", "internal_links", "node"):
                yield from _paths(*part, seen)


def _others(struct, field):
    """Values to try, until one is taken."""
    value = getattr(struct, field.identifier)
    if field.type == "POINTER":
        spare = [*bpy.data.objects, *bpy.data.collections, *bpy.data.materials, *bpy.data.meshes]
        return [None] if value else [it for it in spare if it != struct.id_data]
    if field.type == "ENUM":
        names = [it.identifier for it in field.enum_items]
        return [value ^ {it} for it in names] if field.is_enum_flag else names[::-1]
    if field.type == "STRING":
        return [value + (b"x" if isinstance(value, bytes) else "x")]

    def moved(it, step):
        if hasattr(it, "__len__"):
            return [moved(part, step) for part in it]
        return (
            not it if field.type == "BOOLEAN" else it + (step * 0.4 if type(it) is float else step)
        )

    return [moved(value, 1), moved(value, -1)]


def _plain(value):
    is_list = hasattr(value, "__len__") and not isinstance(value, str | bytes | set)
    return [_plain(it) for it in value] if is_list else value


def _find(path):
    return eval(path, {"D": bpy.data})


def _change(path, name):
    """Returns what undoes it, or None if Blender takes no other value."""
    print("Changing", path, name, flush=True)  # for the log, should Blender crash
    struct = _find(path)
    before = _plain(getattr(struct, name))

    def put(value):
        # A mesh's parts move in memory, and a new name ends the path.
        owner = struct if name == "name" else _find(path)
        setattr(owner, name, value)
        owner.id_data.update_tag()
        return _plain(getattr(owner, name))

    for other in _others(struct, struct.bl_rna.properties[name]):
        with suppress(TypeError, ValueError, AttributeError, RuntimeError):
            if put(other) != before:
                return lambda: put(before)
    return None


class Sweep:
    def __init__(self, kit, kind):
        self.kit, self.kind, self.file = kit, kind, kit.media.parent / "room.blend"
        kit.picture(kit.media.parent / "kept.png", (1, 1, 1))
        furnished_room(kit)
        kit.save(self.file)
        kit.open(self.file)
        self.prints, self.bake = results(kit, kind, True)

    def _same_after(self, changes):
        """For each change, the fingerprints that it leaves the same."""
        found = {}
        for path, name in changes:
            if undo := _change(path, name):
                prints = {}
                # An export that fails keeps nothing. Only a script can disable a socket.
                with suppress(RuntimeError, KeyError):
                    prints = results(self.kit, self.kind, False)[0]
                found[path, name] = [it for it in prints if prints[it] == self.prints[it]]
                with suppress(TypeError, LookupError, AttributeError):
                    undo()
        # Some changes have side effects, after which all others would seem to count.
        if results(self.kit, self.kind, False)[0] != self.prints:
            self.kit.open(self.file)
            if half := len(changes) // 2:
                return self._same_after(changes[:half]) | self._same_after(changes[half:])
        return found

    def _stale(self, changes, which):
        """Those that change the bake and not this fingerprint. They are tried together first."""
        self.kit.open(self.file)
        # The names that the paths go by change last.
        for path, name in sorted(changes, key=lambda it: (it[1] == "name", -len(it[0]))):
            _change(path, name)
        prints, bake = results(self.kit, self.kind, True)
        if bake == self.bake and prints[which] == self.prints[which]:
            return []
        if half := len(changes) // 2:
            return self._stale(changes[:half], which) + self._stale(changes[half:], which)
        return [(which, *changes[0])] if prints[which] == self.prints[which] else []

    def run(self, roots):
        seen, same = set(), {}
        changes = [it for root in roots for it in _paths(root, _find(root), seen)]
        for first in range(0, len(changes), CHECKED_AFTER):
            same |= self._same_after(changes[first : first + CHECKED_AFTER])
        ignored = {which: [it for it in same if which in same[it]] for which in self.prints}
        return {
            "changed": len(same),
            "ignored": len(ignored["key"]),
            "stale": [it for which, some in ignored.items() for it in self._stale(some, which)],
        }
