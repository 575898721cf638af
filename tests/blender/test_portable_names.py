"""An export makes only names that work on every system."""

import pytest
from support.level import rules, stvalidate
from support.paths import files_in


def build(kit):
    kit.level()
    for name in "aux", "Ñu":
        kit.add(name, kit.wedge(name))
    picture = kit.media / "textures/con.png"
    picture.parent.mkdir(parents=True, exist_ok=True)
    kit.picture(picture, (1, 0, 0))
    kit.textured("nul", picture)
    for obj in kit.objects:
        obj.select_set(obj.name == "nul")


def names_in(media):
    return {it.name for it in files_in(media)}


@pytest.mark.parametrize("name", ["salón", "aux", ".keep", "~$keep"])
def test_no_level_or_model_gets_such_a_name(blender, media, name):
    def attempts(kit, name):
        path = str(kit.media / f"levels/{name}_scene.xml")
        return (
            kit.export(name, fails=True, allow_errors=True),
            kit.export_model(name, fails=True, allow_errors=True),
            kit.said(kit.bpy.ops.sion_tower.new_level, filepath=path),
            len(kit.bpy.data.scenes),
        )

    blender(build)
    *said, scenes = blender(attempts, name)
    assert all("choose another name" in it for it in said) and scenes == 1
    assert names_in(media) == {"con.png"}


def test_the_names_that_an_export_makes_are_good(blender, media):
    def export(kit):
        kit.export("(prn)")
        kit.export_model("(con)")
        scene = str(kit.media / "salón.scene")
        kit.export(filepath=scene, dialect="OGRE")
        return kit.export(filepath=str(kit.media / "aux.scene"), dialect="OGRE", fails=True)

    blender(build)
    assert "device" in blender(export)
    made = names_in(media) - {"con.png", "salón.scene", "salón-ogre_export.json"}
    assert {"prn_.material", "con_.material", "prn_con.png"} <= made
    assert all(it.isascii() and it.split(".")[0] not in ("aux", "con", "nul", "prn") for it in made)
    assert "file-name" not in rules(media / "levels/(prn)_scene.xml")


@pytest.mark.parametrize("name", ["salón", "aux"])
def test_a_level_that_has_such_an_id_is_exported_again_once_renamed(blender, media, name):
    def export(kit, name):
        """Its file is there already, as if an earlier release had written it."""
        (kit.media / "levels").mkdir()
        (kit.media / f"levels/{name}_scene.xml").touch()
        kit.export(name, allow_errors=True, overwrite=True)
        return kit.export(filepath="", fails=True)

    def export_again(kit):
        kit.export(filepath="")

    blender(build)
    assert "stvalidate level rename" in blender(export, name)
    assert stvalidate("level", "rename", name, "hall", cwd=media).returncode == 0
    blender(export_again)
    assert "file-name" not in rules(media)
    assert not [it for it in names_in(media) if it.startswith(("sal", "aux"))]
