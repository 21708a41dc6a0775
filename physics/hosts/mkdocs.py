"""The MkDocs plugin. It checks and completes each <contact-lab> element that a page holds."""

import re
from html import unescape
from html.parser import HTMLParser
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from markdown import Extension, Markdown
from markdown.treeprocessors import Treeprocessor
from mkdocs.config.base import LegacyConfig
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.plugins import BasePlugin
from mkdocs.structure.files import Files
from mkdocs.structure.pages import Page
from mkdocs.utils import get_relative_url

from physics.errors import InputError
from physics.export import export_split
from physics.hosts.embeds import LIGHT_BY_DEFAULT, Embed, poster_name, start_tag, write_poster

TAG = "contact-lab"
FOLDER, POSTER_FOLDER = "assets/contact-lab", "assets/contact-lab-posters"
# The attributes that are HTML's own, and no keys of a link.
ORDINARY = re.compile(r"id|class|style|title|hidden|role|slot|part|tabindex|dir|(data-|aria-|on).*")
MARGIN = "margin-bottom:1em"  # as after a paragraph
FIGURE_LINK = re.compile(r"#([^?]+)\?(.*)")


class _Links(Treeprocessor):
    """Rewrites `[text](#figure?keys)` before MkDocs looks for an anchor of that whole name."""

    def run(self, root: Element) -> None:
        for link in root.iter("a"):
            if found := FIGURE_LINK.fullmatch(link.get("href", "")):
                figure, query = found.groups()
                link.attrib |= {"href": f"#{figure}", "data-lab": figure, "data-set": query}


class _Syntax(Extension):
    def extendMarkdown(self, md: Markdown) -> None:
        md.block_level_elements.append(TAG)
        md.treeprocessors.register(_Links(md), TAG, priority=1)


class Tag(NamedTuple):
    text: str
    start: int  # in the page's HTML
    attributes: dict[str, str | None]
    ids: list[str]  # its own, and those of the elements around it


class _Tags(HTMLParser):
    """Finds the figures and the links that drive them. Code and comments hold neither."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self.labs: list[Tag] = []
        self.links: list[Tag] = []
        self._open: list[tuple[str, str | None]] = []
        self._line_starts = [0, *(newline.end() for newline in re.finditer("\n", html))]
        self.feed(html)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes, (line, column) = dict(attrs), self.getpos()
        self._open.append((tag, attributes.get("id")))
        if tag == TAG or "data-lab" in attributes:
            ids = [each for _, each in self._open if each]
            start = self._line_starts[line - 1] + column
            found = Tag(self.get_starttag_text() or "", start, attributes, ids)
            (self.labs if tag == TAG else self.links).append(found)

    def handle_endtag(self, tag: str) -> None:
        while any(name == tag for name, _ in self._open) and self._open.pop()[0] != tag:
            pass


def _failure(page: Page, quoted: str, refusal: InputError) -> PluginError:
    """It names the first line of the source that holds `quoted`, however that is spaced."""
    pattern = r"\s+".join(map(re.escape, unescape(quoted).split()))
    source = unescape(page.file.content_string)
    found = re.search(pattern, source)
    line = f":{source.count(chr(10), 0, found.start()) + 1}" if found else ""
    return PluginError(f"{page.file.src_uri}{line}: contact-lab: {refusal}")


class ContactLabPlugin(BasePlugin[LegacyConfig]):  # type: ignore[no-untyped-call]
    def on_config(self, config: MkDocsConfig) -> None:
        self._posters: set[str] = set()
        config.markdown_extensions.append(_Syntax())  # type: ignore[arg-type]

    def on_page_content(self, html: str, *, page: Page, config: MkDocsConfig, files: Files) -> str:
        tags = _Tags(html)
        # The Material theme has a setting of its own.
        site_lang = str(config.theme.get("language") or config.theme.locale)
        figures: dict[str, Embed] = {}
        for lab in reversed(tags.labs):
            keys = {
                key: each for key, each in lab.attributes.items() if not ORDINARY.fullmatch(key)
            }
            try:
                embed = Embed.from_markup(keys, site_lang)
            except InputError as refusal:
                raise _failure(page, lab.text, refusal) from refusal
            figures |= dict.fromkeys(lab.ids, embed)
            rest = html[lab.start + len(lab.text) :]
            html = html[: lab.start] + self._opening(lab, embed, page) + rest
        for link in tags.links:
            self._check(link, figures, page)
        if not tags.labs:
            return html
        script = {"src": get_relative_url(f"{FOLDER}/contact-lab.js", page.url), "defer": ""}
        return f"{html}\n{LIGHT_BY_DEFAULT}{start_tag('script', script)}</script>"

    def on_post_build(self, *, config: MkDocsConfig) -> None:
        export_split(Path(config.site_dir, FOLDER))
        for svg in self._posters:
            write_poster(svg, Path(config.site_dir, POSTER_FOLDER))

    def _opening(self, lab: Tag, embed: Embed, page: Page) -> str:
        own = {key: each or "" for key, each in lab.attributes.items() if ORDINARY.fullmatch(key)}
        attributes = embed.attributes()
        style = ";".join(filter(None, [attributes["style"], MARGIN, own.get("style")]))
        self._posters.add(svg := embed.poster())
        source = get_relative_url(f"{POSTER_FOLDER}/{poster_name(svg)}", page.url)
        poster = start_tag("img", {"src": source, **embed.poster_attributes(own.get("title", ""))})
        closing = f"</{TAG}>" if lab.text.endswith("/>") else ""  # HTML would leave it open
        return start_tag(TAG, {**own, **attributes, "style": style}) + poster + closing

    def _check(self, link: Tag, figures: dict[str, Embed], page: Page) -> None:
        figure, query = (link.attributes.get(key) or "" for key in ("data-lab", "data-set"))
        try:
            if figure not in figures:
                raise InputError("no figure on this page has the id {id!r}", id=figure)
            figures[figure].check_link(query)
        except InputError as refusal:
            written = f"#{figure}?{query}"
            quoted = written if written in unescape(page.file.content_string) else link.text
            raise _failure(page, quoted, refusal) from refusal
