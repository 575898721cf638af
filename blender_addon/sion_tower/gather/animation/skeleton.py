"""Makes one skeleton of any number of armatures, and of the objects that move by themselves."""

from collections.abc import Callable, Iterator
from functools import reduce
from itertools import count

import bpy
from mathutils import Matrix

from ...core.records import RigBone
from .dependencies import InstancePath, lineage, parent_bone_of
from .sampler import Factor, Inverse, Segment, factors_of

# A bone or a moving object, and the instances through which it is drawn.
_Carrier = tuple[InstancePath, bpy.types.Object | bpy.types.PoseBone]


def free_name(name: str, owner: str | None, taken: set[str]) -> str:
    """Takes the name, or else one that says whose it is."""
    name = wanted = f"{name} ({owner})" if owner and name in taken else name
    numbered = (f"{wanted}_{it}" for it in count(2))
    while name in taken:
        name = next(numbered)
    taken.add(name)
    return name


class Skeleton:
    """Bones are added as parts ask for them. The first stays still, and has no children."""

    def __init__(
        self,
        depsgraph: bpy.types.Depsgraph,
        origin: bpy.types.Object,
        is_model: bool,
        moves: Callable[[bpy.types.Object], bool],
    ) -> None:
        """`depsgraph` is at rest. A model has the world's axes, and a scene's mesh its own."""
        self._depsgraph, self._is_model, self._moves = depsgraph, is_model, moves
        world = self._at_rest(origin)
        self.space = Matrix.Translation(-world.translation) if is_model else world.inverted_safe()
        self.factors: list[list[Factor]] = []
        self._bones: list[RigBone] = []
        self._owners: list[str | None] = []  # the name of each bone's armature
        self._objects: dict[_Carrier, int] = {}
        self._armatures: dict[tuple[InstancePath, bpy.types.Object | None], dict[str, int]] = {}
        # Of the meshes that move from their armatures, the first that each carrier has.
        self._loose: dict[_Carrier | None, bpy.types.Object] = {}
        self._add(origin.name, None, [self.space @ world if world.determinant() else Matrix()])

    def _at_rest(self, factor: Factor) -> Matrix:
        if isinstance(factor, Inverse):
            return factor.read(self._depsgraph)
        if isinstance(factor, Segment):
            return factor.read(self._depsgraph, at_rest=True)
        if isinstance(factor, bpy.types.PoseBone):
            return factor.bone.matrix_local
        return (
            factor
            if isinstance(factor, Matrix)
            else factor.evaluated_get(self._depsgraph).matrix_world
        )

    def _product(self, factors: list[Factor]) -> Matrix:
        return reduce(Matrix.__matmul__, map(self._at_rest, factors), Matrix())

    def _add(
        self,
        name: str,
        parent: int | None,
        factors: list[Factor],
        owner: str | None = None,
        deforms: bool = False,
    ) -> int:
        is_segment = any(isinstance(it, Segment) for it in factors)
        self._bones.append(RigBone(name, parent, self._product(factors), deforms, is_segment))
        self._owners.append(owner)
        self.factors.append(factors)
        return len(self._bones) - 1

    def _carriers(self, path: InstancePath) -> Iterator[_Carrier]:
        """Of the path's object, the nearest first."""
        for last in reversed(range(len(path))):
            for obj in lineage(path[last]):
                if self._moves(obj):
                    yield path[:last], obj
                if bone := parent_bone_of(obj):
                    yield path[:last], bone

    def _loosely(
        self, armature: bpy.types.Object, posed: list[Factor], loose: bpy.types.Object | None
    ) -> list[Factor]:
        """Blender takes a mesh into its armature's space as the two are, and not as they rest."""
        if loose is None:
            return []
        rest = self._product(posed)
        placed = self._product([Inverse(loose), armature, rest])
        return [rest.inverted_safe(), Inverse(armature), loose, placed]

    def _add_armature(
        self, path: InstancePath, parent: int | None, loose: bpy.types.Object | None = None
    ) -> dict[str, int]:
        """Its bones by name, or their copies for a mesh that is `loose` from it."""
        armature, key = path[-1], (path, loose)
        if key in self._armatures:
            return self._armatures[key]
        placed: list[Factor] = [self.space, *factors_of(path)]
        if not self._is_model:
            placed = [Inverse(loose), armature] if loose else [self.space @ self._at_rest(armature)]
        is_first = not any(it == path for it, _ in self._armatures)
        numbers = self._armatures[key] = {}
        pending = [(it, parent) for it in reversed(armature.data.bones) if not it.parent]
        while pending:
            bone, above = pending.pop()
            posed = armature.pose.bones[bone.name]
            factors = [*placed, posed, *self._loosely(armature, [posed], loose)]
            number = self._add(
                bone.name, above, factors, armature.name, bone.use_deform and is_first
            )
            numbers[bone.name] = number
            if bone.use_deform and bone.bbone_segments > 1:
                for segment in range(bone.bbone_segments + 1):
                    bent: list[Factor] = [posed, Segment(posed, segment)]
                    self._add("", number, [*placed, *bent, *self._loosely(armature, bent, loose)])
            pending += [(it, number) for it in reversed(bone.children)]
        return numbers

    def carrier_of(self, path: InstancePath) -> int | None:
        """The bone that the path's object is fixed to, if any."""
        number = None
        for above, carrier in reversed(list(self._carriers(path)) if self._is_model else ()):
            if isinstance(carrier, bpy.types.PoseBone):
                number = self._add_armature((*above, carrier.id_data), number)[carrier.name]
                continue
            if (above, carrier) not in self._objects:
                factors = [self.space, *factors_of((*above, carrier))]
                self._objects[above, carrier] = self._add(carrier.name, number, factors)
            number = self._objects[above, carrier]
        return number

    def deforming_bones(self, path: InstancePath, armature: bpy.types.Object) -> dict[str, int]:
        """By name, those that bend the path's mesh. A bendy bone's segments come right after it."""
        own, its = (next(self._carriers((it,)), None) for it in (path[-1], armature))
        loose = None if own == its else self._loose.setdefault(own, path[-1])
        placed = (*path[:-1], armature)
        numbers = self._add_armature(placed, self.carrier_of(placed), loose)
        return {name: it for name, it in numbers.items() if armature.data.bones[name].use_deform}

    def bones(self) -> list[RigBone]:
        """With distinct names. An armature's bones are the first to keep theirs."""
        found = list(self._bones)
        taken: set[str] = set()
        named = (number for number, it in enumerate(found) if not it.is_segment)
        for number in sorted(named, key=lambda it: (not self._owners[it], not it)):
            name = free_name(found[number].name, self._owners[number], taken)
            found[number] = found[number]._replace(name=name)
        return found if len(found) > 1 else []
