"""What is in the release: binaries that need only their systems, and the credit that is due."""

import hashlib
import re
import shutil
import struct
import subprocess
import zipfile

import pytest
import tomllib
from support.ports import released

SYSTEMS = ("linux-x64", "linux-arm64", "macos-arm64", "macos-x64", "windows-x64")
# The C library's own versions of these differ between systems.
INEXACT = (
    r"qsort|(a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot)f?(_stret)?"
)


@pytest.fixture(scope="module")
def unpacked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("release")
    for pattern in ("sion_tower-*.zip", *(f"stvalidate-*-{it}.*" for it in SYSTEMS)):
        shutil.unpack_archive(released(pattern), folder)
    return folder


@pytest.fixture(params=["sion_tower/binaries/{}/*", "stvalidate-*-{}/stvalidate*"])
def binary(request, unpacked, system):
    (path,) = (it for it in unpacked.glob(request.param.format(system)) if it.suffix != ".py")
    return path


def on(family):
    return pytest.mark.parametrize("system", [it for it in SYSTEMS if it.startswith(family)])


def said(*command):
    return subprocess.check_output(command, text=True)


@on("macos")
def test_macos_binaries_link_only_to_the_system(binary):
    commands = said("llvm-objdump", "--macho", "--private-headers", binary)
    loaded = re.findall(r"cmd LC_(?:LOAD|LOAD_WEAK|REEXPORT)_DYLIB\n.*\n *name (\S+)", commands)
    assert loaded == ["/usr/lib/libSystem.B.dylib"]
    # In the module, a symbol that the system lacks would be looked for only when Blender loads it.
    undefined = said("llvm-nm", "-m", "-u", binary).splitlines()
    assert [it for it in undefined if not re.search(r"from libSystem| __?Py", it)] == []


@on("macos")
def test_macos_binaries_are_signed(binary):
    """As the kernel checks it: the signature has the hash of every page before it."""
    commands, data = (
        said("llvm-objdump", "--macho", "--private-headers", binary),
        binary.read_bytes(),
    )
    start = int(re.search(r"LC_CODE_SIGNATURE\n.*\n *dataoff (\d+)", commands)[1])
    magic, _, _, first_kind, first_offset = struct.unpack_from(">5I", data, start)
    assert (magic, first_kind) == (0xFADE0CC0, 0)
    directory = data[start + first_offset :]
    hashes, _, _, pages, limit, size, _, _, page_bits = struct.unpack_from(">5I4B", directory, 16)
    signed, page = data[:limit], 1 << page_bits
    wanted = b"".join(
        hashlib.sha256(signed[at : at + page]).digest() for at in range(0, limit, page)
    )
    assert limit == start and directory[hashes : hashes + pages * size] == wanted


@on("linux")
def test_linux_binaries_need_only_glibc_2_28(binary):
    headers = said("llvm-objdump", "--private-headers", binary)
    needed = {it.split(".")[0] for it in re.findall(r"NEEDED +(\S+)", headers)}
    assert "libc" in needed and {it for it in needed if not it.startswith("ld-")} <= {
        "libc",
        "libm",
        "libpthread",
        "libdl",
    }
    assert max(map(int, re.findall(r"GLIBC_2\.(\d+)", headers))) <= 28


@pytest.mark.parametrize("system", ["linux-x64", "linux-arm64"])
def test_the_extension_keeps_its_libraries_to_itself(unpacked, system):
    (module,) = unpacked.glob(f"sion_tower/binaries/{system}/*")
    assert said("llvm-nm", "-D", "--defined-only", "-j", module).split() == ["PyInit__native"]


@on("windows")
def test_windows_binaries_need_only_the_system_and_python(binary):
    needed = re.findall(r"DLL Name: (\S+)", said("llvm-objdump", "--private-headers", binary))
    others = {it for it in needed if not it.startswith("api-ms-win-crt-")}
    assert others == {"KERNEL32.dll", *["python3.dll"] * (binary.suffix == ".pyd")}


@on("")
def test_no_result_hangs_on_the_systems_maths(binary, system):
    if system.startswith("windows"):
        imports = re.findall(
            r"(?m)^ +\d+ +(\w+)$", said("llvm-objdump", "--private-headers", binary)
        )
    else:
        imports = said("llvm-nm", "-u", "-j", *["-D"] * system.startswith("linux"), binary).split()
    names = {it.lstrip("_").split("@")[0] for it in imports}
    assert "calloc" in names and not {it for it in names if re.fullmatch(INEXACT, it)}


def test_the_manifest_names_each_platform_and_credits_each_library(unpacked):
    addon = unpacked / "sion_tower"
    manifest = tomllib.loads((addon / "blender_manifest.toml").read_text())
    held = sorted(it.name for it in (addon / "binaries").iterdir())
    assert sorted(manifest["platforms"]) == held == sorted(SYSTEMS)
    credited = {
        name
        for it in manifest["copyright"]
        for names in re.findall(r"\((.*)\)", it)
        for name in names.split(", ")
    }
    licences = list((addon / "licences").iterdir())
    assert credited == {it.stem for it in licences}
    assert all("copyright" in it.read_text().lower() for it in licences)
    assert list(manifest["permissions"]) == ["files"]
    names = zipfile.ZipFile(released("sion_tower-*.zip")).namelist()
    assert "sion_tower/LICENSE" in names and not [it for it in names if it.endswith(".pyc")]
