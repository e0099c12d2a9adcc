"""The corpora that regbench knows by name. A user's corpus has the defaults."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class KnownCorpus:
    title: str
    source: str = ""  # what is fetched when the config gives no path
    tables: tuple[str, ...] = ()  # the paper's tables that cover it; otherwise it gets its own
    waiting: str = ""  # why it has no figures until it is given a path
    has_published_splits: bool = False  # so its unseen domains and test set are not inferred
    has_embedded_slots: bool = True
    has_one_genre: bool = False
    has_long_documents: bool = False  # no system gets a whole one right, so that is not shown
    is_wsj: bool = False  # its paragraph files are fetched, and OntoNotes' other parts left out
    published_as: str = ""  # another corpus, whose published figures are for this one too
    note: str = ""  # for under its tables
    lists_source: str = ""  # what is fetched when the config gives no `lists`
    published_titles: dict[str, str] = field(default_factory=dict)  # of other people's rows
    published_note: str = "In brackets: the figure published by Same et al. (2022)."
    is_published_in_folds: bool = False  # so its published figures stand beside pooled ones
    addition: int = 0  # 0 if version 0.1.0 had it; corpora that were added together share a number


CORPORA = {
    "webnlg": KnownCorpus("WebNLG", "webnlg", ("table2", "table3"), has_published_splits=True),
    "gum": KnownCorpus("GUM", "gum", ("table4",), has_long_documents=True),
    "wsj": KnownCorpus(
        "WSJ",
        tables=("table4",),
        waiting="WSJ is waiting for OntoNotes 5.0, which the LDC licenses (LDC2013T19). "
        "Set corpora.wsj.path in config.yaml to its folder or archive.",
        has_one_genre=True,
        has_long_documents=True,
        is_wsj=True,
    ),
    "wsj-forms": KnownCorpus(
        "WSJ forms",
        "wsj-tables",
        ("table4",),
        is_wsj=True,
        published_as="wsj",
        note="WSJ forms is the paper's WSJ dataset as its first author published it: without "
        "words, gender or number. Each system's choice of form is scored before any word is "
        "chosen; persons compete with persons, and things with things. Metrics that need words "
        "stay empty. The paper's split is inferred from its counts, and the authors have not "
        "confirmed it.",
        addition=1,
    ),
    "litbank": KnownCorpus(
        "LitBank", "litbank", has_one_genre=True, has_long_documents=True, addition=1
    ),
    "grec-msr": KnownCorpus(
        "GREC-MSR", "grec-msr", has_published_splits=True, has_embedded_slots=False
    ),
    "grec-neg": KnownCorpus(
        "GREC-NEG",
        waiting="GREC-NEG is waiting for the GREC-People corpus, which is not public. "
        "Set corpora.grec-neg.path in config.yaml to a folder with train and dev.",
        has_published_splits=True,
    ),
    "grec-msr-2023": KnownCorpus(
        "GREC-MSR 2023",
        "grec-msr",
        has_published_splits=True,
        note="GREC-MSR 2023 is the task of Same, Chen and van Deemter (2023): three forms, no "
        "empty references and no lists of alternatives.",
        lists_source="grec-msr-2023",
        published_titles={
            "bert": "BERT (theirs)",
            "roberta": "RoBERTa (theirs)",
            "icsi-2023": "ICSI (theirs)",
            "osu-2023": "OSU (theirs)",
            "cnts-2023": "CNTS (theirs)",
            "udel-2023": "UDel (theirs)",
            "is-g-2023": "IS-G (theirs)",
        },
        published_note='The rows marked "theirs" are the models of Same, Chen and van Deemter '
        "(2023). In brackets: the figure on all their 1,038 test references, from the predictions "
        "that they published for BERT and RoBERTa and from their reports for the others.",
        addition=2,
    ),
    "vareg": KnownCorpus(
        "VaREG",
        "vareg",
        note="In VaREG about 20 writers filled each gap. JSD is the mean Jensen-Shannon distance "
        "between the shares of five forms among their answers and a system's probabilities. A "
        "system that gives none counts as certain of its choice.",
        published_note="In brackets: the mean of the scores that Castro Ferreira, Krahmer and "
        "Wubben (2016) published for their model. Their folds are not ours.",
        is_published_in_folds=True,
        addition=2,
    ),
}


def known_corpus(name: str) -> KnownCorpus:
    return CORPORA.get(name) or KnownCorpus(name)
