"""Penn Treebank tags where a corpus has other tags or none."""

import re
from collections.abc import Sequence
from functools import lru_cache

from regbench.language.record import Language

PENN_TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ADD AFX GW HYPH NFP XX -LRB- -RRB- -LSB- -RSB- "
    ". , : `` '' $ #".split()
)
_FROM_UNIVERSAL = {
    "PROPN": "NNP", "NOUN": "NN", "PRON": "PRP", "VERB": "VB", "AUX": "VB", "NUM": "CD",
    "DET": "DT", "ADJ": "JJ", "ADV": "RB", "ADP": "IN", "SCONJ": "IN", "CCONJ": "CC",
    "PART": "RP", "INTJ": "UH", "SYM": "SYM", "X": "FW", "PUNCT": ".",
}  # fmt: skip
_PUNCTUATION = {",": ",", ":": ":", ";": ":", "-": "HYPH", "(": "-LRB-", ")": "-RRB-"}
_AFTER_A_NAME = frozenset(".,;:()")


def pronoun_tag(text: str, language: Language) -> str:
    """Return PRP or PRP$ for a personal pronoun, and nothing for another word."""
    tag = language.tags.get(language.pronouns.folded(text), "")
    return tag if tag.startswith("PRP") else ""


def with_name_tags(texts: Sequence[str], tags: Sequence[str], language: Language) -> list[str]:
    """Retag the names that a tagger takes for pronouns: "WHO", and the "I" of "Elizabeth I"."""
    mended = list(tags)
    name_ends = {*_AFTER_A_NAME, *language.possessive_endings, *language.names.after_a_numeral}
    is_shouted = len(texts) > 2 and "".join(texts).isupper()
    for index, (text, following) in enumerate(zip(texts, [*texts[1:], "."], strict=False)):
        follows_name = index > 0 and mended[index - 1].startswith("NNP")
        is_numeral = text in language.names.numerals and follows_name and following in name_ends
        is_acronym = text in language.pronouns.acronyms and not is_shouted
        if (is_numeral or is_acronym) and mended[index].startswith(("PRP", "WP")):
            mended[index] = "NNP"
    return mended


def ud_features(cell: str) -> dict[str, str]:
    """Read features that are written as in CoNLL-U, such as Case=Nom|Number=Sing."""
    return dict(item.split("=", 1) for item in cell.split("|") if "=" in item)


@lru_cache(maxsize=2**12)
def from_tagset(text: str, tag: str, language: Language) -> tuple[str, dict[str, str]]:
    """Return the Penn tag, if any, and the UD features that a tag of the language's own gives."""
    meanings = [meaning for pattern, meaning in language.tagset.items() if re.match(pattern, tag)]
    penn = next((meaning for meaning in meanings if meaning in PENN_TAGS), "")
    return _PUNCTUATION.get(text, penn) if penn == "." else penn, ud_features("|".join(meanings))


def from_universal(
    text: str, universal: str, features: str, relation: str, language: Language
) -> str:
    """Return the Penn tag for a Universal Dependencies tag, or nothing if it is not one."""
    lower = text.lower()
    if lower in language.possessive_endings and (universal == "PART" or relation == "case"):
        return "POS"
    if universal in ("PRON", "DET"):
        by_word = language.tags.get(lower, "")
        if by_word.startswith("PRP") or "PronType=Prs" in features:
            has_syntax = relation != "_"
            determines = relation.endswith(("poss", "det")) if has_syntax else "Poss=" in features
            return "PRP$" if determines or (by_word == "PRP$" and not has_syntax) else "PRP"
        if by_word in ("DT", "WP", "WP$", "WDT", "EX", "NN"):
            return by_word
    if universal == "PUNCT":
        return _PUNCTUATION.get(text, ".")
    if universal in ("NOUN", "PROPN"):
        unmarked = universal == "NOUN" and "Number=" not in features
        if "Number=Plur" in features or (unmarked and re.fullmatch(language.rules.plural, lower)):
            return _FROM_UNIVERSAL[universal] + "S"
    return _FROM_UNIVERSAL.get(universal, "")


def penn_tag(text: str, tag: str, language: Language) -> str:
    """Return the Penn tag for a Penn tag, a universal one or the language's own, or nothing."""
    if tag == "XX":  # OntoNotes' mark for a word that was not tagged
        return ""
    if tag in PENN_TAGS:
        return tag
    return from_universal(text, tag, "_", "_", language) or from_tagset(text, tag, language)[0]


def tags_by_rule(texts: Sequence[str], language: Language) -> list[str]:
    """Tag function words from their list, words with a capital as names, and the rest as nouns."""
    tags: list[str] = []
    for text in texts:
        lower, previous = text.lower(), tags[-1] if tags else ""
        if lower in language.possessive_endings and previous.startswith("NN"):
            is_ending = lower[-1].isalpha() or previous.endswith("S")
            tags.append("POS" if is_ending else ".")
        elif language.pronouns.folded(text) in language.tags:
            tags.append(language.tags[lower])
        elif not text[0].isalpha():
            tags.append("CD" if text[0].isdigit() else _PUNCTUATION.get(text, "."))
        elif text[0].isupper():
            is_noun = language.grammar.capitalises_nouns and previous in ("DT", "PRP$")
            tags.append("NN" if is_noun else "NNP")
        elif language.grammar.capitalises_nouns:
            tags.append("JJ" if previous in ("DT", "PRP$", "JJ") else "VB")
        elif previous.startswith("NN") and re.fullmatch(language.rules.participle, lower):
            tags.append("VB")
        else:
            tags.append("NNS" if re.fullmatch(language.rules.plural, lower) else "NN")
    return tags
