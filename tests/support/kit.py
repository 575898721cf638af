"""Runs inside Blender: what test functions build scenes with, and the loop that calls them."""

import contextlib
import io
import json
import math
import runpy
import socket
import sys
import traceback
from functools import cached_property
from pathlib import Path
from types import SimpleNamespace

import bmesh
import bpy
import mathutils
import sion_tower

ROOT = Path(__file__).parents[2]


class Kit:
    bpy, bmesh, math, mathutils, addon = bpy, bmesh, math, mathutils, sion_tower

    def reset(self, media):
        self.media = Path(media)
        vars(self).pop("motions", None)  # which remembers the last scene's objects
        bpy.ops.wm.read_homefile(use_empty=True, use_factory_startup=True)

    @property
    def scene(self):
        return bpy.context.scene

    @property
    def objects(self):
        return bpy.data.objects

    def open(self, path):
        bpy.ops.wm.open_mainfile(filepath=str(path))

    def save(self, path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        bpy.ops.wm.save_as_mainfile(filepath=str(path))

    def load(self, path):
        return self.said(bpy.ops.import_scene.sion_tower, filepath=str(path))

    def picture(self, path, colour):
        """Writes a small PNG, which the .blend file knows nothing of."""
        image = bpy.data.images.new("picture", 2, 2)
        image.pixels = [*colour, 1] * 4
        image.filepath_raw, image.file_format = str(path), "PNG"
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        image.save()
        bpy.data.images.remove(image)

    def textured(self, name, path, at=(3, 3, 0)):
        """A prop with a mesh and a material of its own name."""
        prop = self.add(name, self.quad(name, 0.5), at)
        node = self.material(name, prop.data, "ShaderNodeTexImage")[2]
        node.image = bpy.data.images.load(str(path))
        return prop

    def example(self):
        runpy.run_path(str(ROOT / "examples/build_moonwell.py"))["build"]()

    def add(self, name, data=None, at=(0, 0, 0), collection=None, **settings):
        obj = bpy.data.objects.new(name, data)
        (collection or self.scene.collection).objects.link(obj)
        for key, value in {"location": at, **settings}.items():
            setattr(obj, key, value)
        return obj

    def mesh(self, name, vertices, faces):
        mesh = bpy.data.meshes.new(name)
        mesh.from_pydata(vertices, [], faces)
        mesh.update()
        return mesh

    def wedge(self, name="wedge"):
        """Closed, and like none of its mirror images."""
        return self.mesh(
            name,
            [(0, 0, 0), (1, 0, 0), (0, 2, 0), (0.2, 0.3, 3)],
            [(0, 2, 1), (0, 1, 3), (1, 2, 3), (2, 0, 3)],
        )

    def quad(self, name="quad", half=1):
        mesh = self.mesh(
            name,
            [(-half, -half, 0), (half, -half, 0), (half, half, 0), (-half, half, 0)],
            [(0, 1, 2, 3)],
        )
        mesh.uv_layers.new().data.foreach_set("uv", [0, 0, 1, 0, 1, 1, 0, 1])
        return mesh

    def shape(self, name, maker="create_cube", **options):
        made, mesh = bmesh.new(), bpy.data.meshes.new(name)
        getattr(bmesh.ops, maker)(made, **(options or {"size": 1}))
        made.to_mesh(mesh)
        return mesh

    def boxes(self, name, *spans):
        """One mesh of boxes, each given by its lowest and its highest corner."""
        made, mesh = bmesh.new(), bpy.data.meshes.new(name)
        for low, high in spans:
            low, high = mathutils.Vector(low), mathutils.Vector(high)
            matrix = mathutils.Matrix.LocRotScale((low + high) / 2, None, high - low)
            bmesh.ops.create_cube(made, size=1, matrix=matrix)
        made.to_mesh(mesh)
        return mesh

    def tower(self, name="tower", radius=3, door=1.0, sides=24):
        """Round and hollow, with a doorway towards +x that is this wide on the inside."""
        inner = radius - 0.5
        start = math.asin(door / 2 / inner)
        angles = [start + (math.tau - 2 * start) * i / sides for i in range(sides + 1)]
        profile = [(inner, 0), (radius, 0), (radius, 4), (inner, 4)]
        vertices = [(r * math.cos(a), r * math.sin(a), z) for a in angles for r, z in profile]
        faces = [
            (4 * i + j, 4 * i + 4 + j, 4 * i + 4 + (j + 1) % 4, 4 * i + (j + 1) % 4)
            for i in range(sides)
            for j in range(4)
        ]
        ends = [(0, 1, 2, 3), tuple(4 * sides + j for j in (3, 2, 1, 0))]
        return self.mesh(name, vertices, faces + ends)

    def solid(self, kind, mesh, at=(0, 0, 0), turn=0, **settings):
        """Of the catalog's type, or else of one of the level's own."""
        obj = self.add(self.addon.stored.roles.free_name("body", kind), mesh, at, **settings)
        obj.rotation_euler.z, obj.sion_tower.own_body = math.radians(turn), kind
        return obj

    def walkable(self, *spots):
        """Whether the live check has the player get to each of these spots on the floor."""
        self.bpy.context.view_layer.update()
        self.addon.live.live_check.refresh(bpy.context)
        corners = self.addon.core.arrays.triples(self.addon.live.live_check.state.result.walkable)
        patches = list(zip(corners[::6], corners[2::6], strict=True))
        return [
            any(a[0] <= x <= b[0] and b[1] - 1e-3 <= y <= a[1] + 1e-3 for a, b in patches)
            for x, y in spots
        ]

    def material(self, name, mesh=None, feed=None):
        """Returns the material, its Principled BSDF, and the node of type `feed` on its colour."""
        material = bpy.data.materials.new(name)
        material.use_nodes = True
        tree = material.node_tree
        shader, node = tree.nodes["Principled BSDF"], feed and tree.nodes.new(feed)
        if node:
            tree.links.new(node.outputs["Color"], shader.inputs["Base Color"])
        if mesh:
            mesh.materials.append(material)
        return material, shader, node

    @cached_property
    def swatches(self):
        return SimpleNamespace(**runpy.run_path(str(ROOT / "tests/support/swatches.py")))

    @cached_property
    def rigs(self):
        return SimpleNamespace(**runpy.run_path(str(ROOT / "tests/support/rigs.py")))

    @cached_property
    def motions(self):
        return SimpleNamespace(**runpy.run_path(str(ROOT / "tests/support/motions.py")))

    @cached_property
    def history(self):
        return SimpleNamespace(**runpy.run_path(str(ROOT / "tests/support/history_blender.py")))

    def render(self, path, size=(640, 360), samples=8):
        """By Cycles, through the scene's camera."""
        render, cycles = self.scene.render, self.scene.cycles
        render.engine, render.filepath, render.dither_intensity = "CYCLES", str(path), 0
        render.resolution_x, render.resolution_y = size
        cycles.samples, cycles.use_denoising = samples, False
        bpy.ops.render.render(write_still=True)

    def site(self, kind, seed):
        runpy.run_path(str(ROOT / "tests/support/sites.py"))["build"](self, kind, seed)

    def level(self):
        """The least that passes, in a project that does not ask for walls."""
        self.media.parent.mkdir(exist_ok=True)
        (self.media.parent / "stvalidate.json").write_text('{"rules": {"level-open": "off"}}')
        self.add("player", at=(-5, 0, 0.79))
        self.add("relic", self.shape("gem"), (0, 5, 1))
        self.add("enemy.goblin.10", at=(7, 0, 0))
        self.add("navMesh", self.quad("nav", 10))
        self.add("Lamp", bpy.data.lights.new("Lamp", "POINT"), (0, 0, 5))

    def said(self, operator, **options):
        """What an operator reports, failure included."""
        with contextlib.redirect_stdout(io.StringIO()) as output:
            try:
                operator(**options)
            except RuntimeError as error:
                print(error)
        return output.getvalue()

    def export(self, name="keep", fails=False, **options):
        """Returns what it reports. Raises unless it succeeds or fails as the test expects."""
        options.setdefault("filepath", str(self.media / f"levels/{name}_scene.xml"))
        said = self.said(bpy.ops.export_scene.sion_tower, **options)
        assert ("nothing was exported" if fails else "Exported ") in said, said
        return said

    def export_model(self, name="imp", fails=False, **options):
        options.setdefault("filepath", str(self.media / f"meshes/{name}.mesh"))
        said = self.said(bpy.ops.export_mesh.sion_tower, **options)
        assert ("Exported " in said) != fails, said
        return said

    def triangles(self, skip=()):
        """What Blender draws, in the game's axes: for each corner, its position and normal."""
        found = []
        for instance in bpy.context.evaluated_depsgraph_get().object_instances:
            obj, world = instance.object, instance.matrix_world.copy()
            if obj.type != "MESH" or obj.name in skip or not instance.show_self:
                continue
            mesh, for_normals = obj.data, world.to_3x3().inverted_safe().transposed()
            mesh.calc_loop_triangles()
            if hasattr(mesh, "calc_normals_split"):
                mesh.calc_normals_split()
            for triangle in mesh.loop_triangles:
                corners = []
                for vertex, normal in zip(triangle.vertices, triangle.split_normals, strict=True):
                    p, n = (
                        world @ mesh.vertices[vertex].co,
                        (for_normals @ mathutils.Vector(normal)).normalized(),
                    )
                    corners.append([p.x, p.z, -p.y, n.x, n.z, -n.y])
                found.append(corners[::-1] if world.is_negative else corners)
        return found


def serve(channel):
    kit = Kit()
    for line in channel:
        source, name, arguments = json.loads(line)
        try:
            names = {}
            exec(source, names)
            reply = json.dumps([None, names[name](kit, *arguments)], default=list)
        except Exception:
            reply = json.dumps([traceback.format_exc(), None])
        print(reply, file=channel, flush=True)


if __name__ == "__main__":
    serve(socket.create_connection(("127.0.0.1", int(sys.argv[-1]))).makefile("rw"))
