"""The corpora that regbench knows by name. A user's corpus has the defaults."""

from dataclasses import dataclass


@dataclass(frozen=True)
class KnownCorpus:
    title: str
    source: str = ""  # what is fetched when the config gives no path
    tables: tuple[str, ...] = ()  # the paper's tables that cover it; otherwise it gets its own
    waiting: str = ""  # why it has no figures until it is given a path
    has_published_splits: bool = False  # so its unseen domains and test set are not inferred
    has_embedded_slots: bool = True


CORPORA = {
    "webnlg": KnownCorpus("WebNLG", "webnlg", ("table2", "table3"), has_published_splits=True),
    "gum": KnownCorpus("GUM", "gum", ("table4",)),
    "wsj": KnownCorpus(
        "WSJ",
        tables=("table4",),
        waiting="WSJ is waiting for OntoNotes 5.0, which the LDC licenses (LDC2013T19). "
        "Set corpora.wsj.path in config.yaml to its folder or archive.",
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
}


def known_corpus(name: str) -> KnownCorpus:
    return CORPORA.get(name) or KnownCorpus(name)
