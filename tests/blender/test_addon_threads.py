"""Commands beside live checks. `make sanitize` runs this with the add-on under ThreadSanitizer."""


def test_a_live_check_is_right_whatever_goes_on_beside_it(blender):
    def run(kit):
        operators, core = kit.bpy.ops.sion_tower, kit.addon.core
        kit.level()
        for i in range(8):
            ball = kit.shape(f"ball{i}", "create_icosphere", subdivisions=4, radius=0.3 + i / 50)
            kit.material(f"paint{i}", ball)
            kit.add(f"prop{i}", ball, (i - 6, -6, 0))
            kit.solid(f"rock{i}", kit.wedge(f"rock{i}"), (3 * i, 14, 0), 20 + i)
        kit.add("floor", kit.quad("floor", 10))
        kit.add("dense", kit.shape("dense", "create_icosphere", subdivisions=7, radius=1))
        level = kit.addon.live.live_check.gather_level(kit.bpy.context)
        alone, alike = core.native.check(*level), []
        for command in (kit.export, kit.export, operators.playtest, operators.bake_navmesh):
            kit.objects["prop0"].data.vertices[0].co.z += 1
            checks = [core.extension.RunningCheck(*level) for _ in range(2)]
            command()
            alike += [it.result() == alone for it in checks]
        return alike

    assert blender(run) == [True] * 8
