"""A team rule that tries random spawn and player pairs, and reports the counts as JSON."""

import json
import random

from stvalidate import Finding, Vector, rule

PAIRS = 400


@rule("test/trial-runs", "warning")
def trial_runs(level):
    chance, enemies = random.Random(1), [it for wave in level.waves for it in wave.enemies]
    boxes = [box for body in level.bodies if body.is_obstacle for box in body.colliders]
    low, high = (
        [pick(getattr(box, end)[axis] for box in boxes) for axis in (0, 2)]
        for pick, end in ((min, "low"), (max, "high"))
    )

    def spot(height):
        while True:
            found = Vector(chance.uniform(low[0], high[0]), height, chance.uniform(low[1], high[1]))
            if level.is_walkable(found):
                return found

    runs = [
        level.journey(chance.choice(enemies)._replace(position=spot(0)), spot(0.79))
        for _ in range(PAIRS)
    ]
    counts = {
        "lost spawns": sum(level.journey(it).seconds is None for it in enemies),
        "pairs": PAIRS,
        "lost": sum(it.seconds is None for it in runs),
        "crossed": sum(it.obstacle is not None for it in runs),
    }
    yield Finding(json.dumps(counts))
