"""Everything that is downloaded, pinned by commit and digest."""

import os
from dataclasses import dataclass
from pathlib import Path

from regbench.errors import InputError

MANIFEST = ".files.json"  # in each fetched folder: the digest of every file as it arrived
TIMEOUT_SECONDS = 60


@dataclass(frozen=True)
class GitSource:
    repository: str
    commit: str
    paths: tuple[str, ...]  # sparse-checkout patterns
    digest: str  # of the `sha256sum` lines of all files, sorted by name


@dataclass(frozen=True)
class SpacyModel:
    name: str
    version: str
    wheel_digest: str  # SHA-256
    repository: str = "explosion/spacy-models"

    @property
    def folder(self) -> str:
        return f"{self.name}-{self.version}"


SPACY_MODEL = SpacyModel(
    "en_core_web_sm", "3.8.0", "1932429db727d4bff3deed6b34cfc05df17794f4a52eeb26cf8928f7c1a0fb85"
)
ENTITY_SOURCE = "webnlg-entities"
ENTITY_FILES = {
    "attributes": ("entity_types.json", "gender.json"),
    "profiles": ("profile.json",),
}
SOURCES: dict[str, GitSource | SpacyModel] = {
    "webnlg": GitSource(
        "ThiagoCF05/webnlg",
        "711a8ca37eff2d694d664edcaeb07b0ccf8f56c2",
        ("/data/v1.5/en/**/*.xml",),
        "772b92597f6492dd4a44f6f9c9f0cad74b93a1de9c01e10d5a5d95bdd31eff93",
    ),
    ENTITY_SOURCE: GitSource(
        "rossanacunha/NeuralREG",
        "071d1b52f4b11725814ccb1f2a958dc87f7c453a",
        (
            "/data/v1.5/entity_types.json",
            "/data/v1.5/gender.json",
            "/eval/data/profilereg/references/profile.json",
        ),
        "0e41b77bc3feffa7533516947d3eab4f3861d8bed44b027451c188e162661149",
    ),
    "gum": GitSource(
        "amir-zeldes/gum",
        "72ce5ac14978a324c2fd18d49484e65292cbe316",
        (
            "/splits.md",
            "/LICENSE.txt",
            *(
                f"/{folder}/GUM_{genre}_*.conllu"
                for folder in ("coref/ontogum/conllu", "dep")
                for genre in ("academic", "bio", "court", "interview", "news", "voyage")
            ),
        ),
        "0eac794a189d44f5be24d906d8c725efb4ad7ff80f24fdb92b4415ee923ff620",
    ),
    "grec-msr": GitSource(
        "ThiagoCF05/ReferentialForm",
        "655e25a24d976274344e539de9cf158efaf5140a",
        ("/data/grec/originals/*.xml",),
        "0220d1d424e22af6608a53294a198784d8498d33397316c187311a38beacad71",
    ),
    "wsj-tables": GitSource(
        "fsame/REG_GREC-WSJ",
        "ed6c444309e71bf8da2f6aa5d63b5fc085aa3205",
        # No more than these: other files there hold the LDC's text.
        ("/Material/ClassicML/data/wsj_osu.rds", "/Material/ClassicML/data/wsj_isg.rds"),
        "c8110f5fe509776b4f746b2ad1627a76c29ab4fa7a99d48812bde4c8bee992ad",
    ),
    "grec-msr-2023": GitSource(
        "fsame/REG_GREC-WSJ",
        "ed6c444309e71bf8da2f6aa5d63b5fc085aa3205",
        (
            "/Material/PLM/data/grec2_msr_85-5-10_noZero/*/ref_id.txt",
            "/Material/PLM/data/grec2_msr_85-5-10_noZero/*/ref_form.txt",
            "/Material/PLM/results/bert_msrn0/*.predict",
            "/Material/PLM/results/roberta_msrn0/*.predict",
        ),
        "7eb09002e4f50eecc5bb23543aeb2f6e85cf070b2b0bbefad0fa7c9416d69b06",
    ),
    "vareg": GitSource(
        "ThiagoCF05/ReferentialForm",
        "655e25a24d976274344e539de9cf158efaf5140a",
        ("/data/xmls/*/*.xml",),
        "5c7ee5d9e6aad370d460f273437d6fe1f477607b35a7bf99f7b59077583467a1",
    ),
    "wsj-paragraphs": GitSource(
        "WING-NUS/pdtb-parser",
        "5ee603a9c718ad6cb5fb3f291ab201be0ab42b2c",
        ("/external/aux_data/paragraphs/",),
        "4c66e220424bb0d585f90b4631be4b6710b9de2d84e4df026f1739aab0e52752",
    ),
    "litbank": GitSource(
        "dbamman/litbank",
        "3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
        ("/coref/conll/", "/coref/tsv/*.ann"),
        "db4b6732493b6bc0dce03769a563f199dff802dafd1281848793b8af9e4598f4",
    ),
    SPACY_MODEL.name: SPACY_MODEL,
}


def upstream() -> str:
    return os.environ.get("REGBENCH_UPSTREAM", "https://github.com").rstrip("/")


def mirror_folder(mirror: str | None) -> Path | None:
    folder = Path(mirror).expanduser() if mirror else None
    if folder is not None and not folder.is_dir():
        raise InputError("is set as the mirror, but is not a folder", folder)
    return folder
