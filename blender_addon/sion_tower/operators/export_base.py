"""What every export operator does: it runs the pipeline between redraws, and reports."""

from typing import Any

import bpy
from bpy.app.handlers import persistent
from bpy.app.translations import pgettext_iface as translate

from ..core import records
from ..host.messages import finish, note_lines, printable, problem_text
from ..stored import stamps

MOST_REPORTED = 12
# The steps of each export that is between two bakes.
_paused: set[Any] = set()


def problem_lines(result: records.Export, errors_only: bool = False) -> list[str]:
    return [
        printable(f"{problem_text(it)}; {it.help} [{it.rule}]")
        for it in result.found.problems
        if it.is_error or not errors_only
    ]


def _not_exported() -> str:
    return str(translate("Sion Tower: nothing was exported"))


def _files_in_words(result: records.Export) -> str:
    others = {
        translate("{count} unchanged"): result.unchanged,
        translate("{count} reused from the game"): len(result.reused),
        translate("{count} removed"): len(result.removed),
    }
    files = [translate("{count} written").format(count=len(result.written))]
    files += [words.format(count=count) for words, count in others.items() if count]
    return ", ".join(files)


class ExportOperator(bpy.types.Operator):
    """A subclass has begin(context), which gives the steps, and conclude(context, result)."""

    last_path = ""  # of the last export that was written
    _steps: Any = None
    _timer: Any = None

    def refuse(self, reasons: list[str]) -> set[str]:
        left = len(reasons) - MOST_REPORTED
        more = [translate("and {count} more").format(count=left)] if left > 0 else []
        self.report({"ERROR"}, "\n".join([_not_exported(), *reasons[:MOST_REPORTED], *more]))
        return {"CANCELLED"}

    def report_result(
        self, context: bpy.types.Context, result: records.Export, summary: str, **fields: object
    ) -> set[str]:
        """`summary` is a format of these fields and `files`."""
        notes = note_lines(result.found.notes)
        if not result.is_written:
            # An object that was left out may be the cause.
            return self.refuse(problem_lines(result, errors_only=True) + notes)
        ExportOperator.last_path = result.path
        stamps.keep(context.scene, result.stamp)
        summary = summary.format(files=_files_in_words(result), **fields)
        return finish(self, summary, notes + problem_lines(result))

    def _restart_timer(self, context: bpy.types.Context) -> None:
        """Ticks pile up during a bake, and would start the next before anything is drawn."""
        if self._timer:
            context.window_manager.event_timer_remove(self._timer)
        self._timer = context.window_manager.event_timer_add(0.1, window=context.window)

    def _step(self, context: bpy.types.Context) -> set[str]:
        try:
            what, part = next(self._steps)
        except StopIteration as end:
            return self.conclude(context, end.value)
        except RuntimeError as error:
            return self.refuse([printable(str(error))])
        context.window_manager.progress_update(part)
        if self.options.is_invoke and not bpy.app.background:
            doing = translate("Baking. Press Esc to cancel.")
            context.workspace.status_text_set(printable(f"{doing}  {what}: {part:.0%}"))
            self._restart_timer(context)
        return {"RUNNING_MODAL"}

    def cancel(self, context: bpy.types.Context) -> None:
        """Also called when the file browser is closed, before anything has begun."""
        if self._steps is None:
            return
        _paused.discard(self._steps)
        self._steps.close()
        context.window_manager.progress_end()
        if self._timer:
            context.window_manager.event_timer_remove(self._timer)
            context.workspace.status_text_set(None)

    def modal(self, context: bpy.types.Context, event: bpy.types.Event) -> set[str]:
        outcome = {"CANCELLED"}
        try:
            if event.type == "ESC" or self._steps not in _paused:
                self.report({"WARNING"}, _not_exported())
            else:
                is_due = event.type == "TIMER" and self._timer.time_duration > 0
                outcome = self._step(context) if is_due else {"RUNNING_MODAL"}
        finally:
            if outcome != {"RUNNING_MODAL"}:
                self.cancel(context)
        return outcome

    def execute(self, context: bpy.types.Context) -> set[str]:
        """From the dialog, bakes go on between redraws. A script waits for them."""
        try:
            self._steps = self.begin(context)
        except RuntimeError as error:
            return self.refuse([printable(str(error))])
        context.window_manager.progress_begin(0, 1)
        try:
            while (outcome := self._step(context)) == {"RUNNING_MODAL"}:
                if self._timer:
                    _paused.add(self._steps)
                    context.window_manager.modal_handler_add(self)
                    break
        finally:
            if not self._timer:
                self.cancel(context)
        return outcome


@persistent
def _end_paused(*unused: object) -> None:
    """Another window can undo or load, which frees the data that the steps hold."""
    while _paused:
        _paused.pop().close()


HANDLERS = tuple(
    (getattr(bpy.app.handlers, it), _end_paused) for it in ("load_pre", "undo_pre", "redo_pre")
)
