"""Every set of UVs in an Ogre mesh becomes a UV map."""

import pytest

SETS = 3


def mesh_xml():
    vertices = "".join(
        f'<vertex><position x="{x}" y="{y}" z="0"/>'
        + "".join(f'<texcoord u="{x + it}" v="{y / (it + 1)}"/>' for it in range(SETS))
        + "</vertex>"
        for x, y in ((0, 0), (1, 0), (0, 1))
    )
    return f"""<mesh><submeshes><submesh material="BaseWhite" usesharedvertices="false">
        <faces count="1"><face v1="0" v2="1" v3="2"/></faces><geometry vertexcount="3">
        <vertexbuffer positions="true" texture_coords="{SETS}">{vertices}</vertexbuffer>
        </geometry></submesh></submeshes></mesh>"""


@pytest.mark.parametrize("file", ["sign.mesh.xml", "town.scene"])
def test_an_import_brings_every_set(blender, tmp_path, file):
    def load(kit, path):
        kit.addon.importing.files.import_file(kit.bpy.context, path)
        (mesh,) = kit.bpy.data.meshes
        return [
            (it.name, it.active_render, [tuple(c.uv) for c in it.data]) for it in mesh.uv_layers
        ]

    (tmp_path / "sign.mesh.xml").write_text(mesh_xml())
    node = '<node name="sign"><entity name="sign" meshFile="sign.mesh.xml"/></node>'
    (tmp_path / "town.scene").write_text(
        f'<scene formatVersion="1.1"><nodes>{node}</nodes></scene>'
    )
    names, for_renders, uvs = zip(*blender(load, tmp_path / file), strict=True)
    assert names == ("UVMap", "UVMap2", "UVMap3") and for_renders == (True, False, False)
    for number, corners in enumerate(uvs):
        wanted = [number, 1, number + 1, 1, number, 1 - 1 / (number + 1)]
        assert [it for corner in corners for it in corner] == pytest.approx(wanted)
