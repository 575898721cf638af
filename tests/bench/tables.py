"""Prints the figures as Markdown, a row at a time."""


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def table(*headings):
    row(*headings)
    print("|" + "---|" * len(headings))


def growth_row(title, size, small_ms, large_ms, megabytes):
    times = f"{small_ms:.1f} ms", f"{large_ms:.1f} ms"
    row(title, f"{size:,}", *times, f"{large_ms / small_ms:.1f}x", f"{megabytes:.0f} MB")
