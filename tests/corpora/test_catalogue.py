import pytest
from helpers import ROOT

from regbench.corpora.catalogue import CORPORA, SOURCES
from regbench.corpora.formats.registry import FORMATS
from regbench.corpora.record import KnownCorpus
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project
from regbench.pipeline.receipts.code import PACKAGE, closure
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.rule_inputs import data


@pytest.mark.parametrize("corpus", CORPORA.values(), ids=CORPORA)
def test_a_record_says_what_the_corpus_is_and_how_to_get_it(corpus):
    assert all([corpus.description, corpus.licence, corpus.citation, corpus.format in FORMATS])
    assert bool(corpus.source) != bool(corpus.waiting)
    for source in filter(None, [corpus.source, corpus.lists, corpus.paragraphs]):
        assert SOURCES[source.name] == source  # so no two pins share a name


def test_a_record_alone_adds_a_corpus(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    toy = KnownCorpus(
        title="Toy", source=CORPORA["gum"].source, format="conllu", defaults={"split": {"seed": 7}}
    )
    monkeypatch.setitem(CORPORA, "toy", toy)
    project = Project(load_config(ROOT, [], {}))
    assert "ranker" in project.running("toy")
    assert data.raw_corpus(project, "toy", "dev") == ["results/downloads/gum"]
    plan = data.reading_plan(project, "toy", "dev")
    assert (plan["format"], plan["shares"]["seed"]) == ("conllu", 7)
    in_sample = Project(load_config(ROOT, [], {"preset": "sample"})).corpora
    assert list(in_sample) == ["webnlg", "gum", "wsj", "grec-msr", "grec-neg"]


def test_a_record_or_a_reader_is_in_the_receipts_of_no_other_corpus(tmp_path):
    digests = Digests(tmp_path / "digests.json")
    jobs = {
        path.stem: ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for path in (PACKAGE / "jobs").rglob("*.py")
    }
    knowing = {j for j in jobs if "regbench.corpora.catalogue" in closure((jobs[j],), digests)}
    assert knowing <= {"fetch", "report", "method", "entry"}  # none's receipt is for one corpus

    readers = {name: kind.reader.partition(":")[0] for name, kind in FORMATS.items()}
    for name, reader in readers.items():
        loaded = closure((jobs["read"], reader), digests)
        expected = {name, "grec"} if name == "grec-2023" else {name}
        assert {other for other in readers if readers[other] in loaded} == expected
