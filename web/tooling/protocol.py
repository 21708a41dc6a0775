"""Write web/src/lab/protocol.ts from the commands' methods and the types in physics/lab/protocol/.

Run `.venv/bin/python -m web.tooling.protocol` after changing them; a test fails until then.
"""

import inspect
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import is_dataclass
from pkgutil import resolve_name
from types import NoneType, UnionType
from typing import (
    Literal,
    NotRequired,
    TypeVar,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from physics.book.files import LARGEST_FILE
from physics.bridge import Bridge
from physics.hosts.embeds import HEIGHTS, TALL_CONTROLS
from physics.lab.protocol import frames
from physics.lab.protocol.encoding import camel_case
from physics.lab.tools.base import TOOLS
from physics.scenes import shapes
from physics.setups.links import LESSON_KEYS, PAGE_KEYS

from .toolchain import WEB

FILE = WEB / "src" / "lab" / "protocol.ts"
HEADER = "// Generated from physics/lab/ by web/tooling/protocol.py."
ROOTS = frames.FrameReply, frames.Channels
# What the shell must know before Python runs, or before it sends anything.
CONSTANTS = {
    "LARGEST_FILE": LARGEST_FILE,
    "PAGE_KEYS": PAGE_KEYS,
    "LESSON_KEYS": LESSON_KEYS,
    "EMBED_HEIGHTS": HEIGHTS,
    "TALL_CONTROLS": TALL_CONTROLS,
}
PRIMITIVES: dict[object, str] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    memoryview: "Uint8Array",
    NoneType: "null",
    None: "null",
    object: "unknown",
    shapes.Shape: "Shape",
    shapes.Points: "number[]",
}
# The unions that keep their names. Any other alias is written out in place.
ALIASES = {
    "physics.lab.protocol.channels": ("Activity",),
    "physics.lab.protocol.results": ("Result",),
    "physics.parameters.inputs": ("Input", "Options"),
    "physics.scenes.dashboard": ("Figure",),
}


class Translator:
    def __init__(self) -> None:
        self._aliases = {
            getattr(sys.modules[module], name): name
            for module, names in ALIASES.items()
            for name in names
        }
        self._records: dict[str, type] = {}
        self.declarations: dict[str, str] = {}
        for alias, name in self._aliases.items():
            meaning = self._spelled_out(alias)
            self.declarations[name] = f"export type {name}{_parameters(alias)} = {meaning};"

    def refer(self, hint: object) -> str:
        """The TypeScript for a type, declaring any record that it names."""
        if hint in self._aliases:
            return self._aliases[hint]
        return self._spelled_out(hint)

    def _spelled_out(self, hint: object) -> str:
        origin, arguments = get_origin(hint), get_args(hint)
        if hint in PRIMITIVES:
            return PRIMITIVES[hint]
        if isinstance(hint, TypeVar):
            return hint.__name__
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(dict.fromkeys(map(self.refer, arguments)))
        if origin in (list, Sequence) or (origin is tuple and ... in arguments):
            item = self.refer(arguments[0])
            return f"({item})[]" if " | " in item else f"{item}[]"
        if origin is tuple:
            return f"[{', '.join(map(self.refer, arguments))}]"
        if origin in (dict, Mapping):
            return f"Record<string, {self.refer(arguments[1])}>"
        if origin is not None:
            return f"{self.refer(origin)}<{', '.join(map(self.refer, arguments))}>"
        if isinstance(hint, type):
            return self._declare(hint)
        raise TypeError(f"{hint!r} has no form in TypeScript")

    def _declare(self, record: type) -> str:
        name = record.__name__
        if name not in self._records:
            self._records[name] = record
            self.declarations[name] = _comment(record) + self._body(record)
        if self._records[name] is not record:
            raise TypeError(f"two types are called {name}")
        return name

    def _body(self, record: type) -> str:
        name, hints = record.__name__, get_type_hints(record, include_extras=True)
        if issubclass(record, tuple):
            items = ", ".join(f"{field}: {self.refer(hint)}" for field, hint in hints.items())
            return f"export type {name} = [{items}];"
        if not (is_typeddict(record) or is_dataclass(record)):
            raise TypeError(f"{record!r} has no form in JSON")
        lines = [f"export interface {name}{_parameters(record)} {{"]
        for field, hint in hints.items():
            key = camel_case(field) if is_dataclass(record) else field
            key = key if key.isidentifier() else json.dumps(key)
            if get_origin(hint) is NotRequired:
                key, hint = f"{key}?", get_args(hint)[0]
            lines.append(f"  {key}: {self.refer(hint)};")
        return "\n".join([*lines, "}"])


def _parameters(generic: object) -> str:
    variables = getattr(generic, "__parameters__", ())
    return f"<{', '.join(f'{each.__name__} = unknown' for each in variables)}>" if variables else ""


def _comment(record: type) -> str:
    text = inspect.cleandoc(vars(record).get("__doc__") or "")
    if not text or text.startswith(f"{record.__name__}("):  # Python's own, for want of one
        return ""
    return f"/** {' '.join(text.split())} */\n"


def _commands(translator: Translator) -> Iterator[str]:
    """Each as a method, from the command to its answer."""
    owners = {"": Bridge, **{f"{name}.": resolve_name(path) for name, path in TOOLS.items()}}
    for prefix, owner in owners.items():
        for verb, method in inspect.getmembers(owner, inspect.isfunction):
            if verb.startswith("do_"):
                name, signature = json.dumps(prefix + verb[3:]), inspect.signature(method)
                fields = [f"type: {name}"]
                for each in list(signature.parameters.values())[1:]:
                    key = camel_case(each.name) + ("" if each.default is each.empty else "?")
                    fields.append(f"{key}: {translator.refer(each.annotation)}")
                answer = translator.refer(signature.return_annotation)
                yield f"  {name}(command: {{ {'; '.join(fields)} }}): {answer};\n"


def _shapes(translator: Translator) -> Iterator[str]:
    for make in shapes.PAINTED:
        arguments = inspect.signature(make).parameters.values()
        fields = "; ".join(
            f"{each.name}: {translator.refer(each.annotation)}" for each in arguments
        )
        yield f'\n  | {{ kind: "{make.__name__}"; {fields} }}'


def typescript() -> str:
    translator = Translator()
    for root in ROOTS:
        translator.refer(root)
    commands = "".join(_commands(translator))
    translator.declarations["Commands"] = f"export interface Commands {{\n{commands}}}"
    translator.declarations["Shape"] = f"export type Shape ={''.join(_shapes(translator))};"
    declarations = (text for _, text in sorted(translator.declarations.items()))
    command = "export type Command = Parameters<Commands[keyof Commands]>[0];"
    reply = "export type Reply = FrameReply & Partial<Channels>;"
    constants = (
        f"export const {n} = {json.dumps(each)} as const;" for n, each in CONSTANTS.items()
    )
    return "\n\n".join([HEADER, *constants, *declarations, command, reply]) + "\n"


if __name__ == "__main__":
    FILE.write_text(typescript(), "utf-8", newline="\n")
