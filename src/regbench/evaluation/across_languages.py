"""The choice of form, scored alike in every language: a zero counts as a pronoun."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from regbench.discourse import BY_FORM, Document, Prediction
from regbench.evaluation.forms import form_counts, form_pairs, with_pronouns_declared
from regbench.evaluation.passages import passages
from regbench.evaluation.scores import Scores
from regbench.language.forms import EMPTY


def _merged(form: str) -> str:
    return "pronoun" if form == EMPTY else form


def asking_for_forms(documents: Iterable[Document]) -> list[Document]:
    """Return the documents marked so that a system gives forms, and looks for no words."""
    return [replace(d, metadata=d.metadata | {"scored_by": BY_FORM}) for d in documents]


def count_forms(documents: Sequence[Document], predictions: Mapping[str, Prediction]) -> Scores:
    """Count what the metrics of forms need."""
    declared = with_pronouns_declared(documents, predictions)

    def counts(document: Document) -> dict[str, int]:
        pairs = form_pairs(document, declared, has_words=False)
        return form_counts([(_merged(gold), _merged(ours)) for gold, ours in pairs])

    return Scores.of((passage, counts(passage)) for passage in passages(documents))


def commonest_form(documents: Sequence[Document]) -> dict[str, Prediction]:
    """Give every slot the form that most of these documents' answers have."""
    slots = [slot for document in documents for slot in document.targets()]
    [(form, _)] = Counter(_merged(slot.gold[0].form) for slot in slots).most_common(1)
    return {slot.id: Prediction("", form) for slot in slots}
