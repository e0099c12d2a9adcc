"""Feature functions for a variant, such as `add_features: ["features.py:rivals_since"]`."""

from regbench import Mention, Word

# Competitors


def _is_rival(other: Mention, mention: Mention) -> bool:
    """Say whether another entity has the same gender and number, and so the same pronoun."""
    theirs, ours = ((m.entity.gender, m.entity.number) for m in (other, mention))
    return other.reference.entity != mention.reference.entity and theirs == ours


def rivals_since(mention: Mention) -> int | None:
    """Count the mentions of rivals between the antecedent and the slot."""
    if not (last := mention.antecedent):
        return None
    between = mention.preceding(sentences=mention.sentence - last.sentence)
    return sum(m.rank > last.rank and _is_rival(m, mention) for m in between)


def last_subject(mention: Mention) -> str:
    """Say who the nearest earlier subject of this sentence or the last one is."""
    subject = next((m for m in mention.preceding(sentences=1) if m.role == "subject"), None)
    if subject is None:
        return "nobody"
    who = "rival" if _is_rival(subject, mention) else "other"
    who = "itself" if subject.reference.entity == mention.reference.entity else who
    return f"{who} {'here' if subject.sentence == mention.sentence else 'before'}"


def recent_share(mention: Mention) -> float:
    """Return the entity's share of the mentions in the last five sentences."""
    recent = mention.preceding(sentences=5)
    return sum(m.reference.entity == mention.reference.entity for m in recent) / (len(recent) + 1)


def namesakes(mention: Mention) -> int:
    """Count the other entities whose label ends in the same word, as with two Curies."""
    ending = mention.entity.label.split()[-1:]
    return sum(e.label.split()[-1:] == ending for e in mention.document.entities.values()) - 1


# The sentence's structure


def _words(mention: Mention, start: int = 0, end: int | None = None) -> list[Word]:
    return [token for token in mention.tokens[start:end] if isinstance(token, Word)]


def sentence_kind(mention: Mention) -> str:
    """Tell a full sentence from a heading or a caption, by its verb and its full stop."""
    has_verb = any(word.tag.startswith("VB") for word in _words(mention))
    return f"verb {has_verb}, stop {any(word.tag == '.' for word in _words(mention))}"


def antecedent_sentence_kind(mention: Mention) -> str | None:
    return sentence_kind(mention.antecedent) if mention.antecedent else None


def verbs_before(mention: Mention) -> int:
    """Count the finite verbs before the slot in its sentence, which stand for its clauses."""
    finite = ("VBD", "VBP", "VBZ", "MD")
    return sum(word.tag in finite for word in _words(mention, end=mention.index))


def link_to_antecedent(mention: Mention) -> str | None:
    """Describe what joins the slot to an antecedent in the same sentence."""
    if mention.antecedent is None or mention.sentence_distance:
        return None
    between = _words(mention, mention.antecedent.index + 1, mention.index)
    verbs = [word.text.lower() for word in between if word.tag.startswith("VB")]
    if not verbs:
        return "apposition" if len(between) <= 1 else "no verb"
    is_copula = verbs[-1] in ("is", "are", "was", "were", "be", "been", "became", "become")
    return "copula" if is_copula and between[-1].tag[:2] in ("VB", "RB") else "verb"


def enclosure(mention: Mention) -> str:
    """Say whether the slot stands in brackets, or in a quotation that opens in its sentence."""
    tags = [word.tag for word in _words(mention, end=mention.index)]
    if tags.count("-LRB-") > tags.count("-RRB-"):
        return "brackets"
    return "quotation" if tags.count("``") > tags.count("''") else "none"
