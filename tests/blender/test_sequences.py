"""Whatever people do, in any order, the tools lose nothing, break no level and keep nothing stale.

SEEDS=100-199 tries those seeds in place of the usual ones. A failure prints its steps.
"""

import pytest
from support.blender import Blender
from support.history import History
from support.seeds import seeds

STEPS = 50
WEIGHTS = {
    History.export: 8,
    History.export_as: 3,
    History.overwrite: 1,
    History.export_an_unsaved_file: 3,
    History.compare_with_a_fresh_export: 3,
    History.edit_between_exports: 4,
    History.load: 3,
    History.reopen: 4,
    History.save_on_windows: 2,
    History.edit: 6,
    History.edit_what_is_baked: 6,
    History.add_picture: 3,
    History.change_scenes: 4,
    History.fit_body: 2,
    History.undo_in_blender: 3,
    History.rename: 3,
    History.move: 1,
    History.remove: 2,
    History.remove_unused: 2,
    History.undo_files: 2,
    History.slip_and_fix: 2,
    History.edit_by_hand: 3,
    History.write_a_script: 1,
    History.break_a_file: 2,
    History.mend_files: 2,
    History.copy_from_a_mac: 1,
    History.colleague_works: 2,
    History.merge: 3,
}


@pytest.fixture(scope="module")
def other_blender():
    with Blender() as running:
        yield running


@pytest.mark.parametrize("seed", seeds("0-9"))
def test_no_history_loses_work_breaks_a_level_or_leaves_it_stale(
    blender, other_blender, media, seed
):
    other_blender.reset(media)
    history = History(blender, other_blender, media, seed)
    steps = history.chance.choices(list(WEIGHTS), list(WEIGHTS.values()), k=STEPS)
    steps.insert(STEPS // 2, History.export_beside_other_processes)
    for step in [*steps, History.compare_with_a_fresh_export]:
        print(f"-- {step.__name__}")
        step(history)
