"""Writing words and chains as CoNLL-2012, and reading them as leniently as its scorer does.

Only the last column counts, so a file may lack the words that the reader of corpora insists on.
"""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote

from regbench.coreference.resolver import Chains, Text, WordRange
from regbench.errors import InputError, first_few
from regbench.storage.conll2012 import WORD_COLUMN, Token, parse_parts

SUFFIX = ".conll"
_UNUSED_COLUMNS = "\t".join("------*")  # the tag, the tree, and the columns up to that of names


@dataclass
class Part:
    """The words and the chains between '#begin document' and '#end document'."""

    line: int = 0
    text: Text = ()
    chains: Chains = field(default_factory=list)

    @property
    def length(self) -> int:
        return sum(map(len, self.text))


def conll_name(document_id: str) -> str:
    """Escape the spaces and marks of an id that have a meaning in the layout."""
    return quote(document_id, safe="/:")


def _brackets(chains: Chains) -> dict[int, str]:
    """Return the cell of coreference for each word at which a mention opens or closes."""
    cells: defaultdict[int, list[str]] = defaultdict(list)
    numbered = {(mention, number) for number, chain in enumerate(chains) for mention in chain}
    # A mention that ends at a word is closed before another one opens there.
    for (start, end), number in sorted(numbered):
        if end - start > 1:
            cells[start].append(f"({number}")
            cells[end - 1].insert(0, f"{number})")
        else:
            cells[start].append(f"({number})")
    return {place: "|".join(marks) for place, marks in cells.items()}


def format_conll(parts: Mapping[str, Part]) -> str:
    """Return the text of a CoNLL-2012 file that has each part as a document."""
    lines = []
    for name, part in parts.items():
        lines.append(f"#begin document ({name}); part 000")
        cells, offset = _brackets(part.chains), 0
        for sentence in part.text:
            lines += [
                f"{name}\t0\t{number}\t{word}\t{_UNUSED_COLUMNS}\t{cells.get(offset + number, '-')}"
                for number, word in enumerate(sentence)
            ]
            lines.append("")
            offset += len(sentence)
        lines.append("#end document")
    return "\n".join([*lines, ""])


def parse_conll(content: str, path: Path) -> dict[str, Part]:
    """Return a file's parts by name. A part after the first has its number in its name."""
    parts: dict[str, Part] = {}
    for parsed in parse_parts(content, path, _columns):
        name = f"{parsed.document} (part {parsed.number})" if parsed.number else parsed.document
        if name in parts:
            cause = f"the document {name} has begun already, on line {parts[name].line}"
            raise InputError(cause, path, parsed.line)
        # The order of the chains decides which one keeps a repeated mention. Within a cell, the
        # scorer reads the mentions of one word first.
        by_opening = sorted(
            parsed.mentions, key=lambda m: (m.start, m.end > m.start + 1, m.opening)
        )
        chains: dict[str, list[WordRange]] = {mention.chain: [] for mention in by_opening}
        for chain, start, end, _ in parsed.mentions:
            chains[chain].append((start, end))
        text = tuple(tuple(map(_word, sentence)) for sentence in parsed.sentences)
        parts[name] = Part(parsed.line, text, list(chains.values()))
    return parts


def _columns(line: str) -> list[str]:
    """Split a line. If coreference was left empty, the line ends with a starred column."""
    return [*line.split(), ""] if line.endswith(("*", "*)")) else line.split()


def _word(token: Token) -> str:
    return token.columns[WORD_COLUMN] if len(token.columns) > WORD_COLUMN + 1 else ""


def check_same_documents(
    key: Mapping[str, Part], response: Mapping[str, Part], key_name: str, path: Path
) -> None:
    """Refuse a response with other documents or lengths, since mentions are known by place."""
    if extra := [name for name in response if name not in key]:
        cause = f"the document {extra[0]} is not in {key_name}, which has {first_few(key)}"
        raise InputError(cause, path, response[extra[0]].line)
    if missing := [name for name in key if name not in response]:
        cause = f"lacks {len(missing):,} of the documents of {key_name} ({first_few(missing)})"
        raise InputError(cause, path)
    for name, part in response.items():
        if part.length != key[name].length:
            lengths = f"{part.length:,} words here and {key[name].length:,} in {key_name}"
            raise InputError(f"the document {name} has {lengths}", path, part.line)
