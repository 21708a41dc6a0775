"""What the tools for sound and video share."""

from typing import TypeVar, cast

from physics.errors import InputError
from physics.lab.tools.base import Tool
from physics.lab.tools.data import DataTool

C = TypeVar("C")


class Source(Tool):
    """It adds measurements to the Data tool, and edits the one that is shown."""

    companions = ("data",)

    @property
    def data(self) -> DataTool:
        return cast(DataTool, self.toolbox["data"])


def given(needed: C | None) -> C:
    if not needed:
        raise InputError("No recording is open for that.")
    return needed
