"""Drawing a study's texts and dealing them into balanced lists."""

import math
import random
from collections.abc import Mapping, Sequence
from statistics import NormalDist

from msgspec.structs import replace

from regbench.discourse import Document, Prediction, Reference
from regbench.errors import InputError
from regbench.evaluation.coreference import CRA_COLUMNS, ORIGINAL
from regbench.evaluation.protocols import count
from regbench.evaluation.scores import Scores
from regbench.human.design.scales import SCALES
from regbench.human.design.study import HUMAN, Design, Item, Study, Text
from regbench.language.display import Paragraphs, paragraphs

Predictions = Mapping[str, Mapping[str, Prediction]]  # by system, then by slot


def deal(texts: int, systems: int, lists: int) -> list[list[tuple[int, int]]]:
    """Each (text, system) goes to one list, and no list has a text twice.

    Lists differ by at most one in size, and in how often they have a system. With as many lists
    as systems, this is a repeated Latin square.
    """
    dealt: list[list[tuple[int, int]]] = [[] for _ in range(lists)]
    # Each system starts where the last one stopped, and one further when that start was used.
    cycle = lists // math.gcd(texts, lists)
    for system in range(systems):
        for text in range(texts):
            dealt[(text + system * texts + system // cycle) % lists].append((text, system))
    return dealt


def smallest_corrected_p(design: Design, texts: int) -> float:
    """Of the signed-rank test, if one system won every pair by the same amount."""
    pairs = texts * (design.raters if design.pairing == "rating" else 1)
    z = (pairs * (pairs + 1) / 4 - 0.5) / (math.sqrt(pairs) * (pairs + 1) / 4)
    return 2 * NormalDist().cdf(-z) * math.comb(len(design.systems), 2)


def check_design(name: str, design: Design) -> None:
    try:
        _check(design)
    except InputError as error:
        raise InputError(f"the study {name} is refused: {error}") from None


def _check(design: Design) -> None:
    texts, scale = design.text_count, SCALES[design.scale]
    if not texts or (design.texts and design.sizes):
        raise InputError("it needs either `texts` or `sizes`")
    if scale.measures and design.criteria:
        raise InputError(
            f"the scale {design.scale} has measures of its own, so leave out `criteria`"
        )
    if not scale.measures and not design.criteria:
        raise InputError("it needs `criteria`, each with the question that raters are asked")
    if scale.self_paced and design.highlight:
        raise InputError("highlighting would change the reading times, so leave out `highlight`")
    if len(set(design.systems)) < len(design.systems):
        raise InputError("it names a system twice")
    if design.lists < len(design.systems):
        raise InputError(
            f"with {design.lists} lists for {len(design.systems)} systems, a rater would see a "
            "text twice; give it at least as many lists as systems"
        )
    if design.lists > texts:
        raise InputError(
            f"its {texts} texts are too few for each of {design.lists} lists to have every system"
        )
    if scale.analysis.by_ranks and smallest_corrected_p(design, texts) > design.alpha:
        raise InputError(
            f"with {texts} texts and {len(design.systems)} systems no difference could ever reach "
            f"alpha {design.alpha:g}; give it more texts or fewer systems"
        )


def shown_part(document: Document, design: Design) -> Document:
    return replace(document, sentences=document.sentences[: design.sentences], text="")


def _layout(document: Document, design: Design, texts: Mapping[str, str]) -> Paragraphs:
    """A sentence that is read alone is a paragraph, so the digest covers where each one ends."""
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
    """The study's texts and then the practice ones. No two are of the same entry."""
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
    try:
        _check(design)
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


def add_cra(study: Study, split: str, runs: Mapping[str, Scores]) -> None:
    """Freeze each item's counts for `cra` with its others, the human texts' too."""
    for item in study.items:
        scores = runs.get(ORIGINAL if item.system == HUMAN else item.system)
        if scores and study.texts[item.text].split == split and item.text in scores.groups:
            row = scores.counts[scores.groups.index(item.text)]
            counts = {name: float(row[scores.columns.index(name)]) for name in CRA_COLUMNS}
            if any(counts.values()):  # a text with a single reference has nothing to resolve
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
