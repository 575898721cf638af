"""How far a model that Blender has imported is from where Ogre puts it."""

import numpy as np

from .posing import posed


def corners_at(kit, moments):
    """Of the scene's one mesh, in Ogre's axes and in metres. The name "" stands for the rest pose."""
    from array import array

    (obj,) = (it for it in kit.scene.objects if it.type == "MESH")
    owners = [it for it in (obj.parent, obj.data.shape_keys) if it and it.animation_data]
    render, found = kit.scene.render, []
    for name, seconds in moments:
        for owner in owners:
            data = owner.animation_data
            track = data.nla_tracks.get(name)
            data.use_nla, data.action = False, track and track.strips[0].action
        if not (obj.parent and obj.parent.animation_data and obj.parent.animation_data.action):
            for bone in obj.parent.pose.bones if obj.parent else ():
                bone.matrix_basis = kit.mathutils.Matrix()
        keys = obj.data.shape_keys
        if keys and not (keys.animation_data and keys.animation_data.action):
            for block in keys.key_blocks:
                block.value = 0
        frame, part = divmod(seconds * render.fps / render.fps_base, 1)
        kit.scene.frame_set(int(frame), subframe=part)
        shown = obj.evaluated_get(kit.bpy.context.evaluated_depsgraph_get()).data
        points = array("f", [0]) * (3 * len(shown.vertices))
        shown.vertices.foreach_get("co", points)
        found.append(points.tolist())
    return found, [it.vertex_index for it in obj.data.loops], kit.scene.unit_settings.scale_length


def gap_from_ogre(blender, mesh, ogre="ogre", steps=7):
    """The furthest that a corner is from Ogre's, at rest and all through each animation."""
    lengths = posed(mesh, ogre=ogre)["animations"]
    moments = [("", 0)] + [
        (name, seconds * step / steps)
        for name, seconds in lengths.items()
        for step in range(steps + 1)
    ]
    theirs = posed(mesh, moments, ogre)
    frames, corners, unit = blender(corners_at, moments)
    assert len(corners) == len(theirs["triangles"]) > 0
    ours = np.reshape(frames, (len(moments), -1, 3))[:, corners][..., [0, 2, 1]] * (1, 1, -1)
    wanted = np.array(theirs["frames"])[:, theirs["triangles"]]
    return np.linalg.norm(ours * unit - wanted, axis=2).max()
