"""The sample's raw test files with other answers, so that a leak in a reader or a layer shows."""

import random
import re
import shutil

from helpers import SAMPLE

from regbench.corpora.folders import read_files
from regbench.corpora.formats.grec.output import write_choices
from regbench.corpora.formats.grec.reader import read_text
from regbench.language.alternatives import choose

_NAME = [("Quill", "PROPN", "NNP")]
_DESCRIPTION = [("the", "DET", "DT"), ("thing", "NOUN", "NN")]


def _webnlg(root, draw):
    file = root / "test/sample.xml"
    answers = ['"pronoun">she<', '"name">Quarn<', '"description">the thing<']
    text = re.sub(r'(?<=type=)"\w+">[^<]*<', lambda _: draw.choice(answers), file.read_text())
    file.write_text(re.sub("<text>.*</text>", "<text>Other words.</text>", text))


def _grec(root, draw):
    for file in read_files(root / "dev"):
        text = read_text(file)
        picks = {s.id: choose(text, s, draw.randrange(len(s.alternatives))) for s in text.targets()}
        (root / "dev" / file.name).write_bytes(write_choices(file, picks))


def _other_mention(rows, draw, named):
    """New rows for a mention's. Its head keeps its number, its own head and its relation."""
    head = next(row for row in rows if row[6] not in [other[0] for other in rows])
    opening = re.search(r"Entity=(\([^|)]+)", rows[0][9])[1]
    chain, is_possessive = opening[1:].partition("-")[0], head[7] == "nmod:poss"
    pronoun = [("its", "PRON", "PRP$") if is_possessive else ("it", "PRON", "PRP")]
    words = draw.choice([_NAME, _DESCRIPTION, *([pronoun] * 2 if chain in named else [])])
    named.add(chain)  # a chain of pronouns alone would have no label, and so no slots
    new = [
        [f"{head[0]}+", w, "_", kind, tag, "_", head[0], "det", "_", ""] for w, kind, tag in words
    ]
    new[-1][0], new[-1][6:8] = head[0], head[6:8]
    # In any role: a possessor may lack the ending, as in "Venn and Marl's", and Moody's has one.
    if words is not pronoun and draw.random() < 0.5:
        new.append([f"{head[0]}s", "'s", "_", "PART", "POS", "_", head[0], "case", "_", ""])
    new[0][9] = f"Entity={opening}"
    new[-1][9] += ")" if len(new) == 1 else f"Entity={chain})"
    new[-1][9] += "|SpaceAfter=No" if "SpaceAfter=No" in rows[-1][9] else ""
    return new


def _conllu(root, draw):
    sentences, named = [], set()
    for block in (root / "test.conllu").read_text().strip().split("\n\n"):
        lines, rows, mention = block.split("\n"), [], []
        comments = [line for line in lines if line.startswith("#") and "# text" not in line]
        named = set() if "newdoc" in block else named
        for row in (line.split("\t") for line in lines if not line.startswith("#")):
            (mention if mention or "Entity=(" in row[9] else rows).append(row)
            if mention and ")" in row[9]:
                rows, mention = rows + _other_mention(mention, draw, named), []
        numbers = {"0": "0"} | {row[0]: str(number) for number, row in enumerate(rows, 1)}
        renumbered = ([numbers[r[0]], *r[1:6], numbers[r[6]], *r[7:9], r[9] or "_"] for r in rows)
        sentences.append("\n".join([*comments, *map("\t".join, renumbered)]))
    (root / "test.conllu").write_text("\n\n".join(sentences) + "\n\n")


def scrambled_copy(corpus, kind, folder, seed=1):
    root = shutil.copytree(SAMPLE / corpus, folder / corpus)
    {"webnlg": _webnlg, "grec": _grec, "conllu": _conllu}[kind](root, random.Random(seed))
    return root
