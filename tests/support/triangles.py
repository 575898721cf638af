"""Triangles as Blender or Ogre draws them, and how two such sets differ. It runs in Blender too."""

from typing import NamedTuple

import numpy as np

# Where a triangle's colours are read: a point towards each corner, clear of the seams of a bake.
SAMPLE_POINTS = np.full((3, 3), 0.2) + 0.4 * np.identity(3)
MOST_METRES, MOST_NORMAL = 0.002, 0.03
MOST_COLOUR = 0.04  # Ogre mixes colours after the screen's curve, and Blender before it


class Triangles(NamedTuple):
    """In Ogre's axes and in metres. Each array ends in triangles, corners and three numbers."""

    owners: np.ndarray  # for each triangle, the name of what draws it
    positions: np.ndarray  # first by moment, of which the first is the rest pose
    normals: np.ndarray  # at rest
    colours: np.ndarray  # as on the screen

    def save(self, path):
        np.savez(path, **self._asdict())

    @staticmethod
    def load(path):
        with np.load(path) as arrays:
            return Triangles(**arrays)


def placed(owner, worlds, corners, normals, colours):
    """Puts a mesh in the world. Both programs turn the faces of a mirrored one back outwards."""
    worlds, corners = np.array(worlds), np.array(corners)
    positions = (
        np.einsum("mij,mtcj->mtci", worlds[:, :3, :3], corners) + worlds[:, None, None, :3, 3]
    )
    normals = normals @ np.linalg.inv(worlds[0, :3, :3])
    normals = normals / np.linalg.norm(normals, axis=2, keepdims=True).clip(1e-30)
    order = slice(None, None, 1 if np.linalg.det(worlds[0]) > 0 else -1)
    owners = np.full(len(normals), owner)
    return Triangles(owners, positions[:, :, order], normals[:, order], colours[:, order])


def joined(parts):
    owners, positions, normals, colours = zip(*parts, strict=True)
    return Triangles(
        np.concatenate(owners),
        np.concatenate(positions, axis=1),
        np.concatenate(normals),
        np.concatenate(colours),
    )


def texels_at(pixels, u, v, repeats):
    """Blended between texels, as both programs do. Row 0 is at v = 0."""
    height, width = pixels.shape[:2]
    x, y = u * width - 0.5, v * height - 0.5
    found = 0
    for row in (np.floor(y), np.floor(y) + 1):
        for column in (np.floor(x), np.floor(x) + 1):
            places = (row.astype(int), column.astype(int))
            at = np.ravel_multi_index(places, (height, width), "wrap" if repeats else "clip")
            weight = (1 - abs(y - row)) * (1 - abs(x - column))
            found = found + weight[..., None] * pixels.reshape(height * width, -1)[at, :3]
    return found


class Difference(NamedTuple):
    owner: str
    kind: str  # "missing", "spare", "position", "normal" or "colour"
    moment: int
    size: float


def _nearest(wanted, found):
    """For each wanted triangle, the index of each of its corners among those found, at rest.

    Corners keep their order round the triangle, so one that faces the other way is far off.
    """
    turns = np.array([[0, 1, 2], [1, 2, 0], [2, 0, 1]])
    # Normals and colours decide between triangles that lie in one place.
    ours, theirs = (
        np.concatenate([it.positions[0], it.normals * 1e-3, it.colours * 1e-3], axis=2)
        for it in (wanted, found)
    )
    ours, theirs = ours.reshape(len(ours), -1), theirs[:, turns].reshape(3 * len(theirs), -1)
    best = ((theirs**2).sum(axis=1) - 2 * ours @ theirs.T).argmin(axis=1)
    return (best // 3)[:, None], turns[best % 3]


def differences(wanted, found):
    """The worst of each kind, for each owner and moment."""
    triangle, corner = _nearest(wanted, found)
    gaps = np.linalg.norm(wanted.positions - found.positions[:, triangle, corner], axis=3)
    normals = np.linalg.norm(wanted.normals - found.normals[triangle, corner], axis=2)
    colours = np.abs(wanted.colours - found.colours[triangle, corner]).max(axis=2)
    measures = [("position", moment, it, MOST_METRES) for moment, it in enumerate(gaps)]
    measures += [("normal", 0, normals, MOST_NORMAL), ("colour", 0, colours, MOST_COLOUR)]
    listed = []
    for owner in np.unique(wanted.owners):
        own = wanted.owners == owner
        for kind, moment, errors, most in measures:
            if not (worst := errors[own].max()) <= most:
                listed.append(Difference(str(owner), kind, moment, float(worst)))
                if (kind, moment) == ("position", 0):
                    break  # these are other triangles, so the rest would say nothing
    if not any(it.moment == 0 and it.kind == "position" for it in listed):
        spare = np.delete(found.owners, triangle)[: max(len(found.owners) - len(triangle), 0)]
        listed += [Difference(str(it), "spare", 0, (spare == it).sum()) for it in np.unique(spare)]
        if len(found.owners) < len(triangle):
            listed.append(Difference("", "missing", 0, len(triangle) - len(found.owners)))
    return listed
