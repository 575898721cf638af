"""What the operators share."""

import bpy

from ..host.messages import printable


class Operator(bpy.types.Operator):
    """A subclass has run(context). Its RuntimeError is shown as a message, not a traceback."""

    def fail(self, error: RuntimeError) -> set[str]:
        self.report({"ERROR"}, printable(str(error)))
        return {"CANCELLED"}

    def execute(self, context: bpy.types.Context) -> set[str]:
        try:
            self.run(context)
        except RuntimeError as error:
            return self.fail(error)
        return {"FINISHED"}


class ObjectModeOperator(Operator):
    bl_options = {"REGISTER", "UNDO"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return bool(context.mode == "OBJECT")
