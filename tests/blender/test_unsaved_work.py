"""Paint that is not saved, and changes that have no key yet, outlast all that the add-on does."""

import pytest


def paint_and_do(kit, action):
    bpy, images = kit.bpy, []
    kit.level()
    kit.scene.camera = kit.add("camera", bpy.data.cameras.new("camera"), (0, 0, 9))
    for i, kind in enumerate(("file", "packed", "generated", "scaled", "unused")):
        kit.picture(kit.media / f"textures/{kind}.png", (1, 0, 0))
        prop = kit.textured(kind, kit.media / f"textures/{kind}.png", (i, 0, 0))
        tree = prop.data.materials[0].node_tree
        node, shader = tree.nodes["Image Texture"], tree.nodes["Principled BSDF"]
        if action == "texture":
            invert = tree.nodes.new("ShaderNodeInvert")
            tree.links.new(node.outputs[0], invert.inputs[1])
            tree.links.new(invert.outputs[0], shader.inputs[0])
        if kind == "packed":
            node.image.pack()
        elif kind == "generated":
            node.image = bpy.data.images.new(kind, 2, 2)
        elif kind == "scaled":
            node.image.scale(4, 4)
        elif kind == "unused":
            kit.objects.remove(prop)
        images.append(node.image)
    if action == "import":
        kit.export(allow_errors=True)
        images += [bpy.data.images.load(str(it)) for it in kit.media.glob("textures/*.png")]
        for image in images[:5]:
            image.filepath_raw += ".moved.png"
    for image in images:
        image.pixels = [0, 1, 0, 1] * (len(image.pixels) // 4)
    lamp = kit.objects["Lamp"]
    roughness = bpy.data.materials["file"].node_tree.nodes["Principled BSDF"].inputs["Roughness"]
    lamp.keyframe_insert("location")
    lamp.data.keyframe_insert("energy")
    roughness.keyframe_insert("default_value")
    bpy.context.view_layer.update()
    lamp.location.x, lamp.data.energy, roughness.default_value = 2, 77, 0.25

    def state():
        bpy.context.view_layer.update()
        painted = [(it.is_dirty, it.alpha_mode, it.filepath_raw, it.pixels[:]) for it in images]
        return painted, lamp.location.x, lamp.data.energy, roughness.default_value

    before = state()
    if action == "import":
        kit.load(kit.media / "levels/keep_scene.xml")
    else:
        options = {"light": {"baked_light": "DRAFT"}, "icon": {"use_icon": True}}
        kit.export(allow_errors=True, **options.get(action, {}))
    return before, state()


@pytest.mark.parametrize("action", ["export", "texture", "light", "icon", "import"])
def test_unsaved_work_is_as_it_was(blender, action):
    before, after = blender(paint_and_do, action)
    assert after == before and before[1:] == [2, 77, 0.25]


def test_paint_that_could_not_be_put_back_stops_a_bake(blender):
    def run(kit):
        path = kit.media / "lost.png"
        kit.level()
        kit.picture(path, (1, 0, 0))
        image = kit.bpy.data.images.load(str(path))
        image.pixels = [0, 1, 0, 1] * 4
        path.unlink()
        return kit.export(fails=True, baked_light="DRAFT"), image.pixels[:4]

    said, pixel = blender(run)
    assert 'save the image "lost.png" first' in said and pixel == [0, 1, 0, 1]
