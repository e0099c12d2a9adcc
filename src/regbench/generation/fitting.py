"""An expression fitted to the words around it: its article, its ending and its capital."""

import re
from collections.abc import Sequence

from regbench.generation.analysis import Gap
from regbench.generation.reading.prose import is_abbreviation
from regbench.generation.syntax import MODIFIERS, Node
from regbench.language.display import capitalised
from regbench.language.en.generation import names, words
from regbench.language.en.generation.articles import takes_article
from regbench.language.registry import ENGLISH

# Such as billing-api, p53 and β-lactamase, whose letter case is part of the name.
_IDENTIFIER = re.compile(
    r"[a-z]+(?:[\d_./@]\w|-[a-z\d-]+$)|[\u03b1-\u03c9\u00b5](?![\u03ac-\u03ce]{2})"
)


def _is_word(node: Node) -> bool:
    return bool(node.slot) or any(map(str.isalnum, node.word))


def opens_sentence(node: Node, before: Sequence[Node]) -> bool | None:
    """Say whether a slot needs a capital, or None in doubt. `before` is the last sentence."""
    last, earlier = node.at(-1), node.tree[: node.index]
    if last.token.mark == "opening" and node.at(-2).word in (",", ":"):  # speech, unless resumed
        return not any(other.token.quotation == node.token.quotation for other in earlier)
    if any(map(_is_word, earlier)):
        may_end = last.token.text.endswith(".") and not is_abbreviation(last.token.text)
        may_end |= last.word == "\u2026" or (last.is_noun and "\n" in last.token.space)
        has_verb = any(other.is_finite or not other.relation for other in earlier)
        return None if may_end and has_verb else False
    if len(before) < 2:
        return True
    word, stop = before[-2:]
    if stop.token.mark == "closing" and word.word in ("?", "!"):  # "Why?" he asked.
        verb = node.past_adverbs(1)
        if verb.child("dobj", "ccomp", "xcomp", "attr", "acomp") or node.is_owner:
            return True
        return False if verb.lemma in words.VERBS_OF_SPEECH else None
    is_name = stop.word == "!" and word.tag == "NNP" and word.label != "PERSON"  # Yahoo!
    is_short = word.token.text.islower() and word.word.isalpha() and len(word.word) < 7
    may_be_abbreviation = stop.word == "." and is_short and not word.is_known
    return None if is_name or may_be_abbreviation else True


def _with_article(gap: Gap, name: str) -> str:
    """Add "the" if the name needs it, and drop an article or a title that the text has already."""
    first, _, rest = name.partition(" ")
    node, referent = gap.node, gap.referent
    last, following = node.at(-1), node.at(1)
    opener = last
    while opener.tag.startswith(("JJ", "RB")) or opener.relation == "amod":
        opener = opener.at(-1)
    has_determiner = opener.is_owner or (
        opener.tag == "DT" and opener.word not in ("that", "all", "both", "either", "neither")
    )
    is_repeated = last.word != last.token.text and names.bare(first) == names.bare(last.word)
    if rest and (is_repeated or (first.lower() == "the" and has_determiner)):
        return rest
    if first == "The" and rest[:1].islower():  # as typed at the start of a sentence
        return f"the {rest}"
    is_label = not _is_word(last) and (not following or following.token.mark == "closing")
    is_label |= gap.sentence.is_heading or last.word in ("-", "/", "(")
    is_address = last.word == "," and node.at(-2).tag == "NNP" and following.word in (".", ",", ")")
    is_address &= node.at(2).tag != "CC"
    modifies = node.relation in MODIFIERS or (following.word[:1] == "-" and not node.token.space)
    modifies &= not gap.slot.ending and following.word not in ("government", "economy")
    is_subject = node.index == 0 and not any(other.is_finite for other in node.tree)
    is_modified = has_determiner or last.relation == "amod"
    is_firm = names.without_legal_form(referent.name) != referent.name
    is_bare = is_modified or is_label or is_address or is_firm or (modifies and not is_subject)
    has_article = takes_article(name, referent.kind, referent.stated.get("type", ""))
    return f"the {name}" if has_article and not is_bare else name


def _ending(gap: Gap, name: str) -> str:
    """Return the ending of a possessive name, with the apostrophe that the author typed."""
    typed = gap.slot.ending
    if not (typed or gap.slot.role == "possessive") or re.search(r"['\u2019]s$|s['\u2019]$", name):
        return ""
    apostrophe = typed.removesuffix("s").removesuffix("S") or "'"
    is_plural = ENGLISH.possessive(name, gap.referent.entity).endswith("'")
    if is_plural or (typed == apostrophe and name[-1].lower() in "sxz"):
        return apostrophe
    return typed if typed.endswith(("s", "S")) else f"{apostrophe}s"


def fitted(gap: Gap, text: str, is_pronoun: bool, is_opening: bool) -> tuple[str, str]:
    """Return the words, and any possessive ending, which is in the document's markup already."""
    text = text if is_pronoun else _with_article(gap, text)
    ending = "" if is_pronoun else _ending(gap, text)
    if not ending and gap.node.at(1).word == "." and not gap.node.token.space:
        text = text.removesuffix(".")  # one full stop serves both
    is_identifier = gap.referent.kind != "person" and _IDENTIFIER.match(text)
    return capitalised(text) if is_opening and not is_identifier else text, ending
