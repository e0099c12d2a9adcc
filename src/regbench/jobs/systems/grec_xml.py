from pathlib import Path

from regbench.corpora.formats.grec.output import write_choices
from regbench.corpora.formats.grec.reader import read_text
from regbench.corpora.selection import Plan, Selection
from regbench.storage.datasets import read_dataset
from regbench.storage.files import atomic
from regbench.storage.predictions import read_predictions


def run(
    raw: Path,
    plan: Plan,
    fixes: list[Path],
    dataset: Path,
    predictions: list[Path],
    folder: Path,
) -> None:
    """Write each system's choices as XML for GREC's own scorer."""
    documents = read_dataset(dataset, layers=[])
    selection = Selection(raw, plan.format, plan.parts, fixes)
    texts = {read_text(file).id: file for file in selection.files()}  # one version of each
    with atomic(folder) as aside:
        for path in predictions:
            chosen = read_predictions(path, documents)
            for file in texts.values():
                (aside / path.stem / file.name).parent.mkdir(parents=True, exist_ok=True)
                (aside / path.stem / file.name).write_bytes(write_choices(file, chosen))
