def test_the_extension_survives_whatever_it_is_handed(blender, tmp_path):
    def mistreat(kit, folder):
        import os
        import random
        from array import array

        addon, chance = kit.addon, random.Random(1)
        kit.bpy.ops.sion_tower.new_level()
        kit.bpy.ops.sion_tower.fill_blocks()
        kit.material("Paint", kit.add("canvas", kit.quad()).data, "ShaderNodeTexImage")[
            2
        ].image = kit.bpy.data.images.new("a", 2, 2)
        level = addon.live.live_check.gather_level(kit.bpy.context)
        chunk = addon.stored.chunks.read(kit.objects["scene-blocks.001"])
        calls = {
            "check": level,
            "playtest": (*level, "kite", 8),
            "bake": (*level, (0.5, 1.5, 0.5, "")),
            "fit_body": (*level, "scene-wall.001", True),
            "mesh_blocks": (chunk, [chunk], 2, [level[0].meshes[0]._replace(name="0R0U00")]),
            "fill_blocks": ([chunk], 0, (0, 0, 0), (1, 2, 3), True),
            "add_terrain": (
                [chunk._replace(is_terrain=True)],
                (0, 0, 0),
                (4, 4, 3),
                (1, 4, 0, True),
            ),
            "rebuild_blocks": ([chunk, chunk],),
            "free_names": ([("enemy", "goblin", 5)], ["a"]),
        }
        junk = [
            None,
            -1,
            0,
            3,
            1e9,
            2**70,
            float("nan"),
            "",
            "\udcff",
            "a" * 3000,
            b"",
            [],
            [[]],
            object(),
            array("d", [1]),
            array("I"),
        ]

        def spoil(value):
            if isinstance(value, array) and value and chance.random() < 0.8:
                copy = value[: chance.choice([None, None, -1, -3])]
                copy[:1] = array(value.typecode, [chance.choice([0, 2, 99999, 2**31 - 1])])
                return copy
            if (
                isinstance(value, tuple | list | kit.mathutils.Matrix | kit.mathutils.Vector)
                and len(value)
                and chance.random() < 0.95
            ):
                items, at = list(value), chance.randrange(len(value))
                items[at : at + 1] = [spoil(items[at])] * chance.choice([1] * 20 + [0, 2])
                return tuple(items)
            return chance.choice(junk)

        # A spoilt path is a relative one, and Fit Body writes there.
        outcomes, home = {"refused": 0, "done": 0}, os.getcwd()
        os.chdir(folder)
        for _ in range(300):
            for command, arguments in calls.items():
                try:
                    addon.core.extension.run(command, tuple(spoil([arguments])[0]))
                    outcomes["done"] += 1
                except (RuntimeError, TypeError, IndexError):
                    outcomes["refused"] += 1
        os.chdir(home)
        return outcomes

    (tmp_path / "here").mkdir()
    outcomes = blender(mistreat, tmp_path / "here")
    assert outcomes["refused"] > 1000 and outcomes["done"] > 200


def test_a_mesh_that_is_not_finite_is_named(blender, media):
    def build(kit):
        kit.add("broken", kit.wedge("shard")).data.vertices[0].co.x = float("nan")
        return kit.export(fails=True, allow_errors=True)

    assert 'mesh "shard": a coordinate is NaN' in blender(build) and not media.exists()
