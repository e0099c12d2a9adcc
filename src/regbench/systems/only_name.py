"""OnlyName (Castro Ferreira et al. 2018): always the entity's label."""

from collections.abc import Sequence

from regbench.discourse import Document, Prediction
from regbench.features.mentions import targets
from regbench.systems.base import System
from regbench.systems.realise import as_name


class OnlyName(System):
    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        return {mention.reference.id: as_name(mention) for mention in targets(documents)}
