"""Runs inside Blender: exports a random scene to every target, and says what each should draw."""

from pathlib import Path

import bpy

from .blender_triangles import Player, label_of, shown, triangles
from .random_scenes import LAST_FRAME, Builder

TIMES_IN_A_CLIP = 3


def lineage(obj):
    return [obj, *lineage(obj.parent)] if obj else []


def export(kit, builder, target, path):
    if target.endswith("model"):
        root = bpy.context.view_layer.objects.active = builder.root
        for obj in kit.scene.objects:
            obj.select_set(obj == root or (root.type == "MESH" and root in lineage(obj)))
    operator = bpy.ops.export_mesh if target.endswith("model") else bpy.ops.export_scene
    dialect = "OGRE" if target.startswith("ogre") else "SION_TOWER"
    # A level with no markers breaks the game's rules, which other tests are about.
    return kit.said(
        operator.sion_tower, filepath=path, dialect=dialect, allow_errors=target == "level"
    )


class Expectation:
    """Its clips map the names of Ogre's animations that play together to some frames."""

    def __init__(self, builder):
        self.builder, self.player, self.clips = builder, Player(), {}
        for name, sources in builder.clips.items():
            start, end = sources[0].span[0], max(it.span[1] for it in sources)
            self.clips[name,] = [end, *builder.numbers(start, end, TIMES_IN_A_CLIP - 1)]

    def sources(self, names):
        return [it for name in names for it in self.builder.clips.get(name, ())]

    def play(self, names, frames, **rest):
        self.player.rest(**rest)
        for it in self.sources(names):
            if it.track:
                self.player.play_tracks(it.owner, [it.track])
            else:
                self.player.play_action(it.owner, it.action, it.slot)
        return [self.player.go_to(it) or shown(with_surfaces=not names) for it in frames]

    def moments(self, clips):
        return [
            (names, (frame - self.sources(names)[0].span[0]) / bpy.context.scene.render.fps)
            for names, frames in clips.items()
            for frame in frames
        ]

    def of_model(self):
        root, (rest,) = self.builder.root, self.play((), [1])
        # The origin is the active empty's, else the topmost armature's, else the active mesh's.
        rigs = [it for it in self.player.rigs if root in lineage(it) and root.type == "MESH"]
        first = min(rigs, key=lambda it: (len(lineage(it)), it.name_full), default=root)
        origin = first.matrix_world.translation.copy()
        samples = [{key: it for key, it in rest.items() if root in lineage(it.top)}]
        samples += [it for clip in self.clips.items() for it in self.play(*clip)]
        return [triangles(samples, origin)], self.moments(self.clips)

    def of_scene(self):
        """What hangs from a rig with no skin starts where the scene shows it. In a clip that does
        not play the rig, it may stay there or go to the bone's rest: there are two right results."""
        drawn = (it.obj for it in shown().values())
        skinned = {it.object for obj in drawn for it in obj.modifiers if it.type == "ARMATURE"}
        builder, rigs = self.builder, set(self.player.rigs) - skinned
        active = [name for name, own in builder.clips.items() if own[0].kind == "active"]
        clips = {names: it for names, it in self.clips.items() if names[0] not in active}
        # Active actions play together, as the timeline. No skeleton has its blend with tracks.
        if active and builder.mutes_tracks:
            clips[(*active, bpy.context.scene.name)] = builder.numbers(
                1, LAST_FRAME, TIMES_IN_A_CLIP
            )
        has_hangers = any(it.parent_type == "BONE" for it in bpy.data.objects)
        staying, resting = [], []
        for names, frames in {(): [1], **clips}.items():
            resting += (samples := self.play(names, frames, keeps_places=True))
            idle = rigs - {it.owner for it in self.sources(names)}
            if has_hangers and idle:
                places = self.play(names, frames, keeps_places=True, still_posed=idle)
                samples = [
                    {key: it._replace(world=place[key].world) for key, it in sample.items()}
                    for sample, place in zip(samples, places, strict=True)
                ]
            staying += samples
        return [triangles(staying), triangles(staying[:1] + resting[1:])], self.moments(clips)


def carriers_of(obj):
    """Itself, its parents, what makes copies of them, and so on."""
    own = lineage(obj)
    instancers = (
        it
        for it in bpy.data.objects
        if it.instance_collection in own[-1].users_collection or it.name == obj.get("scattered by")
    )
    return own + [it for instancer in instancers for it in carriers_of(instancer)]


def facts_about(it):
    """What a warning may truly say of a drawn mesh, and the names by which it may call it."""
    carriers, modifiers = {*carriers_of(it.obj), *carriers_of(it.top)}, it.obj.modifiers
    facts = {
        "preserves volume": any(getattr(m, "use_deform_preserve_volume", 0) for m in modifiers),
        "modifier after armature": "ARMATURE" in [m.type for m in modifiers][:-1],
        "scaled unevenly": any(obj.get("scaled unevenly") for obj in carriers),
    }
    return {
        "names": [obj.name for obj in carriers],
        "facts": [name for name in facts if facts[name]],
    }


def export_everywhere(kit, seed, folder, paths):
    """Saves what each target should draw in `folder`. Returns the reports and the moments."""
    folder, builder = Path(folder), Builder(kit, seed, Path(folder) / "sources")
    builder.build()
    now = shown(with_surfaces=True)
    triangles([now]).save(folder / "before")
    reports = {target: export(kit, builder, target, path) for target, path in paths.items()}
    triangles([shown(with_surfaces=True)]).save(folder / "after")
    expectation = Expectation(builder)
    wanted = {"level": ([triangles([now])], []), "ogre_scene": expectation.of_scene()}
    wanted["model"] = wanted["ogre_model"] = expectation.of_model()
    for target, (right_results, _) in wanted.items():
        for number, drawn in enumerate(right_results):
            drawn.save(folder / f"{target}.{number}.npz")
    moments = {target: it for target, (_, it) in wanted.items()}
    return reports, moments, {label_of(it): facts_about(it) for it in now.values()}


def import_again(kit, path, moments, saved):
    """Saves what the import draws. It has a track for each of Ogre's animations."""
    kit.reset(kit.media)
    said = kit.load(path)
    bpy.context.view_layer.update()
    player, scene = Player(), bpy.context.scene
    player.rest(keeps_places=True)
    samples = [shown(with_surfaces=True)]
    for names, seconds in moments:
        player.rest(keeps_places=True)
        for owner in player.owners:
            tracks = owner.animation_data.nla_tracks
            own = [it for it in tracks if it.name.rpartition("/")[2] in names]
            for number, track in enumerate(own):
                # Ogre holds an animation's end, and adds up the poses of several.
                track.strips[0].extrapolation = "HOLD"
                track.strips[0].blend_type = "ADD" if number else "REPLACE"
            for block in getattr(owner, "key_blocks", ()) if len(own) > 1 else ():
                block.slider_min, block.slider_max = -10, 10
            player.play_tracks(owner, [it.name for it in own])
        player.go_to(seconds * scene.render.fps / scene.render.fps_base)
        samples.append(shown())
    triangles(samples).save(saved)
    return said
