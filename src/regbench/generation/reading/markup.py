"""Plain text, Markdown and HTML: which parts are prose, where blocks end, and how to escape."""

import html
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from html.parser import HTMLParser
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Literal, NamedTuple

from regbench.errors import InputError

APOSTROPHE = r"(?:['\u2019\u02bc\x92]|&(?:rsquo|apos|#0?39|#8217|#146|#[xX](?:27|2019));)"
_SLOT = (
    r"(?P<backslash>\\(?=\[\[(?!\[)))(?P<brackets>\[\[)"
    rf"|(?P<slot>\[\[(?!\[)(?:[^\n]*?\]\](?:{APOSTROPHE}[sS](?![^\W_]))?)?)"
)
_DOUBLE_BACKSLASH = r"(?P<doubled>\\\\(?=\[\[))"
_TEXT_PATTERN = re.compile(
    r"(?P<underlined>^(?=[^\n]+\n[=-]{3,}[^\S\n]*$))"
    rf"|{_DOUBLE_BACKSLASH}|{_SLOT}"
    r"|(?P<boundary>\n[^\S\n]*(?=\n)|^[=-]{3,}[^\S\n]*$"
    r"|^[^\S\n]*(?:[-*\u2022\u2013]|\d{1,2}[.)]|\(?[a-z\d]\))[ \t])",
    re.MULTILINE,
)
_REFERENCE = r"(?P<reference>&#?\w{1,32};)"
_HTML_PATTERN = re.compile(f"{_DOUBLE_BACKSLASH}|{_SLOT}|{_REFERENCE}")
_MARKDOWN_CODE = (
    r"(?P<escaped>\\[!-/:-@\[-`{-~])"
    r"|(?P<code>(?<!`)(?P<ticks>`++).+?(?<!`)(?P=ticks)(?!`)|<[a-zA-Z][\w+.-]+:[^\s<>]*>)"
)
_MARKDOWN_PATTERN = re.compile(
    rf"{_SLOT}|{_MARKDOWN_CODE}|{_REFERENCE}|(?P<bar>\|)"
    r"|(?P<mark>^(?:[ \t>]|(?:[-+*]|\d{1,9}[.)]|#{1,6}|\[[ xX]\])[ \t])+"
    r"|\]\((?:[^()\n]|\([^()\n]*\))*\)|\]\[[^\[\]]*\]|\[\^\w+\]:?|[*_~]+|!?\[|\])",
    re.DOTALL | re.MULTILINE,
)
# What the HTML parser must not take for tags: the inside of a slot, and more in Markdown.
_NO_HTML = r"\[\[(?:(?!</|-->)[^\[\]\n])*\]\]"
_NO_HTML_IN_MARKDOWN = rf"(?s){_NO_HTML}|{_MARKDOWN_CODE}|<(?!!--)(?![^<>]*>)|<(?=[\w.+-]+@)"
_UNREAD = frozenset("script style pre code kbd samp textarea".split())
_FRONT_MATTER = re.compile(r" ?---[ \t\r]*\n(?=[\w-]+:).*?\n(?:---|\.\.\.)[ \t\r]*$", re.S | re.M)
_HEADINGS = frozenset("h1 h2 h3 h4 h5 h6 title caption th dt summary".split())
_BLOCKS = _HEADINGS | frozenset(
    "p div li ul ol dl dd td tr table blockquote section article aside header footer nav main "
    "figure figcaption address hr body head option button label form details".split()
)


class Piece(NamedTuple):
    """A stretch of the source. A `tag` is invisible, and an `escape` is dropped from the output."""

    kind: Literal["prose", "slot", "code", "tag", "escape", "paragraph", "heading"]
    start: int
    end: int
    text: str = ""  # as a reader sees it
    markup: str = ""  # of a slot, where it is not the document's


@dataclass(frozen=True)
class Markup:
    suffixes: tuple[str, ...]
    pieces: Callable[[str], Iterator[Piece]]
    escape: Callable[[str], str] = str
    unescape: Callable[[str], str] = str
    unencodable: str = "strict"  # what `str.encode` does with a letter that the encoding lacks


class _Tags(HTMLParser):
    """Where each tag, comment and run of text begins, with the name of the tag."""

    def __init__(self, source: str) -> None:
        super().__init__()
        self._lines = [0, *accumulate(len(line) + 1 for line in source.split("\n"))]
        self.found: list[tuple[int, str]] = []  # such as "p", "/p", "!" for a comment, "" for text
        self.feed(source)
        self.close()

    def _note(self, name: str) -> None:
        line, column = self.getpos()
        if name or not self.found or self.found[-1][1]:
            self.found.append((self._lines[line - 1] + column, name))

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._note(tag)

    def handle_endtag(self, tag: str) -> None:
        self._note(f"/{tag}")

    def handle_data(self, data: str) -> None:
        self._note("")

    def handle_comment(self, data: str) -> None:
        self._note("!")

    handle_decl = handle_pi = unknown_decl = handle_comment  # type: ignore[assignment]

    def parse_marked_section(self, i: int, report: bool = True) -> int:
        # Browsers read <![if ...]> as a comment. The inherited method raises on one it lacks.
        return self.parse_bogus_comment(i)


def _tag_piece(tag: str, start: int, end: int) -> Piece:
    name = tag.removeprefix("/")
    if shown := {"br": "\n", "q": "\u201c", "/q": "\u201d"}.get(tag):
        return Piece("prose", start, end, shown)
    if name in _BLOCKS or name == "pre":
        return Piece("heading" if tag in _HEADINGS else "paragraph", start, end)
    return Piece("code" if tag in ("code", "kbd", "samp") else "tag", start, end)


def _with_tags(
    text: str, start: int, end: int, no_html: str, scan: Callable[[int, int], Iterator[Piece]]
) -> Iterator[Piece]:
    """Yield a piece for each HTML tag, and what `scan` finds in the text between the tags."""
    source = re.sub(no_html, lambda match: match[0].replace("<", " "), text[start:end])
    closed = source.rfind(">") + 1  # a tag that never closes would swallow the slots after it
    found = _Tags(source[:closed] + source[closed:].replace("<", " ")).found
    unread = last = ""
    for (first, tag), (following, _) in pairwise([*found, (end - start, "")]):
        span = (start + first, start + following)
        if unread and tag != f"/{unread}":
            continue
        unread = tag if tag in _UNREAD else ""
        if tag:
            yield _tag_piece(tag, *span)
        elif last != "sup" or not re.fullmatch(r"[\d,\s-]+", text[slice(*span)]):  # a footnote
            yield from scan(*span)
        last = last if tag in ("", "a", "/a") else tag


def _scan(
    pattern: re.Pattern[str], text: str, start: int, end: int, is_row: bool = False
) -> Iterator[Piece]:
    for match in pattern.finditer(text, start, end):
        yield Piece("prose", start, match.start(), text[start : match.start()])
        start = match.end()
        match match.lastgroup:
            case "slot":
                yield Piece("slot", *match.span(), match[0])
            case "brackets" | "doubled":
                yield Piece("escape", match.start(), match.start() + 1)
                yield Piece("prose", match.start() + 1, match.end(), match[0][1:])
            case "escaped":
                yield Piece("prose", *match.span(), match[0][1:])
            case "underlined":
                yield Piece("heading", *match.span())
            case "boundary":
                yield Piece("paragraph", *match.span())
            case "bar":
                yield Piece("paragraph" if is_row else "prose", *match.span(), "|")
            case "code":
                yield Piece("code", *match.span())
            case "mark":
                yield Piece("tag", *match.span())
            case "reference":
                yield Piece("prose", *match.span(), html.unescape(match[0]))
    yield Piece("prose", start, end, text[start:end])


def _text_pieces(text: str) -> Iterator[Piece]:
    return _scan(_TEXT_PATTERN, text, 0, len(text))


def _html_pieces(text: str, start: int = 0, end: int | None = None) -> Iterator[Piece]:
    scan = partial(_scan, _HTML_PATTERN, text)
    for piece in _with_tags(text, start, len(text) if end is None else end, _NO_HTML, scan):
        is_source = piece.kind == "prose" and len(piece.text) == piece.end - piece.start
        yield piece._replace(
            text=piece.text.replace("\n", " ") if is_source else piece.text, markup="html"
        )


def _markdown_pieces(text: str) -> Iterator[Piece]:
    from markdown_it import MarkdownIt

    line_starts = [0, *accumulate(len(line) + 1 for line in text.split("\n"))]
    front_matter = _FRONT_MATTER.match(text)
    body = "\n" * front_matter[0].count("\n") + text[front_matter.end() :] if front_matter else text
    # A bar inside a slot divides no cells.
    body = re.sub(r"\[\[[^\[\]\n]*\]\]", "slot", body)
    for block in MarkdownIt("commonmark").enable("table").disable("inline").parse(body):
        if block.map and block.type in ("paragraph_open", "heading_open", "tr_open", "html_block"):
            start, end = (min(line_starts[line], len(text)) for line in block.map)
            yield Piece("heading" if block.type == "heading_open" else "paragraph", start, start)
            if block.type == "html_block":
                yield from _html_pieces(text, start, end)
            else:
                scan = partial(_scan, _MARKDOWN_PATTERN, text, is_row=block.type == "tr_open")
                yield from _with_tags(text, start, end, _NO_HTML_IN_MARKDOWN, scan)


def _escape_markdown(name: str) -> str:
    special = r"[\\`*\[\]<~|]|(?<![^\W_])_|_(?![^\W_])|&(?=#?\w+;)|^[#>]|^[-+](?= )"
    return re.sub(r"^(\d+)([.)] )", r"\1\\\2", re.sub(special, r"\\\g<0>", name))


def _unescape_html(name: str) -> str:
    """Only with its semicolon: "Smith&notary" holds no reference."""
    return re.sub(r"&#?\w+;", lambda match: html.unescape(match[0]), name)


MARKUPS = {
    "text": Markup((), _text_pieces),
    "markdown": Markup(
        (".md", ".markdown", ".mdown", ".mkd", ".qmd", ".rmd"),
        _markdown_pieces,
        _escape_markdown,
        lambda name: re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", _unescape_html(name)),
        "xmlcharrefreplace",
    ),
    "html": Markup(
        (".html", ".htm", ".xhtml"),
        _html_pieces,
        lambda name: html.escape(name, quote=False),
        _unescape_html,
        "xmlcharrefreplace",
    ),
}


def markup_named(name: str) -> Markup:
    if name not in MARKUPS:
        raise InputError(f"the markup is {name}; it can be {', '.join(MARKUPS)}")
    return MARKUPS[name]


def markup_of(file: Path) -> str:
    suffix = file.suffix.lower()
    return next((name for name, markup in MARKUPS.items() if suffix in markup.suffixes), "text")
