"""The form of an expression, where only its words are known."""

import re

from regbench.language.pronouns import NOMINATIVE

_DESCRIPTION = re.compile("(the|an?|this|that|these|those) ")


def form_of(normalised: str) -> str:
    if normalised in NOMINATIVE:
        return "pronoun"
    return "description" if _DESCRIPTION.match(normalised) else "name"
