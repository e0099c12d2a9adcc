"""ATT+Meta+, the network's fair case. It is not one of the paper's systems."""

from collections.abc import Sequence

from regbench.discourse import Document, Entity
from regbench.features.mentions import Mention, targets
from regbench.systems.neural.att import AttMeta
from regbench.systems.neural.instances import Instance
from regbench.systems.neural.settings import PlusSettings
from regbench.systems.neural.wording import Words

LABEL = "<whole label>"  # no word of a text has a space


def roles_of(mention: Mention) -> Words:
    """Return the slot's role and its antecedent's, as ML-L is told them."""
    antecedent = mention.antecedent
    return mention.reference.role, antecedent.reference.role if antecedent else "none"


def with_label_as_one_word(expression: Words, label: Words) -> Words:
    """Replace the first place where the expression has the whole label by `LABEL`."""
    for start in range(len(expression) if label else 0):
        if expression[start : start + len(label)] == label:
            return (*expression[:start], LABEL, *expression[start + len(label) :])
    return expression


class AttMetaPlus(AttMeta):
    settings_type = PlusSettings

    def instances(self, documents: Sequence[Document]) -> list[Instance]:
        items = super().instances(documents)
        if self.settings.slot_roles:
            roles = {mention.reference.id: roles_of(mention) for mention in targets(documents)}
            items = [item._replace(roles=roles[item.id]) for item in items]
        if self.settings.whole_label:
            items = [
                item._replace(
                    expression=with_label_as_one_word(item.expression, self._label(item.entity))
                )
                for item in items
            ]
        return items

    def written_out(self, words: Words, entity: Entity) -> Words:
        return tuple(
            part for word in words for part in (self._label(entity) if word == LABEL else [word])
        )

    def _label(self, entity: Entity) -> Words:
        return self.wording.expression(entity.label)
