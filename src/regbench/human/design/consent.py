"""The consent text, which the researcher writes in Markdown."""

import re
from pathlib import Path

from regbench.human.design.scales import SCALES, Scale
from regbench.storage.decoding import read_text

CONSENT_FILE = "consent.txt"


def default_consent(scale: Scale) -> str:
    """Return the text that a new study starts with, for the researcher to replace."""
    return (
        f"In this study you will read short texts and {scale.task}.\n\n"
        "Taking part is voluntary, and you can stop at any time by closing this page. We store "
        f"{scale.stored}, any comments and optional details that you give, and your participant "
        "id. The id is used to pay you and to let you resume. Ratings may be published under a "
        "pseudonym, without your id or your details.\n\n"
        "To have your data erased, send the researcher a message through the site that brought "
        "you here.\n"
    )


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.casefold())


def consent_fault(folder: Path) -> str:
    """Say why the text cannot be put before real raters, or return nothing if it can."""
    words = _words(read_text(folder / CONSENT_FILE))
    if not words:
        return "is empty"
    if any(words == _words(default_consent(scale)) for scale in SCALES.values()):
        return "is still the default text"
    return ""


def consent_html(folder: Path) -> str:
    """Render the study's consent text as HTML."""
    # Text pasted from a word processor has no-break spaces, which Markdown does not take as spaces.
    return _render_markdown(read_text(folder / CONSENT_FILE).replace("\xa0", " "))


def _with_scheme(address: str) -> str:
    """Add a missing scheme, without which a link would lead to the study's own server."""
    if re.fullmatch(r"[^/:@]+@[^/:@]+", address):
        return f"mailto:{address}"
    return f"https://{address}" if re.match(r"[\w-]+(\.[\w-]+)+([/?#]|$)", address) else address


def _render_markdown(text: str, indents_left: int = 5) -> str:
    """Render Markdown so that raw HTML stays text and every line break is kept."""
    from markdown_it import MarkdownIt  # the jobs' conda envs do not have it

    # A picture would be fetched from another host, so it becomes a link.
    markdown = MarkdownIt("js-default", {"breaks": True}).disable("image")
    tokens = markdown.parse(text)
    for token in tokens:
        if token.type == "code_block" and indents_left:  # an indented list is still a list
            token.type, token.content = (
                "html_block",
                _render_markdown(token.content, indents_left - 1),
            )
        for link in (child for child in token.children or () if child.type == "link_open"):
            link.attrs["href"] = _with_scheme(str(link.attrs["href"]))
            link.attrs |= {"target": "_blank", "rel": "noopener noreferrer"}  # keep the study open
    return str(markdown.renderer.render(tokens, markdown.options, {}))
