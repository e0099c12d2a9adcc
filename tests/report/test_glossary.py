import pytest

from regbench.corpora.catalogue import CORPORA
from regbench.evaluation.coreference import CHAIN_METRICS
from regbench.evaluation.protocols import ALL_METRICS
from regbench.evaluation.variation import YARDSTICKS
from regbench.report.bibliography import author_and_year, records
from regbench.report.glossary import Terms, glossary, system_entry
from regbench.report.render.plots import COLOURS, system_styles
from regbench.systems.registry import SYSTEMS

PUBLISHED_ROWS = [row for corpus in CORPORA.values() for row in corpus.published_titles]


@pytest.mark.parametrize(
    ("kind", "names"),
    [
        ("systems", [*SYSTEMS, "llm", *PUBLISHED_ROWS, *YARDSTICKS]),
        ("measures", [*ALL_METRICS, *CHAIN_METRICS]),
        ("corpora", CORPORA),
    ],
)
def test_everything_built_in_has_its_explanation_in_the_glossary(kind, names):
    entries = getattr(glossary(), kind)
    assert set(names) - set(entries) == set()
    assert all(entry.text.endswith(".") for entry in entries.values())
    assert {key for entry in entries.values() for key in entry.cite} - set(records()) == set()


def test_a_further_prompted_row_is_explained_and_a_users_system_is_not_mistaken_for_ours():
    assert system_entry("llm-large") == system_entry("llm")
    assert "config" in system_entry("ranker-mine").text
    assert system_entry("bert", "bert").cite == () != system_entry("bert", "BERT (theirs)").cite


def test_every_record_has_its_authors_and_year():
    assert all(author_and_year(key)[-4:] in key for key in records())
    assert author_and_year("orasan-dornescu-2009-wlv") == "Orăsan and Dornescu 2009"
    assert author_and_year("castro-ferreira-etal-2019-neural") == "Castro Ferreira et al. 2019"


def test_a_term_is_explained_once_and_is_not_found_inside_another():
    terms = Terms([("att-meta", "ATT+Meta"), ("att-meta-plus", "ATT+Meta+")])
    first = terms.first_met(["Form F1 of ATT+Meta+, and BLEU-3"])
    assert [t.anchor for t in first] == ["system-att-meta-plus", "measure-form_f1", "measure-bleu3"]
    second = terms.first_met(["ATT+Meta+", "ATT+Meta", "Form F1", "F1"])
    assert [term.anchor for term in second] == ["system-att-meta", "measure-f1"]


def test_each_system_has_a_style_of_its_own_whatever_else_is_run():
    styles = system_styles(["mine", "ranker", "yours"])
    assert len(set(styles.values())) == len(SYSTEMS) + 2
    assert {style.colour for style in styles.values()} == set(COLOURS)
    assert system_styles().items() <= styles.items()
