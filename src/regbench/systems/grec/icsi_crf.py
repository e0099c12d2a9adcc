"""ICSI-CRF (Favre and Bohnet 2009): a linear-chain CRF over the references of a text."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import pycrfsuite

from regbench.discourse import Document, Expression, Prediction
from regbench.features.mentions import Mention, mentions
from regbench.features.surroundings import capped, opens_paragraph, word
from regbench.language.alternatives import choose
from regbench.systems.base import Settings, System


class CrfSettings(Settings, frozen=True, kw_only=True):
    # The weight of the L2 penalty.
    l2: float = 3.0
    # The most iterations of CRFsuite.
    iterations: int = 100


def label(mention: Mention, expression: Expression) -> str:
    """Name the class: all attributes, and which kind of pronoun or of personal name it is."""
    values = [expression.form, *(value for _, value in sorted(expression.attributes.items()))]
    if mention.entity.type == "person" and expression.form == "name":
        names = [option.text for option in mention.reference.alternatives if option.form == "name"]
        plain = [n for n in names if not n.endswith("self")] or [expression.text]
        size, sizes = len(expression.text.split()), [len(name.split()) for name in plain]
        values.append("full" if size >= max(sizes) else "short" if size == min(sizes) else "middle")
    elif expression.form == "pronoun":
        values.append("relative" if expression.text.lower().startswith("wh") else "personal")
    return " ".join(values)


def _in_a_row(mention: Mention) -> int:
    count = 0
    while count < 4 and mention.antecedent is not None and not mention.has_intervening:
        mention, count = mention.antecedent, count + 1
    return count


def _own_features(mention: Mention) -> dict[str, str]:
    before, after = word(mention, -1), word(mention, 1)
    categories = {
        n: mention.reference.attributes.get(n, "") for n in ("semcat", "syncat", "synfunc")
    }
    return {
        **categories,
        "categories": " ".join(categories.values()),
        "word_before": before,
        "word_after": after,
        "pair_before": f"{word(mention, -2)} {before}",
        "pair_after": f"{after} {word(mention, 2)}",
        "ending_before": before[-2:],
        "ending_after": after[-2:],
        "punctuation_before": "paragraph"
        if opens_paragraph(mention)
        else _stop_since_last(mention),
        "punctuation_after": "" if after[:1].isalnum() else after,
        "entity_changed": str(mention.has_intervening),
        "mentions": capped(mention.ordinal, 5),
        "mentions_in_a_row": str(_in_a_row(mention)),
    }


def _stop_since_last(mention: Mention) -> str:
    stops = mention.sentence - mention.previous.sentence if mention.previous else 0
    return f"{min(stops, 2)} stops"


def features(mention: Mention) -> dict[str, str]:
    described = _own_features(mention)
    others = {"previous": mention.previous}
    if mention.antecedent is not mention.previous:
        others["antecedent"] = mention.antecedent
    for prefix, other in others.items():
        described |= {
            f"{prefix} {n}": value for n, value in (_own_features(other) if other else {}).items()
        }
    return described


def _best(mention: Mention, chances: list[float]) -> int:
    """Pick the likeliest. Of equal names, the longest introduces and the shortest goes on."""
    options = mention.reference.alternatives

    def rank(index: int) -> tuple[float, int]:
        length = len(options[index].text) * (options[index].form == "name")
        return chances[index], length if mention.is_first else -length

    return max(range(len(options)), key=rank)


class IcsiCrf(System):
    settings_type = CrfSettings

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        options = {"c2": self.settings.l2, "max_iterations": self.settings.iterations}
        trainer = pycrfsuite.Trainer(params=options, verbose=False)
        for chain in filter(None, map(mentions, train)):
            trainer.append(list(map(features, chain)), [label(m, m.gold) for m in chain])
        with tempfile.TemporaryDirectory() as scratch:
            trainer.train(f"{scratch}/model")
            self.model = Path(scratch, "model").read_bytes()

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        tagger = pycrfsuite.Tagger()
        tagger.open_inmemory(self.model)
        known, predictions = set(tagger.labels()), {}
        for chain in filter(None, map(mentions, documents)):
            tagger.set(list(map(features, chain)))
            for place, mention in enumerate(chain):
                slot = mention.reference
                labels = [label(mention, option) for option in slot.alternatives]
                chances = [tagger.marginal(name, place) if name in known else 0 for name in labels]
                predictions[slot.id] = choose(mention.document, slot, _best(mention, chances))
        return predictions

    def save(self, folder: Path) -> None:
        (folder / "model.crfsuite").write_bytes(self.model)

    def load(self, folder: Path) -> None:
        self.model = (folder / "model.crfsuite").read_bytes()
