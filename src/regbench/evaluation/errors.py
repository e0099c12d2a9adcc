"""Where a system goes wrong: by form, by first or later mention, and by entity type."""

from collections import Counter
from collections.abc import Mapping, Sequence

from regbench.discourse import Document, Expression, Prediction
from regbench.features.mentions import targets
from regbench.language.forms import form_of
from regbench.language.spacing import pieces
from regbench.language.tokens import normalise

FORMS = ("name", "description", "pronoun", "empty")


def _form(written: Expression | Prediction, is_listed: bool) -> str:
    """GREC's alternatives have a type. Elsewhere the words decide: not all systems name one."""
    if is_listed:
        return written.form
    words = normalise(written.text)
    return "empty" if words in ("", "_") else form_of(words)


def error_counts(
    documents: Sequence[Document], predictions: Mapping[str, Prediction]
) -> tuple[Counter[tuple[str, str]], dict[str, tuple[int, int]]]:
    """The confusion of (gold, predicted) forms, and (right, all) for each kind of reference."""
    confusion: Counter[tuple[str, str]] = Counter()
    kinds: dict[str, tuple[int, int]] = {}
    for mention in targets(documents):
        ours, is_listed = predictions[mention.reference.id], bool(mention.reference.alternatives)
        confusion[_form(mention.gold, is_listed), _form(ours, is_listed)] += 1
        is_right = pieces(ours.text) == pieces(mention.gold.text)
        for kind in (
            "first mention" if mention.is_first else "later mention",
            f"type {mention.entity.type}",
        ):
            right, total = kinds.get(kind, (0, 0))
            kinds[kind] = right + is_right, total + 1
    return confusion, kinds
