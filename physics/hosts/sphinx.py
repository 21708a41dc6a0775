"""The Sphinx extension: the directive `contact-lab`, and the role of that name that drives it."""

import posixpath
from collections.abc import Callable
from pathlib import Path
from zlib import crc32

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.util import logging
from sphinx.util.docutils import ReferenceRole, SphinxDirective
from sphinx.util.typing import ExtensionMetadata
from sphinx.writers.html5 import HTML5Translator

from physics.errors import InputError
from physics.export import export_split
from physics.hosts.embeds import LIGHT_BY_DEFAULT, Embed, poster_name, start_tag, write_poster

FOLDER = "contact-lab"  # in _static
PRINTED_SCALE = 60  # %, so that the widest picture fits a line; a pixel is a point in the PDF

logger = logging.getLogger(__name__)


class LabNode(nodes.General, nodes.Element):
    """It holds only the author's `keys` and `site_lang`, so one doctree serves every builder."""

    def embed(self) -> Embed:
        return Embed.from_markup(self["keys"], self["site_lang"])


class LinkNode(nodes.inline):
    """Prose that sends a `query` of link keys to a `figure`. Without one, it is just its words."""


class AnyOption(dict[str, Callable[[str], str | None]]):
    """Each scene has its own keys, and a better message for an unknown one than docutils has."""

    def __bool__(self) -> bool:
        return True

    def __missing__(self, name: str) -> Callable[[str], str | None]:
        line_break = "\n" if name == "question" else " "
        return lambda text: text.replace("\n", line_break) if text else None


class LabDirective(SphinxDirective):
    required_arguments = 1
    has_content = True
    option_spec = AnyOption()

    def run(self) -> list[nodes.Node]:
        own = ("name", "class", "alt")
        keys = {key: value for key, value in self.options.items() if key not in own}
        lab = LabNode(keys={**keys, "scene": self.arguments[0]}, alt=self.options.get("alt") or "")
        lab["site_lang"] = self.config.language
        figure = nodes.figure(classes=(self.options.get("class") or "").split(), is_lab=True)
        try:
            lab.embed()
        except InputError as refusal:  # the figure stays, so that references to it are not errors
            logger.error("contact-lab: %s", refusal, location=self.get_location())
        else:
            figure += lab
        body = self.parse_content_to_nodes()
        if body and isinstance(first := body[0], nodes.paragraph):
            caption = nodes.caption(first.rawsource, "", *first.children)
            caption.source, caption.line = first.source, first.line
            figure += caption
            body = body[1:]
        if body:
            figure += nodes.legend("", *body)
        self.set_source_info(lab)
        self.set_source_info(figure)
        if not nodes.make_id(self.options.get("name") or ""):
            # The "id1" that docutils would give it is not unique in a single page of many files.
            serial = self.env.new_serialno("contact-lab")
            figure["ids"].append(f"contact-lab-{crc32(self.env.docname.encode()):08x}-{serial}")
        if self.options.get("name"):
            self.add_name(figure)
        return [figure]


class LabRole(ReferenceRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        label, _, query = self.target.removeprefix("#").partition("?")
        link = LinkNode(self.rawtext, self.title, label=label, query=query)
        self.set_source_info(link)
        return [link], []


def connect_links(app: Sphinx, doctree: nodes.document) -> None:
    """It runs after the table of contents has copied the headings, so its copies stay words."""
    labs = (each for each in doctree.findall(nodes.figure) if each.get("is_lab"))
    figures = {name: figure for figure in labs for name in figure["names"]}
    for link in doctree.findall(LinkNode):
        name = nodes.fully_normalize_name(link["label"])
        try:
            if name not in figures:
                raise InputError("no figure on this page has the label {label!r}", label=name)
            for lab in figures[name].findall(LabNode):
                lab.embed().check_link(link["query"])
                link["figure"] = figures[name]["ids"][0]  # its other ids go on empty spans
        except InputError as refusal:
            logger.error("contact-lab: %s", refusal, location=link)


def runs_scripts(builder: Builder) -> bool:
    return builder.format == "html" and builder.name != "epub"


def visit_lab(translator: HTML5Translator, lab: LabNode) -> None:
    builder, embed = translator.builder, lab.embed()
    name = write_poster(embed.poster(), Path(builder.outdir, builder.imagedir))
    poster = {"src": posixpath.join(builder.imgpath, name), **embed.poster_attributes(lab["alt"])}
    if runs_scripts(builder):
        element = start_tag("contact-lab", embed.attributes())
        translator.body.append(f"{element}{start_tag('img', poster)}</contact-lab>\n")
    else:
        translator.body.append(start_tag("img", poster | {"style": "max-width:100%"}) + "</img>\n")
    raise nodes.SkipNode


def visit_link(translator: HTML5Translator, link: LinkNode) -> None:
    if not ((figure := link.get("figure")) and runs_scripts(translator.builder)):
        raise nodes.SkipDeparture
    attributes = {"href": f"#{figure}", "data-lab": figure, "data-set": link["query"]}
    translator.body.append(start_tag("a", {"class": "reference internal", **attributes}))


def depart_link(translator: HTML5Translator, link: LinkNode) -> None:
    translator.body.append("</a>")


def write_stills(app: Sphinx, doctree: nodes.document, docname: str) -> None:
    """Outside HTML a figure is a PDF in LaTeX, or else its description."""
    if app.builder.format == "html":
        return
    for lab in list(doctree.findall(LabNode)):
        image = _printed(lab, Path(app.outdir)) if app.builder.format == "latex" else None
        lab.replace_self(image or nodes.paragraph(text=lab["alt"] or lab.embed().description()))


def _printed(lab: LabNode, directory: Path) -> nodes.image | None:
    try:
        from vl_convert import svg_to_pdf
    except ImportError:
        logger.warning(
            "contact-lab: a picture for LaTeX needs vl-convert-python: install contact-lab[sphinx]",
            location=lab,
        )
        return None
    svg = lab.embed().poster("light")
    name = poster_name(svg, ".pdf")
    (directory / name).write_bytes(svg_to_pdf(svg))
    # "?" tells Sphinx that this is no source file, to be looked for and copied.
    image = nodes.image(uri=name, candidates={"?": name})
    if not lab.embed().charts:  # with no scale, Sphinx shrinks a tall picture to fit the page
        image["scale"] = PRINTED_SCALE
    return image


def copy_lab(app: Sphinx) -> None:
    if runs_scripts(app.builder):
        export_split(Path(app.outdir, "_static", FOLDER))


def add_script(
    app: Sphinx, page: str, template: str, context: dict[str, str], doctree: nodes.document | None
) -> None:
    if runs_scripts(app.builder) and doctree and doctree.next_node(LabNode) is not None:
        app.add_js_file(f"{FOLDER}/contact-lab.js", loading_method="defer")
        context["metatags"] = context.get("metatags", "") + LIGHT_BY_DEFAULT


def setup(app: Sphinx) -> ExtensionMetadata:
    app.require_sphinx((7, 4))
    app.add_directive("contact-lab", LabDirective)
    app.add_role("contact-lab", LabRole())
    app.add_node(LabNode, html=(visit_lab, None))
    app.add_node(LinkNode, html=(visit_link, depart_link))
    app.connect("builder-inited", copy_lab)
    app.connect("doctree-read", connect_links, priority=900)
    app.connect("doctree-resolved", write_stills)
    app.connect("html-page-context", add_script)
    return {"env_version": 3, "parallel_read_safe": True, "parallel_write_safe": True}
