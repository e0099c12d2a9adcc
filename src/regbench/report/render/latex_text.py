"""Any text as LaTeX that pdfLaTeX can set with no further package."""

import re
import unicodedata
from functools import cache

_ASCII = {
    **{character: f"\\{character}" for character in "&%$#_{}"},
    **{character: f"{{{character}}}" for character in "[]*"},  # or a row's \\ would read them
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\`{}",  # Times lacks \textasciigrave, and publishers refuse the bitmap that stands in
    '"': "''",
}
# pylatexenc knows more, but its commands for those need other packages.
_COVERED = re.compile(
    "[\xa1-\xac\xae-\u0148\u014a-\u017f\u0391-\u03c9\u2010\u2012-\u2014\u2018-\u201e\u2020-\u2022"
    "\u2026\u2030\u2039\u203a\u2080-\u2089\u20ac\u2122\u2190-\u2194\u2212\u221e\u2248\u2260\u2264\u2265]"
)
# By their combining characters, for letters that pylatexenc lacks or, as with ű, gets wrong.
_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0326\u0327\u0328",
        [*"`'^~=u.\"rHvd", "textcommabelow", *"ck"],
        strict=True,
    )
)
_NEEDS_T1 = re.compile(r"\\(k|DH|dh|TH|th|DJ|dj|NG|ng|guil\w+|quote\w+base)\b")
_LONG_WORD = 18  # characters; a longer one, such as a signature or a path, may be broken
_BREAK = r"\allowbreak{}"


def _command(character: str) -> str:
    from pylatexenc.latexencode import unicode_to_latex  # slow to import, and seldom needed

    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and all(mark in _ACCENTS for mark in marks):
        for mark in marks:
            letter = f"\\{_ACCENTS[mark]}{{{letter}}}"
        return letter
    command = str(unicode_to_latex(character, unknown_char_warning=False))
    if _COVERED.match(character) and command.isascii():
        return command
    return f"[U+{ord(character):04X}]"


@cache
def _character(character: str) -> str:
    if character.isascii() and character.isprintable():
        return _ASCII.get(character, character)
    if short := {"±": r"$\pm$", "↓": r"$\downarrow$", "†": r"\dag{}"}.get(character):
        return short
    command = _command(character)
    encoding = r"\fontencoding{T1}\selectfont" if _NEEDS_T1.search(command) else ""
    return f"{{{encoding}{command}}}"


def _word(word: str) -> str:
    opening = "``" if re.match('"[^ ]', word) else ""
    word = word[1:] if opening else word
    pattern = rf"[^|/_]{{1,{_LONG_WORD}}}[|/_]?|." if len(word) > _LONG_WORD else ".+"
    parts = ("".join(map(_character, part)) for part in re.findall(pattern, word))
    return opening + re.sub("-(?=-)", "-{}", _BREAK.join(parts))


def can_set(text: str) -> bool:
    """Tell whether pdfLaTeX has a glyph for every character."""
    return "[U+" not in latex_text(text)


def latex_text(text: str) -> str:
    """Escape text for LaTeX. A character with no glyph, such as a Chinese one, becomes its code."""
    return " ".join(map(_word, unicodedata.normalize("NFC", text).split()))
