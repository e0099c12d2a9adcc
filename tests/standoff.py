"""A text in each format with offsets. Mentions are [chain words], and a line is a sentence."""

import json
import re

from helpers import raw

from regbench.corpora.formats.registry import FORMATS
from regbench.discourse import Reference

_TOKEN = re.compile(r"'s\b|\w+|\S")


def _parsed(marked):
    """The plain text, and each chain's slices of it."""
    text, opened, chains = "", [], {}
    for chain, closing, plain in re.findall(r"\[(\w+) |(\])|([^][]+)", marked):
        if chain:
            opened.append((chain, len(text)))
        elif closing:
            chain, start = opened.pop()
            chains.setdefault(chain, []).append((start, len(text)))
        text += plain
    return text, chains


def _sentences(text):
    lines = re.finditer(r".+", text)
    return [list(_TOKEN.finditer(text, *line.span())) for line in lines]


def _in_tokens(marked):
    text, chains = _parsed(marked)
    tokens = [token for sentence in _sentences(text) for token in sentence]
    starts, ends = ({t.span()[side]: n for n, t in enumerate(tokens)} for side in (0, 1))
    clusters = [[[starts[start], ends[end]] for start, end in c] for c in chains.values()]
    return [[token[0] for token in sentence] for sentence in _sentences(text)], clusters


def brat(marked, count=len, label=lambda words: "Mention"):
    """`count` gives the length of a text, as the tool that wrote the offsets saw it."""
    text, chains = _parsed(marked)
    lines = []
    for mentions in chains.values():
        first = len(lines)
        for start, end in mentions:
            place, words = f"{count(text[:start])} {count(text[:end])}", text[start:end]
            lines.append(f"T{len(lines)}\t{label(words)} {place}\t{' '.join(words.split())}")
        lines += [
            f"R{n}\tCoreference Arg1:T{n} Arg2:T{first}" for n in range(first + 1, len(lines))
        ]
    return {"d.txt": text, "d.ann": "\n".join(lines) + "\n"}


def webanno(marked, label=lambda words: "*"):
    text, chains = _parsed(marked)
    lines = [
        "#FORMAT=WebAnno TSV 3.3",
        "#T_CH=a.CoreferenceLink|referenceRelation|referenceType",
        "",
    ]
    for number, sentence in enumerate(_sentences(text), 1):
        lines += ["", f"#Text={text[sentence[0].start() : sentence[-1].end()]}"]
        for index, token in enumerate(sentence, 1):
            links = [
                (f"*->{chain}-{link}", f"{label(text[start:end])}[{chain}]")
                for chain, mentions in enumerate(chains.values(), 1)
                for link, (start, end) in enumerate(mentions, 1)
                if start <= token.start() < end
            ]
            cells = ["|".join(link[side] for link in links) or "_" for side in (0, 1)]
            start, end = (len(text[:at].encode("utf-16-le")) // 2 for at in token.span())
            lines.append("\t".join([f"{number}-{index}", f"{start}-{end}", token[0], *cells, ""]))
    return {"d.tsv": "\n".join(lines) + "\n"}


def record(marked, past=0):
    """With `past` at 1, the ends are exclusive."""
    sentences, clusters = _in_tokens(marked)
    clusters = [[[start, end + past] for start, end in cluster] for cluster in clusters]
    return {"doc_key": "d", "sentences": sentences, "clusters": clusters}


def lines_of(*records):
    return {"d.jsonlines": "".join(json.dumps(record) + "\n" for record in records)}


def conll2012(marked):
    sentences, clusters = _in_tokens(marked)
    mentions = [(chain, *mention) for chain, cluster in enumerate(clusters) for mention in cluster]
    lines, at = ["#begin document (d); part 0"], 0
    for sentence in sentences:
        for number, word in enumerate(sentence):
            here = [(c, s == at, e == at) for c, s, e in mentions if at in (s, e)]
            cell = "|".join(f"{'(' * opens}{chain}{')' * closes}" for chain, opens, closes in here)
            lines.append(f"d 0 {number} {word} {cell or '-'}")
            at += 1
        lines.append("")
    return {"d.conll": "\n".join([*lines, "#end document"])}


def by_words(words):
    """A label that gives the answer away."""
    return "Pronoun" if words.lower() in ("she", "her", "it", "its") else words.split()[-1]


WRITERS = {
    "brat": lambda marked: brat(marked, label=by_words),
    "webanno": lambda marked: webanno(marked, by_words),
    "clusters": lambda marked: lines_of(record(marked)),
    "conll2012": conll2012,
}


def read(kind, files, **options):
    return FORMATS[kind].read([raw(text, name) for name, text in files.items()], **options)


def shown(document):
    """The document in the notation above, with its chains numbered as they come."""
    numbers, lines = {}, []

    def written(token):
        if not isinstance(token, Reference):
            return token.text
        return f"[{numbers.setdefault(token.entity, len(numbers) + 1)} {token.gold[0].text}]"

    for sentence in document.sentences:
        lines.append("".join(written(token) + token.space for token in sentence.tokens).strip())
    return "\n".join(lines)


def text_of(kind, files, **options):
    (document,) = read(kind, files, **options).documents
    return shown(document)
