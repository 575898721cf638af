"""Two rules of a team's own: stvalidate --rules examples/team_rules.py examples/media"""

from collections.abc import Iterator

from stvalidate import Finding, Level, rule

FAIR_DISTANCE = 6


@rule("moonwell/fair-spawn")
def fair_spawn(level: Level) -> Iterator[Finding]:
    for enemy in (enemy for wave in level.waves for enemy in wave.enemies):
        distance = level.distance(enemy, level.player) if level.player else None
        if distance is not None and distance < FAIR_DISTANCE:
            yield Finding(
                f"{enemy.name} appears {distance:.1f} m from the player",
                enemy,
                f"keep spawns {FAIR_DISTANCE} m away, so that the player sees them coming",
            )


@rule("moonwell/gentle-start", "warning")
def gentle_start(level: Level) -> Iterator[Finding]:
    if level.is_playable and level.waves:
        for enemy in level.waves[0].enemies:
            if enemy.kind == "golem":
                yield Finding("the first wave has a golem", enemy, "open with goblins")
