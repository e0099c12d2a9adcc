"""A slot's shortlist, and the numbers from which CatBoost scores each candidate on it."""

from collections.abc import Iterator, Sequence
from math import log, nan

from regbench.features.mentions import Mention
from regbench.features.surroundings import competitors, word
from regbench.language.probabilities import FIVE_FORMS
from regbench.systems.ranker.candidates import Candidate
from regbench.systems.ranker.cues import label_words, neighbours
from regbench.systems.ranker.knowledge import NOTHING, Knowledge
from regbench.systems.ranker.slots import CONDITIONS, NARROW_CONDITIONS, Slot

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
    # A model of version 1 has only those above.
    *(f"form_chance_{form}" for form in FIVE_FORMS),
    *("antecedent_name_chance", "antecedent_pronoun_chance"),
    *(f"pretrained_{name}" for name in ("shows_label", "label", "article", "the", "a", "pronoun")),
    *("pretrained_first_word", "form_chance"),
    *(f"memory_votes_{name}" for name in NARROW_CONDITIONS),
    "memory_votes",
)
# Those that are the same for all of a slot's candidates.
SLOT_FEATURES = slice(FEATURES.index("memory_count_any"), FEATURES.index("pretrained_first_word"))
_UNKNOWN = [nan] * len(FIVE_FORMS)
Rows = list[tuple[float, ...]]


def _article(candidate: Candidate) -> str:
    if candidate.form in ("pronoun", "empty"):
        return candidate.form
    return candidate.key.partition(" ")[0] if candidate.form == "description" else ""


def shortlists(
    knowledge: Knowledge, slots: Sequence[Slot], discourse: bool
) -> Iterator[tuple[list[Candidate], Rows]]:
    """Yield each slot's best candidates, with a row of FEATURES for each."""
    forms: dict[Mention | None, list[float]] = {}  # the chances of FIVE_FORMS
    for start in range(0, len(slots), _CHUNK):
        chunk = slots[start : start + _CHUNK]
        choices = [knowledge.choice(slot) for slot in chunk]
        chances = knowledge.context.chances(choices).tolist()
        forms |= zip(
            (s.mention for s in chunk), knowledge.form_chances(chunk).tolist(), strict=True
        )
        for slot, choice, of_words in zip(chunk, choices, chances, strict=True):
            ranked = sorted(zip(of_words, choice.offer, strict=False), reverse=True)
            earlier = forms.get(slot.mention.antecedent if discourse else None, _UNKNOWN)
            yield _shortlist(knowledge, slot, ranked, forms[slot.mention], earlier, discourse)


def _shortlist(
    knowledge: Knowledge,
    slot: Slot,
    ranked: list[tuple[float, Candidate]],
    form_chances: list[float],
    antecedent_chances: list[float],
    discourse: bool,
) -> tuple[list[Candidate], Rows]:
    mention, reading, language = slot.mention, slot.reading, slot.mention.language
    determiners = language.determiners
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
    counts, narrow = counts[: len(CONDITIONS)], counts[len(CONDITIONS) :]
    narrow_totals = [sum(counted.values()) for counted in narrow]
    totals = [sum(counted.values()) for counted in counts]
    articles: dict[str, int] = {}
    for candidate in listed.values():
        articles[_article(candidate)] = articles.get(_article(candidate), 0) + counts[0].get(
            candidate.key, 0
        )
    names = totals[0] - articles.get("pronoun", 0)
    label, near = label_words(mention.entity.label, language), neighbours(mention, range(-4, 5))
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
        before in determiners.articles,
        *(nan if value is None or not discourse else value for value in place),
        *form_chances,
        *(antecedent_chances[FIVE_FORMS.index(form)] for form in ("name", "pronoun")),
        *(reading.shows_label, reading.label_chance, reading.article_chance),
        *(
            sum(reading.expected[word] for word in words) if reading.expected else nan
            for words in (
                determiners.definite,
                determiners.indefinite,
                language.pronouns.nominatives,
            )
        ),
    )
    rows: Rows = []
    for key, candidate in listed.items():
        chance, position, _ = context.get(key, (nan, nan, None))
        words = label_words(key, language)
        dropped, added = (
            set(label) - set(words),
            set(words) - set(label) - set(determiners.definite),
        )
        # How far each narrow condition moves the share, the more so the more cases it has.
        usual = counts[1].get(key, 0) / (totals[1] + 1)
        votes = [
            (counted.get(key, 0) - usual * n) / (n + 2)
            for counted, n in zip(narrow, narrow_totals, strict=True)
        ]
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
                reading.expected.get(words[0], nan),
                form_chances[FIVE_FORMS.index(candidate.form)],
                *votes,
                usual + sum(votes) / len(votes) if totals[0] else nan,
            )
        )
    return list(listed.values()), rows
