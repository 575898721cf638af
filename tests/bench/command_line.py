"""Times stvalidate as whole processes."""

import random
import shutil
import statistics
import subprocess
import time

from support.level import Level, node
from support.paths import EXAMPLES, ROOT, SHIPPED, STVALIDATE
from support.slips import grid

from .tables import growth_row, row, table

DTD = ROOT / "schemas/scene.dtd"
CRATE_MATERIAL = b"moonwell/Wood"


def run(command, cwd):
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.DEVNULL, cwd=cwd)
    assert done.returncode in (0, 1), command
    return (time.perf_counter() - start) * 1000


def measure(*commands, runs, cwd=None):
    """Each command's median milliseconds and peak megabytes. They take turns."""
    rounds = [[run(it, cwd) for it in commands] for _ in range(runs)]
    # A child of this process would start with this process's memory to its name.
    peaks = [
        subprocess.run(["time", "-f", "%M", *it], capture_output=True, cwd=cwd).stderr.split()[-1]
        for it in commands
    ]
    return [
        (statistics.median(times), int(peak) / 1024)
        for times, peak in zip(zip(*rounds, strict=True), peaks, strict=True)
    ]


def decimals(*values):
    return " ".join(f"{it:.6f}" for it in values)


def scenery(count):
    """Mostly bodies, in quarter turns, with some props, particles and enemies."""
    chance = random.Random(count)
    turns = [(0, 0, 0, 1), (0, 0.707107, 0, 0.707107), (0, 1, 0, 0), (0, -0.707107, 0, 0.707107)]
    kinds = (
        ["scene-wall"] * 10
        + ["scene-floor"] * 6
        + ["crate"] * 2
        + ["particle.embers", "enemy.goblin"]
    )
    for i in range(count):
        kind = chance.choice(kinds)
        is_enemy = kind == "enemy.goblin"
        at = (
            (chance.uniform(-9, 9), 1.4, chance.uniform(-9, 9))
            if is_enemy
            else (chance.uniform(20, 900), 0, chance.uniform(20, 900))
        )
        name = f"{kind}.{i % 300}.{i:06}" if is_enemy else f"{kind}.{i:06}"
        mesh = f"moonwell_{kind.removeprefix('scene-')}.mesh"
        yield node(name, decimals(*at), mesh, decimals(*chance.choice(turns)), decimals(1, 1, 1))


def real_level(folder):
    """The game's level04 if it is beside the checkout, else the example."""
    source, name = (
        (SHIPPED / "media", "level04") if SHIPPED.exists() else (EXAMPLES / "media", "moonwell")
    )
    shutil.copytree(source, folder, copy_function=shutil.copyfile)
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)
    return folder / f"levels/{name}_scene.xml", name


def many_levels(folder, count):
    """Copies of one level, each with an info file and a navmesh of its own."""
    scene, name = real_level(folder)
    text = scene.read_text()
    navmesh = text.split('name="navMesh" meshFile="')[1].split('"')[0]
    info = scene.with_name(f"{name}_info.xml").read_bytes()
    for old in scene.parent.glob("*_*.xml"):
        old.unlink()
    for i in range(count):
        scene.with_name(f"copy{i}_scene.xml").write_text(text.replace(navmesh, f"nav{i}.mesh"))
        scene.with_name(f"copy{i}_info.xml").write_bytes(info)
        shutil.copy(folder / f"textures/{name}.png", folder / f"textures/copy{i}.png")
        shutil.copy(folder / f"{navmesh}.xml", folder / f"nav{i}.mesh.xml")
    lines = "".join(f'<level id="copy{i}"/>' for i in range(count))
    scene.with_name("levels.xml").write_text(f"<levels>{lines}</levels>")
    return sorted(scene.parent.glob("*_scene.xml"))


def with_doctype(scenes, folder):
    """Copies that name their DTD, as xmllint needs to check a stream."""
    folder.mkdir(exist_ok=True)
    for scene in scenes:
        text = scene.read_text().replace("<scene", f'<!DOCTYPE scene SYSTEM "{DTD}"><scene', 1)
        (folder / scene.name).write_text(text)
    return [folder / it.name for it in scenes]


def compare(folder):
    large = Level(folder / "large")
    large.add(*scenery(100_000))
    assert subprocess.run([STVALIDATE, large.scene], capture_output=True).returncode == 0
    scene, name = real_level(folder / "one")
    scenes = many_levels(folder / "many", 500)
    table("Check", "stvalidate", "xmllint, streaming", "xmllint, whole", "Times faster", "Memory")
    megabytes = large.scene.stat().st_size / 1e6
    for title, ours, theirs, runs in [
        (f"100,000 nodes ({megabytes:.0f} MB)", large.scene, [large.scene], 15),
        (f"{name} with all its files", scene, [scene], 200),
        ("A folder of 500 levels", folder / "many", scenes, 9),
    ]:
        (own, peak), (streaming, _), (whole, _) = measure(
            [STVALIDATE, ours],
            ["xmllint", "--noout", "--stream", "--valid", *with_doctype(theirs, folder / "peer")],
            ["xmllint", "--noout", "--dtdvalid", DTD, *theirs],
            runs=runs,
        )
        times = (f"{it:.1f} ms" for it in (own, streaming, whole))
        row(title, *times, f"{min(streaming, whole) / own:.2f}", f"{peak:.0f} MB")


def with_triangles(level, count):
    level.walk_on(grid(round((count / 2) ** 0.5)))


def add_files(level, count):
    for i in range(count):
        path = level.media / f"src/{i % 200}/{i}.txt"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(str(i))
    git = "git -c user.name=bench -c user.email=bench -c gc.auto=0"
    subprocess.run(
        f"git init -q && git add -A && {git} commit -qm all",
        shell=True,
        cwd=level.media,
        check=True,
    )


def stage(path):
    def prepare(level, count):
        add_files(level, count)
        with (level.media / path).open("a") as file:
            file.write("\n")
        subprocess.run(["git", "add", path], cwd=level.media, check=True)

    return prepare


def spawns(level, count):
    level.add(
        *(
            node(f"enemy.goblin.{i // 3}.{i:06}", f"{i % 19 - 9} 1.4 {i % 17 - 8}")
            for i in range(count)
        )
    )


def with_scenery(level, count):
    level.add(*scenery(count))


def pieces(level, count):
    """Each mesh has a material of its own, which is not defined."""
    crate = level.mesh.read_bytes()
    for i in range(count):
        material = f"piece/{i:07}".encode()
        (level.media / f"meshes/piece{i}.mesh").write_bytes(crate.replace(CRATE_MATERIAL, material))
    level.add(*(node(f"piece{i}", f"{20 + i} 0 0", f"piece{i}.mesh") for i in range(count)))


def lost_materials(level, count):
    """As after the materials were renamed."""
    pieces(level, count)
    script = "".join(f"material part/{i:07}\n{{\n}}\n" for i in range(count))
    (level.media / "materials/parts.material").write_text(script)


def lost_textures(level, count):
    pieces(level, count)
    look = "{{\ntechnique\n{{\npass\n{{\ntexture_unit\n{{\ntexture old{}.png\n}}\n}}\n}}\n}}\n"
    script = "".join(f"material piece/{i:07}\n{look.format(i)}" for i in range(count))
    (level.media / "materials/pieces.material").write_text(script)
    for i in range(count):
        shutil.copy(level.icon, level.icon.with_name(f"new{i}.png"))


def misspelt_types(level, count):
    shape = '<shape type="sphere"><center x="0" y="0" z="0"/><radius value="1"/></shape>'
    bodies = "".join(f'<body name="kind{i}" type="2">{shape}</body>\n' for i in range(count))
    level.replace("</bodies>", f"{bodies}</bodies>", "catalog")
    level.add(*(node(f"scene-kimd{i}", f"{20 + i} 0 0") for i in range(count)))


def renamed_levels(level, count):
    """The index has none of the scenes, and as many lines for others."""
    for i in range(count):
        shutil.copy(level.scene, level.scene.with_name(f"new{i}_scene.xml"))
        shutil.copy(level.info, level.info.with_name(f"new{i}_info.xml"))
    lines = "".join(f'<level id="old{i}"/>\n' for i in range(count))
    level.replace("</levels>", f"{lines}</levels>", "index")


def expanded(argument, media):
    """As a shell would."""
    is_pattern = "*" in str(argument)
    return (
        sorted(it.relative_to(media) for it in media.glob(argument)) if is_pattern else [argument]
    )


SCENE = "levels/yard_scene.xml"
GROWING = [
    ("Check: nodes", 100_000, with_scenery, [SCENE]),
    (
        "Check: findings, all different",
        100_000,
        lambda it, n: it.add(
            *(node(f"scene-t{i}", mesh=f"m{i}.mesh", at="1,5 0 0") for i in range(n))
        ),
        [SCENE],
    ),
    (
        "Check: bodies in one place",
        100_000,
        lambda it, n: it.add(*(node(f"scene-crate.{i}", "-5 0 0") for i in range(n))),
        [SCENE],
    ),
    ("Check: spawns", 100_000, spawns, [SCENE]),
    ("Check: navmesh triangles", 200_000, with_triangles, [SCENE]),
    ("Check: triangles with routes", 2_800, with_triangles, [SCENE]),
    ("Check: meshes whose materials are all missing", 5_000, lost_materials, [SCENE]),
    ("Check: materials whose textures are all missing", 5_000, lost_textures, [SCENE]),
    ("Check: body types, all misspelt", 10_000, misspelt_types, [SCENE]),
    ("Check: levels, all listed under other ids", 1_000, renamed_levels, ["."]),
    ("Bodies: meshes", 2_000, pieces, ["bodies", "--replace", "meshes/piece*.mesh"]),
    ("Python rules: nodes", 100_000, with_scenery, ["--rules", EXAMPLES / "team_rules.py", SCENE]),
    ("Playtest: spawns", 10_000, spawns, ["playtest", "--player=kite", SCENE]),
    ("Map: nodes", 100_000, with_scenery, ["map", SCENE]),
    ("Hook, no level touched: files", 20_000, stage("notes.txt"), ["--staged"]),
    ("Hook, one level touched: files", 20_000, stage(SCENE), ["--staged"]),
]


def grow(folder, shapes=GROWING, runs=5):
    table("Work", "Size", "A tenth of it", "All of it", "Time grows", "Memory")
    for title, size, prepare, arguments in shapes:
        results = []
        for count in (size // 10, size):
            shutil.rmtree(folder / "media", ignore_errors=True)
            prepare(Level(folder / "media"), count)
            words = [it for each in arguments for it in expanded(each, folder / "media")]
            results += measure([STVALIDATE, *words], runs=runs, cwd=folder / "media")
        (small, _), (large, peak) = results
        growth_row(title, size, small, large, peak)


def scale(folder):
    grow(folder)
    scene, name = real_level(folder / "one")
    commands = [
        [STVALIDATE, *it, scene]
        for it in (
            ["playtest"],
            ["playtest", "--player=kite"],
            ["map"],
            ["--rules", EXAMPLES / "team_rules.py"],
        )
    ]
    print(
        "\n{}: playtest {:.1f} ms, with kite {:.1f} ms, map {:.1f} ms, Python rules {:.1f} ms".format(
            name, *(it[0] for it in measure(*commands, runs=30))
        )
    )
