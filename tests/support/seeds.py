import os


def seeds(usual):
    """SEEDS=100-199 gives those in place of the usual ones, and SEEDS=7,42 those two."""
    spans = [it.split("-") for it in os.environ.get("SEEDS", usual).split(",")]
    return [seed for it in spans for seed in range(int(it[0]), int(it[-1]) + 1)]
