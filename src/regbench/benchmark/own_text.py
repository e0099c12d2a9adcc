"""`regbench generate` on real texts, with slots where a user would put them."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from statistics import mean

from msgspec.structs import replace

from regbench.coreference.finished_texts import finish
from regbench.coreference.matching import score_text
from regbench.coreference.registry import RESOLVERS
from regbench.coreference.resolver import Resolver, new_resolver
from regbench.discourse import Document, Entity, Prediction, Reference, Token, Word
from regbench.generation.advice import as_document
from regbench.generation.filling import analyse, generate
from regbench.generation.models import find_model, find_spacy_model
from regbench.generation.reading.entity_table import EntityTable
from regbench.generation.reference.typed_names import TYPED
from regbench.language.registry import ENGLISH
from regbench.language.tokens import running_words
from regbench.storage.datasets import read_dataset
from regbench.systems.base import System
from regbench.systems.library import load, predict

Written = dict[str, Prediction]  # by the id of each slot
_MARKED_TYPES = ("person", "organization", "place")
_POSSESSIVE = re.compile(r" ?['\u2019]s?$")
_PLAIN_NAME = re.compile(
    r"(?:the )?[A-Z][\w.'\u2019-]*(?: (?:of |the |de |von )?[A-Z][\w.'\u2019-]*)*"
)


def _bare_name(slot: Reference) -> str:
    """Empty unless the author wrote a name and nothing else."""
    name = re.sub("^The ", "the ", _POSSESSIVE.sub("", slot.gold[0].text))
    return name if slot.gold[0].form == "name" and _PLAIN_NAME.fullmatch(name) else ""


def _is_pronoun(text: str) -> bool:
    return ENGLISH.pronouns.nominative_of(text) is not None


def with_users_slots(document: Document) -> Document:
    """Named people, organisations and places keep their slots, where the author has a name or a
    pronoun. Every other mention becomes the author's words."""
    names: dict[str, str] = {}
    for slot in document.targets():
        if document.entities[slot.entity].type in _MARKED_TYPES and _bare_name(slot):
            names[slot.entity] = max(names.get(slot.entity, ""), _bare_name(slot), key=len)

    def kept(token: Token) -> list[Token]:
        if isinstance(token, Word):
            return [token]
        text = token.gold[0].text if token.gold else document.entities[token.entity].label
        if token.scored and token.entity in names and (_bare_name(token) or _is_pronoun(text)):
            return [replace(token, entity=names[token.entity])]
        *first, last = running_words(text, ENGLISH)
        return [*first, replace(last, space=token.space)]

    sentences = tuple(
        replace(sentence, tokens=tuple(part for token in sentence.tokens for part in kept(token)))
        for sentence in document.sentences
    )
    entities: dict[str, Entity] = {}  # as in a user's text, one name is one entity
    for key, name in names.items():
        if name not in entities or entities[name].gender == "unknown":
            entities[name] = replace(document.entities[key], label=name)
    return replace(document, sentences=sentences, entities=entities)


def marked_up(document: Document) -> str:
    """With each entity's type, gender and number, and no role, short name or description."""
    paragraphs: dict[int, str] = {}
    for sentence in document.sentences:
        text = ""
        for token in sentence.tokens:
            if isinstance(token, Word):
                text += token.text.replace("[[", r"\[[") + token.space
                continue
            entity, gold = document.entities[token.entity], token.gold[0].text.lower()
            attributes = f"type={entity.type} gender={entity.gender} number={entity.number}"
            is_possessive = gold in ("his", "hers", "its", "their", "theirs") or _POSSESSIVE.search(
                gold
            )
            ending = "'s" if is_possessive or (gold == "her" and token.role == "possessive") else ""
            text += f"[[{entity.label} | {attributes}]]{ending}{token.space}"
        paragraphs[sentence.paragraph] = f"{paragraphs.get(sentence.paragraph, '')} {text}".strip()
    return "\n\n".join(paragraphs.values())


def _with_checks(document: Document, system: System, parser: Path | str | None) -> Written:
    choices = generate(marked_up(document), system, parser).choices
    return {s.id: Prediction(c.text) for s, c in zip(document.targets(), choices, strict=True)}


def _without_checks(document: Document, system: System, parser: Path | str | None) -> Written:
    _, sentences, mentions = analyse(
        marked_up(document), parser, document.id, EntityTable(), "text"
    )
    predicted = predict(system, as_document(sentences, mentions))
    numbers = (number for number, mention in enumerate(mentions) if mention.slot.form != TYPED)
    return {slot.id: predicted[str(n)] for slot, n in zip(document.targets(), numbers, strict=True)}


def _figures(
    documents: Sequence[Document], written: Written | None, resolvers: Mapping[str, Resolver]
) -> dict[str, float]:
    slots = [slot for document in documents for slot in document.targets()]
    by_author = {slot.id for slot in slots if _is_pronoun(slot.gold[0].text)}
    ours = {key for key in written if _is_pronoun(written[key].text)} if written else by_author
    figures = {
        "pronouns": len(ours),
        "of_the_authors_pronouns": 100 * len(ours & by_author) / max(len(by_author), 1),
        "of_the_authors_names": 100 * len(ours - by_author) / max(len(slots) - len(by_author), 1),
    }
    texts = [finish(document, written) for document in documents]
    for name, resolver in resolvers.items():
        scores = map(score_text, texts, resolver.resolve([text.text for text in texts]))
        figures[f"cra_{name}"] = mean(score["cra"] for score in scores if score)
    return figures | {"cra": mean(figures[f"cra_{name}"] for name in resolvers)}


def measure_on_corpus(
    documents: Sequence[Document],
    compared: Mapping[str, tuple[System, Path | str | None]],
    spacy_model: Path | None,
    training: Sequence[Document],
) -> dict[str, object]:
    """`compared` has systems and their parsers. The learned resolver is trained on `training`."""
    documents = [marked for marked in map(with_users_slots, documents) if marked.targets()]
    resolvers = {name: new_resolver(entry.target, spacy_model) for name, entry in RESOLVERS.items()}
    originals = [finish(document) for document in training]
    for resolver in resolvers.values():
        resolver.fit([text.text for text in originals], [text.chains for text in originals])
    figures: dict[str, object] = {
        "texts": len(documents),
        "slots": sum(len(document.targets()) for document in documents),
        "the authors": _figures(documents, None, resolvers),
    }
    for name, (system, parser) in compared.items():
        for way, fill in (("with", _with_checks), ("without", _without_checks)):
            written = {key: p for d in documents for key, p in fill(d, system, parser).items()}
            figures[f"{name}, {way} the checks"] = _figures(documents, written, resolvers)
    return figures


def setups() -> dict[str, tuple[System, Path | str | None]]:
    """With no models, and with those that the command would use in this folder."""
    model, parser = find_model(), find_spacy_model()
    with_models = {"with the models": (load(model), parser)} if model or parser else {}
    return {"with no model": (load(), None), **with_models}


def measure_on_gum(datasets: Path, split: str) -> dict[str, object]:
    documents, training = (read_dataset(datasets / f"{name}.parquet") for name in (split, "train"))
    parser = find_spacy_model()
    folder = Path(parser) if parser and Path(parser).is_dir() else None
    return measure_on_corpus(documents, setups(), folder, training)
