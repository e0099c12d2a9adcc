"""A corpus of any size in each format, to time the readers on. The texts mean nothing."""

import json
import re
from collections.abc import Callable, Iterator
from functools import partial
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from regbench.benchmark.generated import generated_document
from regbench.corpora.formats.jsonl.reader import document_line
from regbench.corpora.reading import RawFile

_DOCUMENTS, _SENTENCES = 20, 100  # at the base size
_WORDS = (("Orla", "NNP"), ("sold", "VBD"), ("the", "DT"), ("boat", "NN"), (".", "."))
_TREE = ("(TOP(S(NP*)", "(VP*", "(NP*", "*))", "*))")
_DEPENDENCIES = ("2\tnsubj", "0\troot", "4\tdet", "2\tobj", "2\tpunct")


def _brackets(sentence: int) -> list[str]:
    """Mark a sentence with one chain of the whole text, and one that lasts five sentences."""
    chain = 1 + sentence // 5
    return ["(0)", "", f"({chain}", f"{chain})", ""]


def _conllu(sentences: int) -> str:
    lines = []
    for sentence in range(sentences):
        rows = zip(_WORDS, _DEPENDENCIES, _brackets(sentence), strict=True)
        for number, ((word, tag), dependency, brackets) in enumerate(rows, 1):
            misc = f"Entity={brackets}" if brackets else "_"
            lines.append(f"{number}\t{word}\t_\t_\t{tag}\t_\t{dependency}\t_\t{misc}")
        lines.append("")
    return "\n".join(lines)


def _conll2012(name: str, sentences: int, has_syntax: bool) -> str:
    lines = [f"#begin document ({name}); part 000"]
    for sentence in range(sentences):
        rows = zip(_WORDS, _TREE, _brackets(sentence), strict=True)
        for number, ((word, tag), tree, brackets) in enumerate(rows):
            syntax = f"{tag} {tree}" if has_syntax else "- -"
            lines.append(f"{name} 0 {number} {word} {syntax} - - - - * {brackets or '-'}")
        lines.append("")
    return "\n".join([*lines, "#end document"])


def _onf(sentences: int) -> str:
    tree = "(TOP (S (NP-SBJ (NNP Orla)) (VP (VBD sold) (NP (DT the) (NN boat))) (. .)))"
    lines: list[str] = []
    chains: dict[int, list[str]] = {}
    for sentence in range(sentences):
        lines += ["-" * 120, "Tree:", f"    {tree}", "Leaves:"]
        mentions = {0: (0, "0-0"), 2: (1 + sentence // 5, "2-3")}
        for number, (word, _) in enumerate(_WORDS):
            lines.append(f"    {number}   {word}")
            if number in mentions:
                chain, span = mentions[number]
                lines.append(f"{'':11}coref: IDENT {chain} {span} {word}")
                chains.setdefault(chain, []).append(f"{'':15}{sentence}.{span} {word}")
    lines += ["=" * 120, "Coreference chains for section 0:"]
    for chain, members in chains.items():
        lines += [f"    Chain {chain} (IDENT)", *members]
    return "\n".join(lines)


def _chains(sentences: int) -> list[list[tuple[int, int]]]:
    """Return the same chains as slices of the text's words."""
    chains: dict[int, list[tuple[int, int]]] = {}
    for sentence in range(sentences):
        first = sentence * len(_WORDS)
        chains.setdefault(0, []).append((first, first + 1))
        chains.setdefault(1 + sentence // 5, []).append((first + 2, first + 4))
    return list(chains.values())


def _clusters(sentences: int) -> str:
    clusters = [[(start, end - 1) for start, end in chain] for chain in _chains(sentences)]
    return json.dumps({"sentences": [[w for w, _ in _WORDS]] * sentences, "clusters": clusters})


def _webanno(sentences: int) -> str:
    links = {
        index: f"*->{number}-{link}\t*[{number}]"
        for number, chain in enumerate(_chains(sentences), 1)
        for link, mention in enumerate(chain, 1)
        for index in range(*mention)
    }
    lines = ["#FORMAT=WebAnno TSV 3.3", "#T_CH=CoreferenceLink|referenceRelation|referenceType"]
    start = 0
    for index, (word, _) in enumerate(_WORDS * sentences):
        sentence, number = divmod(index, len(_WORDS))
        lines += [] if number else ["", "#Text=" + " ".join(w for w, _ in _WORDS)]
        place = f"{sentence + 1}-{number + 1}\t{start}-{start + len(word)}"
        lines.append("\t".join([place, word, links.get(index, "_\t_")]))
        start += len(word) + 1
    return "\n".join(lines)


def _brat(documents: int, sentences: int) -> list[RawFile]:
    words = [word for word, _ in _WORDS] * sentences
    starts = list(accumulate((len(word) + 1 for word in words), initial=0))
    lines = []
    for chain in _chains(sentences):
        for start, end in chain:
            quoted = " ".join(words[start:end])
            lines.append(f"T{start}\tEntity {starts[start]} {starts[end] - 1}\t{quoted}")
        lines.append("*\tCoreference " + " ".join(f"T{start}" for start, _ in chain))
    contents = {"ann": "\n".join(lines), "txt": " ".join(words).replace(" .", ". ")}
    files = ((f"{n}.{suffix}", text) for n in range(documents) for suffix, text in contents.items())
    return [RawFile(name, name, text.encode()) for name, text in files]


def _lengthened(text: str, element: str, times: int) -> str:
    """Repeat the content of each XML element of this name."""
    pattern = re.compile(f"(<{element}(?: [^>]*)?>)(.*?)(?=</{element}>)", re.DOTALL)
    return pattern.sub(lambda match: match[1] + " ".join([match[2]] * times), text)


def _numbered(text: str, number: int) -> str:
    return re.sub(r'(<TEXT[^>]* ID=")[^"]*', rf"\g<1>{number}", text)


def _korkor(sentences: int) -> str:
    lines = ["id form lemma xpostag upostag feats deprel head sent_id corefhead coreftype"]
    for number in range(1, sentences + 1):
        link = f"{number - 1}:1 coref" if number > 1 else "_ _"
        lines += [
            f"1 Ilse Ilse _ PROPN Case=Nom SUBJ 2 {number} {link}",
            f"2 ment megy _ VERB Person=3 ROOT 0 {number} _ _",
            "",
        ]
    return "\n".join(lines).replace(" ", "\t")


def _wsj_tables(documents: int, sentences: int) -> list[RawFile]:
    import pandas as pd
    import rdata

    rows = [
        [f"wsj_{document:04}_{sentence}_{sentence // 5}_0", "name", "subj", "hu", "no"]
        for document in range(documents)
        for sentence in range(1, sentences + 1)
    ]
    columns = ["ref_id", "refex", "gm", "anim", "old_new"]
    tables = {
        "wsj_osu.rds": pd.DataFrame(rows, columns=columns, dtype=object),
        "wsj_isg.rds": pd.DataFrame({"dis_pr_nmrc": [7.0] * len(rows)}),
    }
    with TemporaryDirectory() as folder:
        for name, table in tables.items():
            rdata.write_rds(Path(folder, name), table)
        return [RawFile(name, name, Path(folder, name).read_bytes()) for name in tables]


def generated_corpora(
    sample: Path, copies: int, length: int
) -> Iterator[tuple[str, list[RawFile]]]:
    """Yield corpora, each named after its format. Both sizes are multiples of the base size."""
    sentences = _SENTENCES * length
    webnlg = (sample / "webnlg/train/sample.xml").read_text()
    webnlg = _lengthened(_lengthened(webnlg, "template", length), "references", length)
    grec = (sample / "grec-msr/train/Ilse_Varnock.xml").read_text()
    grec = _lengthened(grec, "PARAGRAPH", 10 * length)
    vareg = _lengthened((sample / "vareg/news1.xml").read_text(), "PARAGRAPH", length)
    conllu, onf = _conllu(sentences), _onf(sentences)
    writers: dict[str, Callable[[int], str]] = {
        "webnlg": lambda n: webnlg,
        "grec": partial(_numbered, grec),
        "grec-2023": partial(_numbered, grec),
        "vareg": partial(_numbered, vareg),
        "jsonl": lambda n: document_line(generated_document(n, sentences), "").decode(),
        "onf": lambda n: onf,
        "conllu": lambda n: conllu,
        "conll2012": lambda n: _conll2012(f"d{n}", sentences, True),
        "conll2012 without syntax": lambda n: _conll2012(f"d{n}", sentences, False),
        "webanno": lambda n: _webanno(sentences),
        "clusters": lambda n: _clusters(sentences),
        "korkor": lambda n: _korkor(sentences),
    }
    for name, write in writers.items():
        names = (f"{n}.{name.split()[0]}" for n in range(_DOCUMENTS * copies))
        yield name, [RawFile(file, file, write(n).encode()) for n, file in enumerate(names)]
    yield "brat", _brat(_DOCUMENTS * copies, sentences)
    yield "wsj-tables", _wsj_tables(_DOCUMENTS * copies, sentences)
