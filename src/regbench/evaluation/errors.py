"""Where a system goes wrong: by form, by first or later mention, and by entity type."""

from collections import Counter
from collections.abc import Mapping, Sequence

from regbench.discourse import Document, Prediction
from regbench.features.mentions import targets
from regbench.language.forms import gold_form, predicted_form
from regbench.language.spacing import pieces
from regbench.storage.predictions import has_words


def error_counts(
    documents: Sequence[Document], predictions: Mapping[str, Prediction]
) -> tuple[Counter[tuple[str, str]], dict[str, tuple[int, int]]]:
    """Count the pairs of gold and written form, and (right, all) for each kind of reference.

    Without words, or where only forms are scored, a prediction is right if its form is.
    """
    confusion: Counter[tuple[str, str]] = Counter()
    kinds: dict[str, tuple[int, int]] = {}
    with_words = has_words(predictions) and not any(d.asks_for_forms for d in documents)
    for mention in targets(documents):
        ours, language = predictions[mention.reference.id], mention.language
        wanted = gold_form(mention.gold, language, mention.document.has_words)
        if with_words and not mention.reference.alternatives:
            ours = Prediction(ours.text)  # a system may declare a pronoun and write the label
        chosen = predicted_form(ours, mention.gold, language, with_words)
        confusion[wanted, chosen] += 1
        if with_words:
            is_right = pieces(ours.text, language) == pieces(mention.gold.text, language)
        else:
            is_right = wanted == chosen
        for kind in (
            "first mention" if mention.is_first else "later mention",
            f"type {mention.entity.type}",
        ):
            right, total = kinds.get(kind, (0, 0))
            kinds[kind] = right + is_right, total + 1
    return confusion, kinds
