"""The kernel's half of `physics.show`."""

from base64 import b64encode
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import Any

import anywidget
import traitlets

from physics.errors import InputError
from physics.export import SCRIPT, SplitPage, built_page
from physics.hosts.embeds import Embed
from physics.setups.setup import Setup, edit


def _saved(setup: Setup) -> dict[str, object]:
    if functions := setup.params.functions():
        raise InputError(
            "{parameter} cannot be shown: a function stays in the kernel, so use simulate",
            functions[0],
        )
    return {**setup.params.saved(), **setup.options.saved()}


def _named(setup: Setup) -> dict[str, object]:
    """With those that are derived from others, which no link or file holds."""
    groups = setup.params, setup.options
    return {name: getattr(group, name) for group in groups for name in group.specs()}


class LabWidget(anywidget.AnyWidget):
    """Each parameter and view option is a trait, which can be read, set, observed and linked."""

    _esm = Path(__file__).with_name("widget.js").read_text("utf-8")
    _values = traitlets.Dict().tag(sync=True)  # either side may change these
    _attributes = traitlets.Dict().tag(sync=True)  # of the element, for a new view
    _poster = traitlets.Dict().tag(sync=True)

    def __init__(self, embed: Embed) -> None:
        self._embed = embed
        super().__init__(_values=_saved(embed.setup), _attributes=embed.attributes())
        self.add_traits(**{name: _Parameter(each) for name, each in _named(embed.setup).items()})
        self.observe(self._follow_page, "_values")
        self.on_msg(self._send_file)

    @property
    def scene(self) -> str:
        return self._embed.setup.scene

    @property
    def params(self) -> Mapping[str, object]:
        """What `simulate` takes to repeat the run. Assigning to it is the same as `set`."""
        return MappingProxyType(self._embed.setup.params.saved())

    @params.setter
    def params(self, values: Mapping[str, object]) -> None:
        self.set(**values)

    def set(self, **values: object) -> None:
        """Change several values as one edit. An InputError leaves all as they were."""
        self._adopt(edit(self._embed.setup, values).setup)

    def _follow_page(self, change: object) -> None:
        assignment = self._embed.setup.assignment
        self._adopt(Setup.from_values(self.scene, self._values)._replace(assignment=assignment))

    def _adopt(self, setup: Setup) -> None:
        values = _saved(setup)
        if setup == self._embed.setup:
            return
        self._embed = self._embed._replace(setup=setup)
        with self.hold_sync(), self.hold_trait_notifications():
            self._values, self._attributes, self._poster = values, self._embed.attributes(), {}
            for name, value in _named(setup).items():
                traitlets.Any.set(self.traits()[name], self, value)

    def _send_file(self, widget: object, request: Mapping[str, str], buffers: object) -> None:
        name, page = request["file"], SplitPage(built_page())
        self.send({"file": name}, [page.script.encode() if name == SCRIPT else page.payloads[name]])

    def __repr__(self) -> str:
        return f"<Contact Lab: {self.scene}>"

    def _repr_mimebundle_(self, **kwargs: Any) -> Any:
        """With the picture, for viewers that run no widgets."""
        try:
            embed, svg = self._embed, self._embed.poster()
        except InputError:  # an edit has left `until` without its event, or the ghost impossible
            svg = (embed := self._embed._replace(cues={})).poster()
        source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
        self._poster = {"src": source, **embed.poster_attributes()}
        data, metadata = super()._repr_mimebundle_(**kwargs) or ({}, {})
        return {**data, "image/svg+xml": svg}, metadata


class _Parameter(traitlets.Any):
    """Setting it is an edit of the set-up, which checks the value and may move others."""

    def set(self, obj: Any, value: object) -> None:
        obj.set(**{str(self.name): value})
