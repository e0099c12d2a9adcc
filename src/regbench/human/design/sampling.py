"""Drawing a study's texts from a corpus, and filling them with each system's references."""

import random
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from regbench.discourse import Document, Prediction, Reference
from regbench.errors import InputError
from regbench.evaluation.coreference import CRA_COLUMNS, ORIGINAL, RESOLVER_COLUMNS
from regbench.evaluation.protocols import count
from regbench.evaluation.scores import Scores
from regbench.human.design.lists import check_design, deal
from regbench.human.design.scales import SCALES
from regbench.human.design.study import HUMAN, Design, Item, Study, Text
from regbench.language.display import Paragraphs, paragraphs

Predictions = Mapping[str, Mapping[str, Prediction]]  # by system, then by slot


def shown_part(document: Document, design: Design) -> Document:
    """Cut a document to the sentences that raters see."""
    return replace(document, sentences=document.sentences[: design.sentences], text="")


def _layout(document: Document, design: Design, texts: Mapping[str, str]) -> Paragraphs:
    """Lay out a filled document as raters see it.

    A sentence that is read alone is a paragraph, so that the digest covers where each one ends.
    """
    if SCALES[design.scale].self_paced:
        apart = tuple(replace(s, paragraph=n) for n, s in enumerate(document.sentences))
        document = replace(document, sentences=apart)
    return paragraphs(document, texts, keep_empty=design.highlight)


def _can_be_shown(document: Document) -> bool:
    slots = [token for token in document.tokens() if isinstance(token, Reference)]
    return bool(document.targets()) and all(document.entities[s.entity].label for s in slots)


def draw_texts(
    design: Design, splits: Mapping[str, Sequence[Document]]
) -> list[tuple[str, Document]]:
    """Draw the study's texts and then the practice ones, so that no two are of one entry."""
    draw = random.Random(design.seed)
    pool: dict[str, tuple[str, Document]] = {}
    for split in design.splits:
        shown = [shown_part(document, design) for document in splits[split]]
        for document in draw.sample(shown, len(shown)):
            if _can_be_shown(document):
                # By id alone: two splits may use one id, and a study knows its texts by it.
                pool.setdefault(document.group_id, (split, document))

    def take(
        wanted: int, kind: str, subset: str = "", size: str = ""
    ) -> list[tuple[str, Document]]:
        keys = [
            key
            for key, (_, document) in pool.items()
            if not size or (document.subset, document.metadata.get("size")) == (subset, size)
        ]
        if len(keys) < wanted:
            where = " and ".join(design.splits)
            raise InputError(f"it needs {wanted} {kind}, and there are only {len(keys)} in {where}")
        return [pool.pop(key) for key in keys[:wanted]]

    chosen = take(design.texts or 0, "texts")
    for subset, counts in sorted(design.sizes.items()):
        for size, wanted in enumerate(counts, 1):
            chosen += take(wanted, f"{subset} entries of size {size}", subset, str(size))
    return chosen + take(design.practice, "further texts for practice")


def make_item(document: Document, design: Design, system: str, predictions: Predictions) -> Item:
    """Fill a document with one system's references, or with the corpus's own."""
    filled = predictions.get(system)
    texts = (
        {s.id: filled[s.id].text for s in document.targets()} if filled else document.gold_texts()
    )
    return Item(text=document.id, system=system, paragraphs=_layout(document, design, texts))


def design_study(
    name: str,
    design: Design,
    splits: Mapping[str, Sequence[Document]],
    predictions: Predictions,
    protocol: str,
) -> Study:
    """Draw the texts of a design, fill them by each system, and deal them into lists."""
    check_design(name, design)
    try:
        drawn = draw_texts(design, splits)
    except InputError as error:
        raise InputError(f"the study {name} is refused: {error}") from None
    documents = [document for _, document in drawn[: len(drawn) - design.practice]]
    items = {
        (number, place): make_item(document, design, system, predictions)
        for number, document in enumerate(documents)
        for place, system in enumerate(design.systems)
    }
    for place, system in enumerate(design.systems):
        if system != HUMAN:
            scores = count(protocol, documents, predictions[system])
            for number, row in enumerate(scores.counts.tolist()):
                items[number, place].counts = dict(zip(scores.columns, row, strict=True))
    index = {key: position for position, key in enumerate(items)}
    dealt = deal(len(documents), len(design.systems), design.lists)
    return Study(
        name=name,
        design=design,
        protocol=protocol,
        texts={document.id: _text(split, document, design) for split, document in drawn},
        items=list(items.values()),
        lists=[[index[key] for key in hand] for hand in dealt],
        practice=[
            make_item(
                document, design, design.systems[-1 - number % len(design.systems)], predictions
            )
            for number, (_, document) in enumerate(drawn[len(documents) :])
        ],
        needs_consent_text=True,
    )


def add_resolver_counts(study: Study, split: str, runs: Mapping[str, Scores]) -> None:
    """Add the counts of `identified` and `cra` to each item of this split, human texts too."""
    for item in study.items:
        scores = runs.get(ORIGINAL if item.system == HUMAN else item.system)
        if scores and study.texts[item.text].split == split and item.text in scores.groups:
            row = scores.counts[scores.groups.index(item.text)]
            counts = {name: float(row[scores.columns.index(name)]) for name in RESOLVER_COLUMNS}
            if counts[CRA_COLUMNS[1]]:  # a text with a single reference has nothing to resolve
                item.counts |= counts


def _text(split: str, document: Document, design: Design) -> Text:
    triples = document.metadata.get("triples", "").replace("_", " ").splitlines()
    return Text(
        id=document.id,
        split=split,
        subset=document.subset,
        title=document.metadata.get("title", "") if "task" in document.metadata else "",
        triples=[[part.strip(' "') for part in triple.split(" | ")] for triple in triples],
        original=_layout(document, design, document.gold_texts()),
    )
