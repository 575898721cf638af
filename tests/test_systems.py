"""Only validator/os knows which system it is on."""

import re

from support.paths import ROOT

# Each of these mishandles Unicode or long paths on Windows, or differs between systems.
CALLS = r"(?<![\w.>])(fopen|remove|rename|getenv|stat|mkdir|opendir|qsort|fnmatch|system|popen)\("
HEADERS = r"#include <(unistd|windows|dirent|fcntl|pthread|sys/\w+)\.h>"
CONDITIONS = r"_WIN32|__APPLE__|__linux__|__asm__"


def test_no_other_folder_calls_the_system():
    sources = [
        it
        for folder in ("validator", "blender_addon/native")
        for it in (ROOT / folder).rglob("*.[ch]*")
        if not it.is_relative_to(ROOT / "validator/os")
    ]
    found = [
        f"{it.relative_to(ROOT)}: {call[0]}"
        for it in sources
        for call in re.finditer(f"{CALLS}|{HEADERS}|{CONDITIONS}", it.read_text(encoding="utf-8"))
    ]
    assert len(sources) > 100 and found == []
