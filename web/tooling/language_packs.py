"""Each language's two payloads, as web/src/language/packs.ts opens them."""

import json

from physics.bridge import previews
from physics.export import LANGUAGES

from .languages import Compiled
from .page import data_element, payload_element
from .payloads import gzip


def add(page: str, languages: list[Compiled]) -> str:
    """Offer these languages too. A first picture needs them, so they go ahead of the others."""
    english = json.loads(previews())
    added = "".join(
        payload_element(f"language-{each.code}", gzip(_for_shell(each, english)))
        + payload_element(f"catalogue-{each.code}", gzip(each.python))
        for each in languages
    )
    first = payload_element("emscripten", b"").removesuffix("</script>\n")
    page = page.replace(first, added + first)
    names = json.loads(LANGUAGES.findall(page)[0]) | {each.code: each.name for each in languages}
    return LANGUAGES.sub(lambda _: data_element("languages", json.dumps(names)), page, count=1)


def _for_shell(language: Compiled, english: object) -> bytes:
    content = {
        "code": language.code,
        "decimalSign": language.decimal_sign,
        "messages": language.messages,
        "previews": changes(english, json.loads(previews(language.python))),
    }
    return json.dumps(content, ensure_ascii=False, separators=(",", ":")).encode()


def changes(old: object, new: object) -> object:
    """What differs, by key or by place in a list. A frame is mostly shapes, which never do."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return new
    return {key: changes(old.get(key), each) for key, each in new.items() if each != old.get(key)}
