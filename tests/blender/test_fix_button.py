"""Fix makes the edit of --fix in a file that the export does not write."""


def test_fix_mends_one_problem_in_its_file(blender, level):
    def load(kit, path):
        kit.bpy.ops.import_scene.sion_tower(filepath=path)
        kit.scene.sion_tower.filepath = path

    def fix(kit, rule):
        live = kit.addon.live.live_check
        live.refresh(kit.bpy.context)
        problems = live.state.result.found.problems
        index = [it.rule for it in problems].index(rule)
        kit.bpy.ops.sion_tower.fix_problem(index=index)
        return [it.rule for it in live.state.result.found.problems if it.file_to_mend]

    blender(load, str(level.scene))
    level.catalog.write_bytes(level.catalog.read_text().replace("\n", "\r\n").encode("utf-16"))
    good, scene = level.catalog.read_bytes(), level.scene.read_bytes()
    level.catalog.write_bytes(good.decode("utf-16").replace('"0.6"', '"0,6"').encode("utf-16"))
    script = level.media / "particles/embers.particle"
    good_script = script.read_text()
    script.write_text(good_script.replace("Point", "point"))

    assert blender(fix, "number-invalid") == ["particle-part-unknown"]
    assert level.catalog.read_bytes() == good and script.read_text() != good_script
    assert blender(fix, "particle-part-unknown") == []
    assert (script.read_text(), level.scene.read_bytes()) == (good_script, scene)


def test_fix_renames_no_object_on_a_guess(blender, level):
    def offered(kit, path, name):
        if not kit.scene.sion_tower.filepath:
            kit.bpy.ops.import_scene.sion_tower(filepath=path)
            kit.scene.sion_tower.filepath = path
        (obj,) = [it for it in kit.scene.objects if it.name.endswith(".001") and "rate" in it.name]
        obj.name = name
        live = kit.addon.live.live_check
        live.refresh(kit.bpy.context)
        problems = live.state.result.found.problems
        return [[it.rule, [new for _, new in it.renames]] for it in problems if it.objects]

    path = str(level.scene)
    assert ["body-near-miss", ["scene-crate.001"]] in blender(offered, path, "Scene_crate.001")
    assert ["body-near-miss", []] in blender(offered, path, "scone_crate.001")
