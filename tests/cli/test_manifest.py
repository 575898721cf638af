"""A manifest is read however it was saved, and one that is damaged stops all that needs it."""

import json

import pytest
from support.level import stvalidate
from support.manifests import backwards, manifest
from support.paths import EXAMPLES, ROOT, snapshot, writable_copy


@pytest.fixture
def media(tmp_path):
    return writable_copy(ROOT / "tests/fixtures/release-a05567f/media", tmp_path / "media")


def rename(media, old, new):
    result = stvalidate("level", "rename", old, new, "--media", media)
    assert result.returncode == 0, result.stderr
    return media / f"levels/{new}_export.json"


def test_the_example_follows_the_schema():
    assert manifest(EXAMPLES / "media/levels/moonwell_export.json")["light"]["key"]


def test_a_rename_migrates_format_1_whole(media):
    old = json.loads((media / "levels/crypt_export.json").read_bytes())
    rename(media, "crypt", "tomb")
    new = manifest(rename(media, "tomb", "crypt"))
    assert new.pop("main_files") == {"crypt_scene.xml": old.pop("scenes")["crypt_scene.xml"]}
    assert new.pop("former_names") == ["cellar_scene.xml"]
    assert new["baked"][new["light"].pop("key")] == "crypt_light.png"
    assert new == {**old, "format": 2}


FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "windows": lambda text: text.replace("\n", "\r\n").encode(),
    "backwards": lambda text: json.dumps(backwards(json.loads(text))).encode(),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("is_migrated", [False, True])
def test_it_is_read_however_it_was_saved(media, tmp_path, form, is_migrated):
    path = rename(media, "crypt", "tomb") if is_migrated else media / "levels/crypt_export.json"
    old = path.name.removesuffix("_export.json")
    wanted = rename(writable_copy(media, tmp_path / "plain"), old, "well").read_bytes()
    path.write_bytes(FORMS[form](path.read_bytes().decode()))
    line_end = b"\r\n" if form == "windows" else b"\n"
    assert rename(media, old, "well").read_bytes() == wanted.replace(b"\n", line_end)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"format":\t2', '"format":\t3', "update the add-on"),
        ('"format":\t2', '"format":\t"2"', '"format" is not as an export writes it'),
        ('"format":\t2', '"format":\t1.5', '"format" is not'),
        ('"files":', '"filez":', '"files" is not'),
        ('"files":\t{', '"files": {"a.mesh": 7,', '"a.mesh" is not'),
        ('"bodies":', '"bodies": [], "others":', '"bodies" is not'),
        ('["cellar', '[null, "cellar', '"former_names" is not'),
        ('"best"', '"round"', '"scene-tomb.001" is not'),
        ("[[1, ", "[[", '"scene-tomb.001" is not'),
        ("[[1, ", '[["1", ', '"scene-tomb.001" is not'),
        ('\t"files"', '<<<<<<< HEAD\n=======\n>>>>>>> other\n\t"files"', "finish the merge"),
        ("\n}\n", "", "not valid JSON"),
    ],
)
def test_a_damaged_or_later_one_is_named_and_nothing_is_lost(media, old, new, said):
    path = rename(media, "crypt", "tomb")
    text = path.read_bytes().decode()
    assert old in text
    path.write_bytes(text.replace(old, new).encode())
    before = snapshot(media)
    for words in (("rename", "tomb", "well"), ("remove", "tomb")):
        result = stvalidate("level", *words, "--media", media)
        assert result.returncode and path.name in result.stderr and said in result.stderr
    assert snapshot(media) == before
