"""A language needs nothing but a folder. Tovish is invented, and shares no word with English."""

import shutil
import sys

import pytest
from helpers import ROOT, document, make, raw, texts
from msgspec.structs import replace

import regbench.language
from regbench.corpora.checks import check_language
from regbench.corpora.formats.jsonl.reader import document_line, read_jsonl
from regbench.corpora.record import KnownCorpus
from regbench.corpora.selection import Plan, read_split
from regbench.discourse import Entity, Prediction
from regbench.errors import InputError
from regbench.evaluation.protocols import PROTOCOLS, count
from regbench.language.registry import ENGLISH, language_for
from regbench.language.tokens import detokenise, running_words, tokenise
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts import code as receipts
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs.data import language_code, reader_parser, reading_plan
from regbench.storage.datasets import read_dataset, write_dataset
from regbench.storage.exports import export_digest

TOVISH = """
name = "Tovish"
abbreviations = "Vr"
clitics = "-ko"
possessive_endings = ["-ko"]
function_words = { DT = "ul ne", IN = "pa", CC = "ek", "PRP$" = "zim zam" }
determiners = { definite = ["ul"], indefinite = ["ne"] }
names = { female_titles = "vr" }
rules = { verbs = "dorma kanta" }
models = { hybrid = "someone/tovish@0123" }
spacy_model = { name = "tv_core", version = "1.0", wheel_digest = "0" }

[pronouns]
other_persons = "mi"
third_person = [
    { subject = "zi", object = "zin", possessive = "zim", gender = "male" },
    { subject = "za", object = "zan", possessive = "zam", gender = "female" },
    { subject = "ot", object = "ot", possessive = "otem" },
]
"""
BARE = 'name = "Tovish"\n' + TOVISH[TOVISH.index("[pronouns]") :]
QUICK = {
    "ml-s": {"iterations": 20},
    "ml-l": {"iterations": 20},
    "ranker": {"iterations": 20, "depth": 3, "folds": 2, "passes": 30, "context_models": 1},
}
WITH_CODE = """
from pathlib import Path
from regbench.language.record import Language

class Tovish(Language):
    def possessive(self, text, entity):
        return f"pa {text}"

LANGUAGE = Tovish.read(Path(__file__).parent)
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (folder := tmp_path / "languages/tv").mkdir(parents=True)
    (folder / "language.toml").write_text(TOVISH)
    places = [*regbench.language.__path__, str(folder.parent)]
    monkeypatch.setattr(regbench.language, "__path__", places)
    yield folder
    language_for.cache_clear()
    sys.modules.pop("regbench.language.tv", None)


def conll(number):
    """It has no tags, so they come from the language's words."""
    sentences = [
        f"Vr.:(1 Ilka{number}:1) dorma pa ul:(2 hus{number}:2) .",
        "Za:(1) kanta ek mi:(3) dorma pa ot:(2) .",
        "Ul hund dorma pa zam:(1) sofa .",
    ]
    lines = [f"#begin document (d{number}); part 0"]
    for sentence in sentences:
        for place, (word, _, mark) in enumerate(w.partition(":") for w in sentence.split()):
            lines.append(f"d{number} 0 {place} {word} {mark or '-'}")
        lines.append("")
    return "\n".join([*lines, "#end document\n"])


def read(tmp_path, language="tv"):
    (file := tmp_path / "texts.conll").write_text("".join(map(conll, range(12))))
    return read_split(Plan(format="conll2012", language=language), "", file, [])


def test_a_corpus_gets_its_labels_genders_forms_and_roles(tmp_path):
    reading = read(tmp_path)
    check_language(reading, tmp_path)
    write_dataset(tmp_path / "test.parquet", reading.documents)
    text = read_dataset(tmp_path / "test.parquet")[0]
    assert text.language == "tv"
    assert list(text.entities.values()) == [
        Entity("Vr. Ilka0", "person", "female", "singular"),
        Entity("ul hus0", "other", "neutral", "singular"),
    ]
    assert [(slot.gold[0].form, slot.role) for slot in text.targets()] == [
        *(("name", "subject"), ("description", "object")),
        *(("pronoun", "subject"), ("pronoun", "object"), ("pronoun", "possessive")),
    ]
    assert reading.skipped["first_or_second_person"] == 12
    with pytest.raises(InputError, match="is not English"):
        read(tmp_path, "en")


@pytest.mark.parametrize("name", ["rreg-s", "ml-l", "ranker"])
def test_systems_write_its_pronouns_and_the_metrics_know_them(name, tmp_path):
    *train, test = read(tmp_path).documents
    system = make(name, QUICK.get(name, {}))
    system.fit(train, [])
    written = texts(system, test)
    assert written == ["Vr. Ilka11", "ul hus11", "za", "ot", "zam"]
    predictions = dict(zip(test.gold_texts(), map(Prediction, written), strict=True))
    values = count("same", [test], predictions).values(PROTOCOLS["same"].metrics)
    assert [values[metric] for metric in ("accuracy", "f1", "form_f1")] == [100, 100, 100]


@pytest.mark.parametrize("name", KnownCorpus(title="").settings()["systems"])
def test_a_name_and_pronouns_are_enough_for_the_usual_systems(name, folder, tmp_path):
    (folder / "language.toml").write_text(BARE)
    reading = read(tmp_path)
    check_language(reading, tmp_path)
    *train, test = reading.documents
    system = make(name, QUICK.get(name, {}))
    system.fit(train, [])
    written = texts(system, test)
    assert len(written) == 5
    assert "Ilka11" in written[0]


def test_without_function_words_a_text_of_few_pronouns_is_not_foreign(folder, tmp_path):
    (folder / "language.toml").write_text(BARE)
    words = [f"d 0 {n} dorm{letter} -" for n, letter in enumerate("abcdefghijklmnopqrstuvw", 1)]
    lines = ["#begin document (d); part 0", "d 0 0 Ilka (1)", *words, "", "#end document\n"]
    (file := tmp_path / "texts.conll").write_text("\n".join(lines))
    reading = read_split(Plan(format="conll2012", language="tv"), "", file, [])
    check_language(reading, tmp_path)
    assert list(reading.documents[0].gold_texts().values()) == ["Ilka"]


@pytest.mark.parametrize(
    ("edited", "code"),
    [("language.toml", ""), ("language.toml", WITH_CODE), ("__init__.py", WITH_CODE)],
)
def test_its_files_are_in_the_receipts_of_its_jobs_alone(
    edited, code, folder, tmp_path, monkeypatch
):
    package = tmp_path / "regbench"
    shutil.copytree(receipts.PACKAGE / "language", package / "language")
    monkeypatch.setattr(receipts, "PACKAGE", package)
    monkeypatch.setattr(receipts, "source_file", receipts.source_file.__wrapped__)  # uncached
    project = Project(load_config(ROOT, [], {"corpora": {"litbank": {"language": "tv"}}}))

    def digest_of(**wildcards):
        names = ["regbench.language.registry", *language_code(project, wildcards)]
        return receipts.code_digest(names, Digests())

    english = digest_of(corpus="gum")
    copy = shutil.copytree(folder, package / "language/tv")
    if code:
        (copy / "__init__.py").write_text(code)
    of_fold, of_report = digest_of(corpus="litbank/fold-1"), digest_of()
    (copy / edited).write_text("changed = 1\n" + (copy / edited).read_text())
    assert digest_of(corpus="litbank/fold-1") != of_fold
    assert digest_of() != of_report
    assert digest_of(corpus="gum") == english


def test_its_tokens_are_its_own():
    tovish = language_for("tv")
    assert tokenise("Ilka-ko Ada's", tovish) == ["Ilka", "-ko", "Ada's"]
    assert detokenise("Ilka -ko hus", tovish) == "Ilka-ko hus"
    assert [word.text for word in running_words("Vr. Mr.", tovish)] == ["Vr.", "Mr", "."]


@pytest.mark.parametrize(("code", "genitive"), [("", "Vr. Ilka0-ko"), (WITH_CODE, "pa Vr. Ilka0")])
def test_a_genitive_comes_from_the_data_or_from_the_folders_code(code, genitive, folder, tmp_path):
    if code:
        (folder / "__init__.py").write_text(code)
    assert texts(make("only-name"), read(tmp_path).documents[0])[-1] == genitive


def test_the_workflow_takes_the_models_of_the_corpuss_language():
    project = Project(load_config(ROOT, [], {}))
    assert project.pretrained_model("litbank", "hybrid") == ENGLISH.models["hybrid"]
    project = Project(load_config(ROOT, [], {"corpora": {"litbank": {"language": "tv"}}}))
    assert project.pretrained_model("litbank", "hybrid") == "someone/tovish@0123"
    assert reader_parser(project, "litbank") == ["results/downloads/tv_core"]
    assert reading_plan(project, "litbank", "train")["language"] == "tv"


def test_english_is_left_out_of_an_export_even_where_it_was_stated():
    text = document("[Ada:s] left .")
    stated = replace(text, language="EN".lower())
    assert b"language" not in document_line(stated, "")
    assert export_digest({"test": [stated]}) == export_digest({"test": [text]})


def test_a_language_that_is_missing_or_faulty_is_named(folder):
    line = document_line(replace(document("[Ada:s] left ."), language="Tovish"), "")
    with pytest.raises(InputError, match=r"a\.jsonl, line 1: the code of Tovish is tv"):
        read_jsonl([raw(line, "a.jsonl")])
    language_for.cache_clear()
    (folder / "language.toml").write_text(f"clitcs = ''\n{TOVISH}")
    with pytest.raises(InputError, match=r"language\.toml: .*unknown field `clitcs`"):
        language_for("tv")
