"""Reads what a fixed-function material can keep of a node tree."""

import math
from dataclasses import dataclass, field

import bpy

from ..core import records
from ..host import compat

_SHADERS = ("BSDF_PRINCIPLED", "BSDF_DIFFUSE", "EMISSION", "BACKGROUND")
ADDRESS_MODES: dict[str, records.AddressMode] = {
    "REPEAT": "wrap",
    "EXTEND": "clamp",
    "CLIP": "border",
    "MIRROR": "mirror",
}
_KEPT_INPUTS = ("Base Color", "Color", "Alpha", "Emission", "Emission Color")


@dataclass
class Paint:
    """What feeds a colour socket: a constant, times an image, or the mesh's colours."""

    colour: list[float] = field(default_factory=lambda: [1.0, 1.0, 1.0])
    texture: bpy.types.Node | None = None
    colour_attribute: str | None = None
    problem: str | None = None


@dataclass
class Surface:
    material: records.Material
    image: bpy.types.Image | None = None
    uv_map: str = ""
    colour_attribute: str = ""


def _source(socket: bpy.types.NodeSocket) -> bpy.types.NodeSocket | None:
    """The output that feeds a socket, past reroutes and muted nodes."""
    link = socket.links[0] if socket.is_linked else None
    if link is None or link.is_muted or not link.is_valid:
        return None
    node = link.from_node
    if node.type == "REROUTE":
        return _source(node.inputs[0])
    if node.mute:
        passed = [it for it in node.internal_links if it.to_socket == link.from_socket]
        return _source(passed[0].from_socket) if passed else None
    return link.from_socket


def _feeding_node(socket: bpy.types.NodeSocket) -> bpy.types.Node | None:
    source = _source(socket)
    return source.node if source else None


def _product(first: Paint, second: Paint) -> Paint:
    clash = "only one of its images is kept" if first.texture and second.texture else None
    return Paint(
        [a * b for a, b in zip(first.colour, second.colour, strict=True)],
        first.texture or second.texture,
        first.colour_attribute if first.colour_attribute is not None else second.colour_attribute,
        first.problem or second.problem or clash,
    )


def _paint(socket: bpy.types.NodeSocket) -> Paint:
    node = _feeding_node(socket)
    if node is None:
        return Paint(list(socket.default_value[:3]))
    if node.type == "RGB":
        return Paint(list(node.outputs[0].default_value[:3]))
    if node.type == "TEX_IMAGE" and node.image:
        return Paint(texture=node)
    if node.type in ("VERTEX_COLOR", "ATTRIBUTE"):
        is_layer = node.type == "VERTEX_COLOR"
        return Paint(colour_attribute=node.layer_name if is_layer else node.attribute_name)
    if node.type in ("MIX", "MIX_RGB") and node.blend_type == "MULTIPLY":
        factor, first, second = [it for it in node.inputs if it.enabled][:3]
        if first.type == "RGBA" and not factor.is_linked and factor.default_value == 1:
            return _product(_paint(first), _paint(second))
    problem = f'the game cannot draw its "{node.name}" node; bake the colour into an image'
    behind = (_paint(it) for it in node.inputs if it.type == "RGBA" and it.is_linked)
    texture = next((paint.texture for paint in behind if paint.texture), None)
    return Paint([1.0] * 3 if texture else list(socket.default_value[:3]), texture, problem=problem)


def _find_shader(socket: bpy.types.NodeSocket) -> bpy.types.Node | None:
    node = _feeding_node(socket)
    if node is None or node.type in _SHADERS:
        return node
    found = (_find_shader(it) for it in node.inputs if it.type == "SHADER")
    return next((shader for shader in found if shader), None)


def _output_socket(owner: bpy.types.ID) -> bpy.types.NodeSocket | None:
    tree = compat.node_tree(owner)
    output = tree and (tree.get_output_node("EEVEE") or tree.get_output_node("CYCLES"))
    return output.inputs["Surface"] if output else None


def _with_texture(surface: Surface, texture: bpy.types.Node) -> Surface:
    material = surface.material._replace(
        address_mode=ADDRESS_MODES[texture.extension],
        is_pixelated=texture.interpolation == "Closest",
    )
    source = _source(texture.inputs["Vector"])
    if source and source.node.type == "MAPPING" and source.node.vector_type == "POINT":
        inputs = source.node.inputs
        move, scale = inputs["Location"].default_value, inputs["Scale"].default_value
        angle = inputs["Rotation"].default_value[2]
        cos, sin = math.cos(angle), math.sin(angle)
        rows = (cos * scale[0], -sin * scale[1], move[0], sin * scale[0], cos * scale[1], move[1])
        material = material._replace(uv_transform=rows)
        source = _source(inputs["Vector"])
    if (source and source.name != "UV") or texture.projection != "FLAT":
        material = material._replace(problem="its image is not placed by UVs, as the game's are")
    uv_map = source.node.uv_map if source and source.node.type == "UVMAP" else ""
    return Surface(material, texture.image, uv_map, surface.colour_attribute)


def _emission(colour: bpy.types.NodeSocket, strength: bpy.types.NodeSocket, base: Paint) -> Paint:
    """The game multiplies emission by the one texture, so another image cannot glow."""
    paint = _paint(colour)
    if (
        strength.default_value > 0
        and paint.texture
        and paint.texture.image != (base.texture and base.texture.image)
    ):
        return Paint([0.0] * 3, problem="its emission has an image of its own, which is left out")
    return Paint([it * strength.default_value for it in paint.colour])


def _from_shader(plain: records.Material, shader: bpy.types.Node, is_clipped: bool) -> Surface:
    base = _paint(
        shader.inputs[0] if shader.type != "BSDF_PRINCIPLED" else shader.inputs["Base Color"]
    )
    material = plain._replace(diffuse=(*base.colour, 1), specular=(0, 0, 0))
    glow = Paint([0.0] * 3)
    if shader.type == "EMISSION":
        glow = _emission(shader.inputs["Color"], shader.inputs["Strength"], base)
        material = material._replace(diffuse=(0, 0, 0, 1))
    elif shader.type == "BSDF_PRINCIPLED":
        alpha = shader.inputs["Alpha"]
        glow = _emission(
            compat.principled_input(shader, "Emission Color"),
            shader.inputs["Emission Strength"],
            base,
        )
        material = material._replace(
            diffuse=(*base.colour, 1 if alpha.is_linked else alpha.default_value),
            specular=[compat.principled_input(shader, "Specular IOR Level").default_value] * 3,
            roughness=shader.inputs["Roughness"].default_value,
            alpha="clipped"
            if alpha.is_linked and is_clipped
            else "blended"
            if alpha.is_linked or alpha.default_value < 1
            else "opaque",
            alpha_threshold=0.5,
        )
    lost = [it.name for it in shader.inputs if it.is_linked and it.name not in _KEPT_INPUTS]
    unused = f"the game has no use for the nodes on its {', '.join(lost)}" if lost else None
    material = material._replace(
        emissive=glow.colour,
        uses_vertex_colours=base.colour_attribute is not None,
        problem=base.problem or glow.problem or plain.problem or unused,
    )
    surface = Surface(material, colour_attribute=base.colour_attribute or "")
    return _with_texture(surface, base.texture) if base.texture else surface


def read_surface(material: bpy.types.Material) -> Surface:
    plain = records.Material(
        material.name,
        tuple(material.diffuse_color),
        [it * material.specular_intensity for it in material.specular_color],
        (0, 0, 0),
        material.roughness,
        is_two_sided=not material.use_backface_culling,
    )
    output = _output_socket(material)
    if output is None:
        return Surface(plain._replace(alpha="blended" if plain.diffuse[3] < 1 else "opaque"))
    shader = _find_shader(output)
    if shader is None:
        return Surface(
            plain._replace(problem="it has no Principled BSDF, so its viewport colour is used")
        )
    if shader != _feeding_node(output):
        plain = plain._replace(problem=f'only the "{shader.name}" of its mixed shaders is kept')
    return _from_shader(plain, shader, compat.clips_alpha(material))


def world_colour(world: bpy.types.World | None) -> tuple[records.Numbers, list[records.Note]]:
    output = _output_socket(world) if world else None
    shader = _find_shader(output) if output else None
    if shader is None or shader.type != "BACKGROUND":
        return tuple(world.color) if world else (0, 0, 0), []
    paint = _paint(shader.inputs["Color"])
    notes = [records.Note("the world's sky is exported as one colour")] if paint.problem else []
    return [it * shader.inputs["Strength"].default_value for it in paint.colour], notes
