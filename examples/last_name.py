"""A worked example of a system of your own: the whole label first, then its last word."""

import json
from collections.abc import Sequence
from pathlib import Path

from regbench import Document, Prediction, Settings, System


class LastNameSettings(Settings, frozen=True):
    min_count: int = 1


class LastName(System):
    """Shortens only entities of a type that training shows being shortened."""

    settings_type = LastNameSettings

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        shortened = [
            entity.type
            for document in train
            for slot in document.targets()
            if (entity := document.entities[slot.entity]).label.endswith(f" {slot.gold[0].text}")
        ]
        self.types = sorted({t for t in shortened if shortened.count(t) >= self.settings.min_count})

    def predict(self, documents: Sequence[Document]) -> dict[str, Prediction]:
        predictions = {}
        for document in documents:
            mentioned = set()
            for slot in document.targets():
                entity = document.entities[slot.entity]
                is_short = slot.entity in mentioned and entity.type in self.types
                text = entity.label.split()[-1] if is_short else entity.label
                predictions[slot.id] = Prediction(text, "name")
                mentioned.add(slot.entity)
        return predictions

    def save(self, folder: Path) -> None:
        (folder / "types.json").write_text(json.dumps(self.types))

    def load(self, folder: Path) -> None:
        self.types = json.loads((folder / "types.json").read_text())
