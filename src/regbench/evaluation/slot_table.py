"""The table of slots: a row for each slot and run, with its features, its answer and its scores."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import pandas as pd

from regbench.discourse import Document, Prediction
from regbench.evaluation.protocols import score_slots
from regbench.evaluation.scores import topic_of
from regbench.evaluation.unrevealed import revealed_slots
from regbench.features.added import feature_name, feature_values
from regbench.features.mentions import Mention, targets
from regbench.features.surroundings import competitors, opens_paragraph, tag, texts_around, word
from regbench.language.probabilities import FIVE_FORMS

DISTANCES = ("first mention", "same sentence", "previous sentence", "further back")
_CONTEXT = 20  # tokens on each side
_TEXT = ["text_before", "text_after", "word_before", "word_after", "answer", "prediction"]


class Run(NamedTuple):
    system: str
    seed: int
    predictions: Mapping[str, Prediction]
    identified: Mapping[str, float] = {}  # by slot: the share of the resolvers that found who it is


def _features(mention: Mention) -> dict[str, Any]:
    document, entity, last = mention.document, mention.entity, mention.antecedent
    sentences = mention.sentence_distance
    return {
        "slot": mention.reference.id,
        "document": document.id,
        "group": document.group_id,
        "subset": document.subset,
        "domain": document.metadata.get("domain", ""),
        "entity": entity.label,
        "entity_type": entity.type,
        "gender": entity.gender,
        "plurality": entity.number,
        "role": mention.role,
        "antecedent_role": last.role if last else "none",
        "first_mention": mention.is_first,
        "mention_number": mention.ordinal + 1,
        "chain_length": mention.chain_length,
        "position": mention.place_in_chain,
        "paragraph": mention.paragraph + 1,
        "sentence": mention.sentence + 1,
        "place_in_sentence": mention.index + 1,
        "opens_paragraph": opens_paragraph(mention),
        "distance": DISTANCES[0 if sentences is None else 1 + min(sentences, 2)],
        "word_distance": mention.word_distance,
        "sentence_distance": sentences,
        "paragraph_distance": mention.paragraph_distance,
        "competition": mention.has_intervening,
        "competitors": competitors(mention),
        "tag_before": tag(mention, -1),
        "tag_after": tag(mention, 1),
        "word_before": word(mention, -1),
        "word_after": word(mention, 1),
    }


def _described(documents: Sequence[Document], has_chains: bool) -> pd.DataFrame:
    """Make the columns that are the same for every system."""
    rows = []
    for document in documents:
        around = texts_around(document, document.gold_texts(), _CONTEXT)
        revealed, topic = revealed_slots(document) if has_chains else None, topic_of(document)
        for mention in targets([document]):
            row, slot = _features(mention), mention.reference.id
            row["text_before"], row["text_after"] = (" ".join(t.split()) for t in around[slot])
            row |= {"topic": topic or document.group_id}
            rows.append(row if revealed is None else row | {"revealed": slot in revealed})
    distances = ["word_distance", "sentence_distance", "paragraph_distance"]
    return pd.DataFrame(rows).astype(dict.fromkeys(distances, float))


def _scored(protocol: str, documents: Sequence[Document], run: Run) -> pd.DataFrame:
    scores = pd.DataFrame(score_slots(protocol, documents, run.predictions))
    slots = [slot.id for document in documents for slot in document.targets()]
    chances = [run.predictions[slot].probabilities for slot in slots]
    for form in FIVE_FORMS if any(chances) else ():
        scores[f"p_{form}"] = [each.get(form, 0.0) if each else float("nan") for each in chances]
    if run.identified:
        scores["identified"] = [run.identified.get(slot, float("nan")) for slot in slots]
    return scores


def slot_table(
    protocol: str,
    documents: Sequence[Document],
    runs: Iterable[Run],
    has_chains: bool = False,
    added_features: Sequence[str] = (),
    may_share: bool = True,
) -> pd.DataFrame:
    """Make the table. Unless the text `may_share`, it has no words, and entities are numbers."""
    described, may_be_words = _described(documents, has_chains), ["entity", "topic"]
    scored = [(run, _scored(protocol, documents, run)) for run in runs]
    taken = ["system", "seed", "correct", "sed", *described, *(c for _, s in scored for c in s)]
    taken += map(feature_name, added_features)

    def column_of(source: str) -> str:
        """Name a feature's column by its function, and by its file too if another has that name."""
        name = feature_name(source)
        return name if taken.count(name) == 1 else re.sub(r"\.py:|\W", "_", source)

    for column, values in feature_values(added_features, documents, column_of).items():
        described[column] = values
        if any(isinstance(value, str) for value in values):
            described[column] = [None if value is None else str(value) for value in values]
            may_be_words.append(column)
    for column in () if may_share else may_be_words:
        described[column] = [f"{column} {n + 1}" for n in pd.factorize(described[column])[0]]
    parts = []
    for run, scores in scored:
        which = pd.DataFrame({"system": run.system, "seed": run.seed}, described.index)
        parts.append(pd.concat([which, described, scores], axis=1))
    table = pd.concat(parts, ignore_index=True)
    lacking = {name: float("nan") for name in ("correct", "sed") if name not in table}
    return table.assign(**lacking).drop(columns=[] if may_share else _TEXT)
