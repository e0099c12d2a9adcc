"""Penn Treebank tags where a corpus has other tags or none, and whether its words are English."""

from collections.abc import Sequence

from regbench.discourse import Word
from regbench.language.pronouns import ACRONYMS, NOMINATIVE, folded

PENN_TAGS = frozenset(
    "CC CD DT EX FW IN JJ JJR JJS LS MD NN NNS NNP NNPS PDT POS PRP PRP$ RB RBR RBS RP SYM TO UH "
    "VB VBD VBG VBN VBP VBZ WDT WP WP$ WRB ADD AFX GW HYPH NFP XX -LRB- -RRB- -LSB- -RSB- "
    ". , : `` '' $ #".split()
)
FIRST_AND_SECOND_PERSON = frozenset(
    "i me my mine myself we us our ours ourselves you your yours yourself yourselves "
    "thou thee thy".split()
)
POSSESSIVE_ENDINGS = ("'s", "\u2019s", "'", "\u2019")
_CLOSED_CLASSES = {
    "PRP": " ".join([*NOMINATIVE, *FIRST_AND_SECOND_PERSON]),
    "PRP$": "my your thy his its our their",
    "DT": "the a an this that these those some any no every each all both another either neither",
    "IN": "of in on at by for from with without to into onto upon over under about above below "
    "across after against along among around as before behind beside between beyond during near "
    "off out since than through towards toward until within because although though if while "
    "up down like per via amid despite except inside outside past throughout unless whether",
    "NN": "someone somebody something anyone anybody anything everyone everybody everything "
    "nobody nothing none",
    "CC": "and or but nor &",
    "WP": "who whom what",
    "WP$": "whose",
    "WDT": "which",
    "WRB": "where when why how",
    "EX": "there",
    "RB": "not n't here then now very so too also",
    "MD": "will would shall should can could may might must",
    "VB": "be am is are was were been being has have had do does did",
}
_FUNCTION_WORDS = {word: tag for tag, words in _CLOSED_CLASSES.items() for word in words.split()}
_FROM_UNIVERSAL = {
    "PROPN": "NNP", "NOUN": "NN", "PRON": "PRP", "VERB": "VB", "AUX": "VB", "NUM": "CD",
    "DET": "DT", "ADJ": "JJ", "ADV": "RB", "ADP": "IN", "SCONJ": "IN", "CCONJ": "CC",
    "PART": "RP", "INTJ": "UH", "SYM": "SYM", "X": "FW", "PUNCT": ".",
}  # fmt: skip
_PUNCTUATION = {",": ",", ":": ":", ";": ":", "-": "HYPH", "(": "-LRB-", ")": "-RRB-"}
_PLURALS = frozenset("men women children people folk gentlemen".split())
_AFTER_A_NUMERAL = frozenset([*POSSESSIVE_ENDINGS, *".,;:()", "of", "is", "has"])
_FEW_WORDS = 6  # too few to tell the language by


def _looks_plural(text: str) -> bool:
    return text in _PLURALS or (text.endswith("s") and not text.endswith(("ss", "us", "is")))


def pronoun_tag(text: str) -> str:
    """PRP or PRP$ for a personal pronoun, and nothing for another word."""
    tag = _FUNCTION_WORDS.get(folded(text), "")
    return tag if tag.startswith("PRP") else ""


def with_name_tags(texts: Sequence[str], tags: Sequence[str]) -> list[str]:
    """Retag the names that a tagger takes for pronouns: "WHO", and the "I" of "Elizabeth I"."""
    mended = list(tags)
    is_shouted = len(texts) > 2 and "".join(texts).isupper()
    for index, (text, following) in enumerate(zip(texts, [*texts[1:], "."], strict=False)):
        follows_name = index > 0 and mended[index - 1].startswith("NNP")
        is_numeral = text == "I" and follows_name and following in _AFTER_A_NUMERAL
        is_acronym = text in ACRONYMS and not is_shouted
        if (is_numeral or is_acronym) and mended[index].startswith(("PRP", "WP")):
            mended[index] = "NNP"
    return mended


def from_universal(text: str, universal: str, features: str, relation: str) -> str:
    """The Penn tag for a Universal Dependencies tag, or nothing if it is not one."""
    lower = text.lower()
    if lower in POSSESSIVE_ENDINGS and (universal == "PART" or relation == "case"):
        return "POS"
    if universal in ("PRON", "DET"):
        by_word = _FUNCTION_WORDS.get(lower, "")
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
        if "Number=Plur" in features or (unmarked and _looks_plural(lower)):
            return _FROM_UNIVERSAL[universal] + "S"
    return _FROM_UNIVERSAL.get(universal, "")


def tags_by_rule(texts: Sequence[str]) -> list[str]:
    """Function words come from a list, a word with a capital is a name, and the rest are nouns."""
    tags: list[str] = []
    for text in texts:
        lower, previous = text.lower(), tags[-1] if tags else ""
        if lower in POSSESSIVE_ENDINGS and previous.startswith("NN"):
            is_ending = lower.endswith("s") or previous.endswith("S")
            tags.append("POS" if is_ending else ".")
        elif folded(text) in _FUNCTION_WORDS:
            tags.append(_FUNCTION_WORDS[lower])
        elif not text[0].isalpha():
            tags.append("CD" if text[0].isdigit() else _PUNCTUATION.get(text, "."))
        elif text[0].isupper():
            tags.append("NNP")
        elif previous.startswith("NN") and len(lower) > 5 and lower.endswith(("ed", "ing")):
            tags.append("VB")
        else:
            tags.append("NNS" if _looks_plural(lower) else "NN")
    return tags


def is_masked(words: Sequence[Word]) -> bool:
    """Whether the words were taken out, as a licence may demand."""
    return 2 * sum(w.text == "[WORD]" or not w.text.strip("_") for w in words) > len(words)


def is_english(words: Sequence[Word]) -> bool:
    """By the words that are tagged as function words, or else by how many words are such."""
    spelt = [word for word in words if word.text.isalpha()]
    closed = [word for word in spelt if word.tag in ("PRP", "PRP$", "DT", "IN", "CC")]
    if len(closed) > 1 or any(word.tag.startswith("PRP") for word in closed):
        return 2 * sum(word.text.lower() in _FUNCTION_WORDS for word in closed) >= len(closed)
    known = sum(word.text.lower() in _FUNCTION_WORDS for word in spelt)
    others = sum(not w.text[0].isupper() and w.text not in _FUNCTION_WORDS for w in spelt)
    if known + others < _FEW_WORDS or all(word.tag for word in spelt):
        return 2 * sum(word.text.isascii() for word in spelt) >= len(spelt)
    return known >= 0.2 * (known + others)
