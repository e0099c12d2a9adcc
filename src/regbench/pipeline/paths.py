"""Where each output lies, as patterns that the rules and the plan both use."""

from pathlib import Path


def workflow_home() -> Path:
    """The folder of the Snakefile: inside an installed package, or the root of a checkout."""
    package = Path(__file__).parent.parent
    return package / "_workflow" if (package / "_workflow").is_dir() else package.parent.parent


class Paths:
    def __init__(self, preset: str) -> None:
        root = self.root = "results" if preset == "default" else f"results/{preset}"
        self.download = "results/downloads/{source}"  # the presets share these
        self.logs = f"{root}/logs"
        self.benchmarks = f"{root}/benchmarks"
        self.documents = root + "/{corpus}/read/{split}.parquet"
        self.summary = root + "/{corpus}/read/{split}.json"
        self.dataset = root + "/{corpus}/dataset/{split}.parquet"
        self.layer = root + "/{corpus}/dataset/{layer}.json"
        self.statistics = root + "/{corpus}/statistics.json"
        self.model = root + "/{corpus}/models/{run}"
        self.checkpoint = root + "/{corpus}/checkpoints/{run}.safetensors"
        self.predictions = root + "/{corpus}/predictions/{split}/{run}.tsv"
        self.scores = root + "/{corpus}/scores/{split}/{run}.json"
        self.comparison = root + "/{corpus}/comparison/{split}.json"
        self.example = root + "/{corpus}/example.html"
        self.grec_xml = root + "/{corpus}/xml/{split}"
        self.sweep = root + "/{corpus}/sweep"
        self.draft = root + "/studies/{study}.json"
        self.study = "studies/{study}" if preset == "default" else f"studies/{preset}/{{study}}"
        self.provenance = root + "/provenance.json"
        self.coverage = root + "/{corpus}/coverage/{split}.json"
        self.errors = root + "/tables/{corpus}-errors"
        self.ablation = root + "/tables/{corpus}-ablation"
        self.export = root + "/{corpus}/export"
        self.report, self.plots = f"{root}/report.html", f"{root}/plots"
        self.table = root + "/tables/{table}"
