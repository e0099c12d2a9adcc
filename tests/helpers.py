import json
import re
from pathlib import Path

from click.testing import CliRunner

from regbench.cli.main import main
from regbench.corpora.folders import read_files
from regbench.corpora.formats.registry import FORMATS
from regbench.corpora.reading import RawFile
from regbench.discourse import (
    Document,
    Entity,
    Expression,
    Reference,
    Sentence,
    Word,
    with_stable_ids,
)
from regbench.language.registry import ENGLISH
from regbench.systems.base import system_class
from regbench.systems.registry import SYSTEMS

ROOT = Path(__file__).resolve().parents[1]
SAMPLE = ROOT / "workflow/sample"
ROLES = {"s": "subject", "o": "object", "p": "possessive", "x": "other"}
TINY = {"embedding_size": 16, "hidden_size": 16, "batch_size": 16, "dropout": 0.0}
TINY |= {"optimiser": "adam", "learning_rate": 0.02, "schedule": "one-cycle", "epochs": 3}
TINY_RANKER = {"iterations": 10, "depth": 3, "folds": 2, "hidden_size": 8, "passes": 2}
TINY_RANKER |= {"context_models": 1}


def document(text, name="d", **entities):
    """Slots are [entity:role:gold]; " . " ends a sentence, and a blank line a paragraph."""
    sentences, known = [], {}
    for paragraph, block in enumerate(text.split("\n\n")):
        for sentence in re.split(r"(?<= \.) ", block):
            tokens = []
            for entity, role, gold, word in re.findall(r"\[(\w+):(\w):?([^]]*)\]|(\S+)", sentence):
                if word:
                    tokens.append(Word(word))
                    continue
                known[entity] = entities.get(entity, Entity(entity.replace("_", " ")))
                gold = gold or known[entity].label
                form = "description" if gold.lower().startswith("the ") else "name"
                answer = Expression(gold, "pronoun" if ENGLISH.pronouns.is_scored(gold) else form)
                tokens.append(Reference("", entity, ROLES[role], gold=(answer,)))
            sentences.append(Sentence(tuple(tokens), paragraph))
    return with_stable_ids(Document(name, tuple(sentences), known))


def raw(text, name="test/file.xml"):
    return RawFile(name, name, text if isinstance(text, bytes) else text.encode())


def read_splits(kind, root, **options):
    form = FORMATS[kind]
    parts = form.split(read_files(root, form.wanted))
    return {split: form.read(files, split, **options).documents for split, files in parts.items()}


def make(name, settings=None, **arguments):
    return system_class(SYSTEMS[name].target)(settings, **arguments)


def texts(system, *documents):
    hidden = [item.without_answers() for item in documents]
    found = system.predict(hidden)
    return [found[slot.id].text for item in hidden for slot in item.targets()]


def cli(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), stdin, catch_exceptions=False)


def cli_json(*arguments):
    result = cli(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
