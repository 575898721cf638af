"""Projects as release 1.0 stored them. fixtures/release-1.0 was made with commit cfc2c2d."""

import pytest
from support.level import findings
from support.manifests import manifest
from support.ogre import Scene
from support.paths import ROOT, SHARED, snapshot, writable_copy


class Project:
    def __init__(self, folder):
        self.media, self.blend = folder / "media", next(folder.glob("*.blend"))
        self.id = self.blend.stem
        self.scene = self.media / f"levels/{self.id}_scene.xml"
        self.catalog = self.media / "levels/bodyCatalog.xml"


@pytest.fixture(
    params=[ROOT / "tests/fixtures/release-1.0", SHARED / "released-1.0"], ids=["own", "shared"]
)
def project(request, tmp_path):
    if not request.param.exists():
        pytest.skip("the project that release 1.0 stored is not beside the checkout")
    return Project(writable_copy(request.param, tmp_path / "old project"))


def export(kit, blend, options=None):
    kit.open(blend)
    return kit.export(**{"filepath": "", **(options or {})})


def test_it_opens_whole_and_exports_unasked_with_no_spare_files(blender, project):
    def settings(kit):
        chunk = kit.addon.stored.chunks.read(kit.objects["scene-blocks.001"])
        boxes = [it.name for it in kit.objects if it.sion_tower.is_collider]
        return kit.scene.sion_tower.level_name, any(chunk.cells), boxes

    before, old = snapshot(project.media), Scene(project.media, project.id)
    blender(export, project.blend)
    name, has_blocks, boxes = blender(settings)
    assert name.startswith("The ") and has_blocks and boxes == ["collider"]
    after, new = snapshot(project.media), Scene(project.media, project.id)
    assert before.keys() <= after.keys()
    assert after.keys() - before.keys() <= {
        f"textures/{project.id}.png",
        f"meshes/{project.id}_collider.mesh",
    }
    assert {it for it in old.nodes if "blocks" not in it} <= new.nodes.keys()
    assert after[f"levels/{project.id}_info.xml"] == before[f"levels/{project.id}_info.xml"]
    assert not [it for it in findings(project.media) if it["severity"] == "error"]
    assert "0 written" in blender(export, project.blend)


def test_a_level_that_a_script_exported_is_known_by_its_likeness(blender, project):
    def export_by_script(kit, blend, path):
        kit.open(blend)
        kit.scene.sion_tower.filepath = ""
        kit.bpy.data.meshes["masonry"].vertices[0].co.z -= 0.01
        kit.export(filepath=path)

    blender(export_by_script, project.blend, project.scene)
    assert Scene(project.media, project.id).file("scene-wall.001") == f"{project.id}_masonry.mesh"


def test_a_new_blend_file_or_a_comment_is_asked_about(blender, project, tmp_path):
    def start_another(kit, blend, path):
        kit.bpy.ops.sion_tower.new_level()
        kit.scene.sion_tower.filepath = path
        kit.save(blend)

    blender(start_another, tmp_path / "new.blend", project.scene)
    assert "overwrite=True" in blender(export, tmp_path / "new.blend", {"fails": True})
    project.scene.write_text(project.scene.read_text().replace("<nodes>", "<nodes><!-- mine -->"))
    assert "has been edited" in blender(export, project.blend, {"fails": True})


@pytest.mark.parametrize("is_edited", [False, True])
def test_a_chunks_old_body_goes_unless_it_was_edited(blender, project, is_edited):
    start, name, rest = project.catalog.read_text().partition(f"{project.id}_blocks001")
    edited = rest.replace('<extent x="', '<extent x="1', int(is_edited))
    project.catalog.write_text(start + name + edited)
    blender(export, project.blend)
    assert name and (name in project.catalog.read_text()) == is_edited
    assert manifest(project.media / f"levels/{project.id}_export.json")["bodies"]
    assert not [it for it in findings(project.media) if it["rule"].startswith("collider-")]
