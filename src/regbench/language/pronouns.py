"""English third-person pronouns, and which strings count as one."""

from regbench.discourse import Entity, Role

PARADIGMS = {
    "he": ("he", "him", "his"),
    "she": ("she", "her", "her"),
    "it": ("it", "it", "its"),
    "they": ("they", "them", "their"),
}
NOMINATIVE = {form: name for name, forms in PARADIGMS.items() for form in forms} | {
    "hers": "she",
    "theirs": "they",
    "himself": "he",
    "herself": "she",
    "itself": "it",
    "themselves": "they",
}
# The list of Cunha et al. (2020). It has no reflexives.
SCORED_PRONOUNS = (
    *("he", "his", "him", "she", "her", "hers", "it", "its"),
    *("we", "us", "our", "ours", "they", "them", "their", "theirs"),
)
# In capitals these are names, though in lower case they are pronouns.
ACRONYMS = ("US", "IT", "WHO")


def folded(word: str) -> str:
    """Lower-case a word, unless that would turn a name such as "US" into a pronoun."""
    return word if word in ACRONYMS else word.lower()


def nominative_of(text: str, label: str = "") -> str | None:
    """Return he, she, it or they for a third-person pronoun. An entity's own label is none."""
    return None if text == label else NOMINATIVE.get(folded(text.strip()))


def is_pronoun(text: str) -> bool:
    """Say whether the words are on the list of scored pronouns."""
    return folded(text.strip()) in SCORED_PRONOUNS


def inflect(nominative: str, role: Role) -> str:
    subject, other, possessive = PARADIGMS[nominative]
    return {"subject": subject, "possessive": possessive}.get(role, other)


def pronoun_for(entity: Entity) -> str | None:
    """The nominative pronoun that the attributes give; none for a person of unknown gender."""
    if entity.number == "plural":
        return "they"
    if entity.gender == "unknown" and entity.type in ("person", "unknown"):
        return None
    return {"male": "he", "female": "she"}.get(entity.gender, "it")
