"""A slot's shortlist, and the numbers from which CatBoost scores each candidate on it."""

from collections.abc import Iterator, Sequence
from math import log, nan

from regbench.features.surroundings import word
from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.cues import competitors, label_words, neighbours
from regbench.systems.ranker.knowledge import CONDITIONS, NOTHING, Knowledge, Slot

_SHORTLIST, _CHUNK = 7, 4096
_FORMS = ("name", "description", "pronoun", "empty")
_ROLES = ("subject", "object", "possessive", "other")
FEATURES = (
    *("context_chance", "context_rank", "context_form_chance", "context_article_chance"),
    *(f"memory_share_{name}" for name in CONDITIONS),
    *("memory_share_of_names", "memory_share_of_article"),
    *("form", "words", "words_dropped", "words_added", "is_label"),
    *(
        "dropped_words_are_near",
        "added_words_are_near",
        "repeats_word_before",
        "repeats_word_after",
    ),
    *(f"memory_count_{name}" for name in CONDITIONS),
    *("context_best_chance", "context_pronoun_chance", "role", "is_person", "is_plural"),
    *("label_is_common", "label_words", "after_article"),
    *("mention_number", "chain_length", "place_in_sentence", "word_distance"),
    *("sentence_distance", "paragraph_distance", "competitors"),
    *("antecedent_role", "antecedent_sentence_distance", "mentions_between"),
)
Rows = list[tuple[float, ...]]


def _article(candidate: Candidate) -> str:
    if candidate.form in ("pronoun", "empty"):
        return candidate.form
    return candidate.key.partition(" ")[0] if candidate.form == "description" else ""


def shortlists(
    knowledge: Knowledge, slots: Sequence[Slot], discourse: bool
) -> Iterator[tuple[list[Candidate], Rows]]:
    for start in range(0, len(slots), _CHUNK):
        chunk = slots[start : start + _CHUNK]
        offers = [knowledge.offer(slot) for slot in chunk]
        chances = knowledge.context.chances([slot.cues for slot in chunk], offers).tolist()
        for slot, offer, slot_chances in zip(chunk, offers, chances, strict=True):
            yield _shortlist(
                knowledge,
                slot,
                sorted(zip(slot_chances, offer, strict=False), reverse=True),
                discourse,
            )


def _shortlist(
    knowledge: Knowledge, slot: Slot, ranked: list[tuple[float, Candidate]], discourse: bool
) -> tuple[list[Candidate], Rows]:
    mention = slot.mention
    by_form, by_article = dict.fromkeys(_FORMS, 0.0), dict[str, float]()
    context: dict[str, tuple[float, int, Candidate]] = {}
    for rank, (chance, candidate) in enumerate(ranked):
        by_form[candidate.form] += chance
        by_article[_article(candidate)] = by_article.get(_article(candidate), 0) + chance
        context.setdefault(candidate.key, (chance, rank, candidate))
    listed = {key: estimates[2] for key, estimates in list(context.items())[:_SHORTLIST]}
    for candidate in knowledge.remembered(slot):
        listed.setdefault(
            candidate.key, context[candidate.key][2] if candidate.key in context else candidate
        )

    memory = knowledge.memory.get(mention.entity.label, NOTHING).counts
    counts = [memory.get(condition, {}) for condition in slot.conditions]
    totals = [sum(counted.values()) for counted in counts]
    articles: dict[str, int] = {}
    for candidate in listed.values():
        articles[_article(candidate)] = articles.get(_article(candidate), 0) + counts[0].get(
            candidate.key, 0
        )
    names = totals[0] - articles.get("pronoun", 0)
    label, near = label_words(mention.entity.label), neighbours(mention, range(-4, 5))
    before, after = word(mention, -1), word(mention, 1)
    last = mention.antecedent
    place = (
        *(mention.ordinal, mention.chain_length, mention.index, mention.word_distance),
        *(mention.sentence_distance, mention.paragraph_distance, competitors(mention)),
        _ROLES.index(last.reference.role) if last else None,
        last.sentence_distance if last else None,
        mention.rank - last.rank if last else None,
    )
    shared = (
        *totals,
        ranked[0][0],
        by_form["pronoun"],
        _ROLES.index(mention.reference.role),
        mention.entity.gender in ("male", "female"),
        mention.entity.number == "plural",
        mention.entity.label.split()[-1:] == mention.entity.label.lower().split()[-1:],
        len(label),
        before in ("the", "a", "an"),
        *(nan if value is None or not discourse else value for value in place),
    )
    rows: Rows = []
    for key, candidate in listed.items():
        chance, position, _ = context.get(key, (nan, nan, None))
        words = label_words(key)
        dropped, added = set(label) - set(words), set(words) - set(label) - {"the"}
        rows.append(
            (
                log(chance + 1e-9),
                position,
                by_form[candidate.form],
                by_article.get(_article(candidate), 0),
                *[
                    counted.get(key, 0) / n if n else nan
                    for counted, n in zip(counts, totals, strict=True)
                ],
                counts[0].get(key, 0) / names if names else nan,
                articles[_article(candidate)] / totals[0] if totals[0] else nan,
                _FORMS.index(candidate.form),
                len(words),
                len(dropped),
                len(added),
                words == label,
                len(dropped & near),
                len(added & near),
                words[0] == before,
                words[-1] == after,
                *shared,
            )
        )
    return list(listed.values()), rows
