import shutil

import spanish
import yaml
from helpers import SAMPLE
from workflows import rows, run


def test_a_treebank_needs_only_its_code_and_its_forms_transfer_to_english(tmp_path):
    spanish.write_corpus(tmp_path / "es")
    shutil.copytree(SAMPLE / "gum", tmp_path / "en")
    corpora = {
        "mine": {"format": "conllu", "path": "es", "language": "es", "systems": ["rreg-l"]},
        "english": {"format": "conllu", "path": "en", "systems": ["rreg-l"], "resolvers": []},
    }
    config = {"only": list(corpora), "corpora": corpora, "transfer": ["rreg-l"]}
    (tmp_path / "config.yaml").write_text(yaml.safe_dump(config))
    tables = [f"results/tables/{name}.csv" for name in ("mine", "language-transfer")]
    run(tmp_path, *tables)

    scores = {row["metric"]: float(row["value"]) for row in rows(tmp_path / tables[0])}
    assert scores["accuracy"] > 60  # without zeros, it could not reach 50
    transferred = {
        (row["system"], row["subset"], row["corpus"]): float(row["value"])
        for row in rows(tmp_path / tables[1])
        if row["metric"] == "form_accuracy"
    }
    # The rule chooses the same forms whatever it was trained on, once zeros count as pronouns.
    own = transferred["rreg-l", "trained on mine", "mine"]
    assert transferred["rreg-l", "trained on english", "mine"] == own > 50
    assert ("rreg-l", "trained on mine", "english") in transferred
