"""A corpus of twenty documents and a plugin, for tests that run the workflow many times."""

import json

from workflows import configure, rows

TABLE = "results/tables/mine.csv"
PLUGIN = """\
from pathlib import Path

from regbench import Prediction, Settings, System


class Choice(Settings, frozen=True):
    word: str = ""


class Echo(System):
    settings_type = Choice

    def predict(self, documents):
        word = self.settings.word or Path("word.txt").read_text().strip()
        return {slot.id: Prediction(word) for d in documents for slot in d.targets()}
"""


def line(number):
    """Its two references are the name, and then "She"."""
    label = f"Ada Venn{number}"
    sentences = [
        {
            "tokens": [
                {"kind": "slot", "id": f"d{number}:{verb}", "entity": "a", "role": "subject"}
                | {"gold": [{"text": answer}]},
                {"kind": "word", "text": f"{verb}{number}"},
            ]
        }
        for answer, verb in ((label, "left"), ("She", "stayed"))
    ]
    entities = {"a": {"label": label, "type": "person", "gender": "female"}}
    return json.dumps({"id": f"d{number}", "entities": entities, "sentences": sentences}) + "\n"


def set_up(folder, corpus=(), **settings):
    """Only the config changes if the project is there already."""
    if not (folder / "corpus").exists():
        (folder / "corpus").mkdir(parents=True)
        (folder / "corpus/all.jsonl").write_text("".join(map(line, range(20))))
        (folder / "echo.py").write_text(PLUGIN)
        (folder / "word.txt").write_text("She\n")
    mine = {"format": "jsonl", "path": "corpus", "split": {"dev": 0.2, "test": 0.2}}
    plugin = {"source": "echo.py:Echo", "files": ["word.txt"], "needs": []}
    corpora = {"mine": mine | {"systems": ["echo"]} | dict(corpus)}
    settings = {"roles": "rule", "plugins": {"echo": plugin}} | settings
    configure(folder, corpora | settings.pop("corpora", {}), **settings)


def accuracy(folder, system="echo"):
    results = rows(folder / TABLE)
    return next(
        float(r["value"]) for r in results if (r["system"], r["metric"]) == (system, "accuracy")
    )
