"""The built-in corpora, with one record for each. To add a corpus, add a record to `CORPORA`.

A record is enough for a corpus to run with the usual systems and get a table. To learn a source's
`digest`, give a wrong one: the failed download names the right one. To try a source that is not yet
published, put its files into a mirror, in a folder with the source's name.
"""

from dataclasses import replace

from regbench.corpora.download.sources import GitSource
from regbench.corpora.record import KnownCorpus, Whole
from regbench.language.record import SpacyModel
from regbench.language.registry import language_folders, language_for

# Every corpus in WebNLG's format takes its entities from here, unless it sets `entities`.
WEBNLG_ENTITIES = GitSource(
    name="webnlg-entities",
    repository="rossanacunha/NeuralREG",
    commit="071d1b52f4b11725814ccb1f2a958dc87f7c453a",
    paths=(
        "/data/v1.5/entity_types.json",
        "/data/v1.5/gender.json",
        "/eval/data/profilereg/references/profile.json",
    ),
    digest="0e41b77bc3feffa7533516947d3eab4f3861d8bed44b027451c188e162661149",
)
# Every corpus with `wsj_split: paper` takes its split from here.
WSJ_TABLES = GitSource(
    name="wsj-tables",
    repository="fsame/REG_GREC-WSJ",
    commit="ed6c444309e71bf8da2f6aa5d63b5fc085aa3205",
    # No more than these: other files there hold the LDC's text.
    paths=("/Material/ClassicML/data/wsj_osu.rds", "/Material/ClassicML/data/wsj_isg.rds"),
    digest="c8110f5fe509776b4f746b2ad1627a76c29ab4fa7a99d48812bde4c8bee992ad",
)
_WSJ_PARAGRAPHS = GitSource(
    name="wsj-paragraphs",
    repository="WING-NUS/pdtb-parser",
    commit="5ee603a9c718ad6cb5fb3f291ab201be0ab42b2c",
    paths=("/external/aux_data/paragraphs/",),
    digest="4c66e220424bb0d585f90b4631be4b6710b9de2d84e4df026f1739aab0e52752",
)
_WHOLE_WSJ = Whole("WSJ", 570, 619)  # the CoNLL-2012 release has 588 documents with coreference
_WSJ_SIZES: dict[str, float] = {
    "references_train": 20186,
    "references_dev": 2362,
    "references_test": 2781,
    "documents": 582,
    "sentences_per_text": 25,
    "first_mentions": 23,
}
_GREC_2 = GitSource(
    name="grec-msr",
    repository="ThiagoCF05/ReferentialForm",
    commit="655e25a24d976274344e539de9cf158efaf5140a",
    paths=("/data/grec/originals/*.xml",),
    digest="0220d1d424e22af6608a53294a198784d8498d33397316c187311a38beacad71",
)

CORPORA = {
    "webnlg": KnownCorpus(
        title="WebNLG",
        description="Short texts that crowd workers wrote from DBpedia facts. Five domains of the "
        "test set are unseen in training.",
        licence="CC BY-NC-SA 4.0",
        citation=(
            "gardent-etal-2017-creating",
            "castro-ferreira-etal-2018-enriching",
            "castro-ferreira-etal-2019-neural",
        ),
        source=GitSource(
            name="webnlg",
            repository="ThiagoCF05/webnlg",
            commit="711a8ca37eff2d694d664edcaeb07b0ccf8f56c2",
            paths=("/data/v1.5/en/**/*.xml",),
            digest="772b92597f6492dd4a44f6f9c9f0cad74b93a1de9c01e10d5a5d95bdd31eff93",
        ),
        format="webnlg",
        claims="webnlg",
        has_published_splits=True,
        tables=("table2", "table3"),
        published_sizes={
            "references_train": 67027,
            "references_dev": 8278,
            "references_test": 19210,
            "sentences_per_text": 1.4,
            "first_mentions": 85,
            "names": 71,
            "seen_entities": 53.5,  # 9,580 and 688 of 19,210
        },
    ),
    "gum": KnownCorpus(
        title="GUM",
        description="Whole documents of several genres, with coreference in the style of "
        "OntoNotes.",
        licence="CC BY 4.0 for the annotations; CC BY or CC BY-SA for the texts",
        citation=("zeldes-2017-gum", "zhu-etal-2021-ontogum"),
        source=GitSource(
            name="gum",
            repository="amir-zeldes/gum",
            commit="72ce5ac14978a324c2fd18d49484e65292cbe316",
            paths=(
                "/splits.md",
                "/LICENSE.txt",
                *(
                    f"/{folder}/GUM_{genre}_*.conllu"
                    for folder in ("coref/ontogum/conllu", "dep")
                    for genre in ("academic", "bio", "court", "interview", "news", "voyage")
                ),
            ),
            digest="0eac794a189d44f5be24d906d8c725efb4ad7ff80f24fdb92b4415ee923ff620",
        ),
        format="conllu",
        claims="long documents",
        tables=("table4",),
        has_long_documents=True,
    ),
    "wsj": KnownCorpus(
        title="WSJ",
        description="Whole articles of the Wall Street Journal, from OntoNotes 5.0.",
        licence="the LDC's licence",
        citation=("weischedel-etal-2013-ontonotes", "same-etal-2022-non"),
        paragraphs=_WSJ_PARAGRAPHS,
        waiting="WSJ is waiting for OntoNotes 5.0, which the LDC licenses (LDC2013T19). "
        "Set corpora.wsj.path in config.yaml to its folder or archive.",
        format="onf",
        claims="long documents",
        reader_options={"conll2012": {"wsj_only": True}},
        tables=("table4",),
        whole=_WHOLE_WSJ,
        published_sizes=_WSJ_SIZES,
        has_one_genre=True,
        has_long_documents=True,
    ),
    "wsj-forms": KnownCorpus(
        title="WSJ forms",
        description="The references of the Wall Street Journal's articles without their words, so "
        "only the choice of form is scored.",
        licence="none stated; it holds no text",
        citation=("weischedel-etal-2013-ontonotes", "same-etal-2022-non", "same-etal-2023-models"),
        source=WSJ_TABLES,
        paragraphs=_WSJ_PARAGRAPHS,
        format="wsj-tables",
        claims="pronouns",
        tables=("table4",),
        note="WSJ forms is the paper's WSJ dataset as its first author published it: without "
        "words, gender or number. Each system's choice of form is scored before any word is "
        "chosen; persons compete with persons, and things with things. Metrics that need words "
        "stay empty. The paper's split is inferred from its counts, and the authors have not "
        "confirmed it.",
        whole=_WHOLE_WSJ,
        published_sizes=_WSJ_SIZES,
        published_as="wsj",
    ),
    "litbank": KnownCorpus(
        title="LitBank",
        description="Long extracts from 100 works of English fiction.",
        licence="CC BY 4.0",
        citation=("bamman-etal-2020-annotated",),
        source=GitSource(
            name="litbank",
            repository="dbamman/litbank",
            commit="3e50db0ffc033d7ccbb94f4d88f6b99210328ed8",
            paths=("/coref/conll/", "/coref/tsv/*.ann"),
            digest="db4b6732493b6bc0dce03769a563f199dff802dafd1281848793b8af9e4598f4",
        ),
        format="conll2012",
        claims="long documents",
        has_one_genre=True,
        has_long_documents=True,
    ),
    "grec-msr": KnownCorpus(
        title="GREC-MSR",
        description="Introductions of Wikipedia articles. For each reference to the main subject, "
        "a system picks an expression from a list.",
        licence="none stated; it was released for research",
        citation=("belz-etal-2010-grec",),
        source=_GREC_2,
        format="grec",
        claims="grec",
        has_published_splits=True,
        has_embedded_slots=False,
    ),
    "grec-neg": KnownCorpus(
        title="GREC-NEG",
        description="Introductions of Wikipedia articles on people. For each reference to any "
        "person, a system picks an expression from a list.",
        licence="not public",
        citation=("belz-etal-2010-grec",),
        waiting="GREC-NEG is waiting for the GREC-People corpus, which is not public. "
        "Set corpora.grec-neg.path in config.yaml to a folder with train and dev.",
        format="grec",
        has_published_splits=True,
    ),
    "grec-msr-2023": KnownCorpus(
        title="GREC-MSR 2023",
        description="The texts of GREC-MSR in another split, without lists to pick from. Only the "
        "choice of form is scored.",
        licence="none stated; it was released for research",
        citation=("belz-etal-2010-grec", "same-etal-2023-models"),
        source=_GREC_2,
        lists=replace(
            WSJ_TABLES,
            name="grec-msr-2023",
            paths=(
                "/Material/PLM/data/grec2_msr_85-5-10_noZero/*/ref_id.txt",
                "/Material/PLM/data/grec2_msr_85-5-10_noZero/*/ref_form.txt",
                "/Material/PLM/results/bert_msrn0/*.predict",
                "/Material/PLM/results/roberta_msrn0/*.predict",
            ),
            digest="7eb09002e4f50eecc5bb23543aeb2f6e85cf070b2b0bbefad0fa7c9416d69b06",
        ),
        format="grec-2023",
        has_published_splits=True,
        note="GREC-MSR 2023 is the task of Same, Chen and van Deemter (2023): three forms, no "
        "empty references and no lists of alternatives.",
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
    ),
    "vareg": KnownCorpus(
        title="VaREG",
        description="News, reviews and encyclopaedia texts in which about 20 writers filled each "
        "gap. A system should give each form the share that it has among their answers. The "
        "topic's label is taken from the original author's mentions of it.",
        licence="none stated",
        citation=("castro-ferreira-etal-2016-individual",),
        source=replace(
            _GREC_2,
            name="vareg",
            paths=("/data/xmls/*/*.xml",),
            digest="5c7ee5d9e6aad370d460f273437d6fe1f477607b35a7bf99f7b59077583467a1",
        ),
        format="vareg",
        note="In VaREG about 20 writers filled each gap. JSD is the mean Jensen-Shannon distance "
        "between the shares of five forms among their answers and a system's probabilities. A "
        "system that gives none counts as certain of its choice.",
        published_note="In brackets: the mean of the scores that Castro Ferreira, Krahmer and "
        "Wubben (2016) published for their model. Their folds are not ours.",
        is_published_in_folds=True,
    ),
    "openboek": KnownCorpus(
        title="OpenBoek (Dutch)",
        description="Long extracts from nine Dutch works of fiction from 1860 to 1918, four of "
        "them translated.",
        language="nl",
        licence="CC BY 4.0",
        citation=("van-cranenburgh-van-noord-2022-openboek",),
        source=GitSource(
            name="openboek",
            repository="andreasvc/openboek",
            commit="23f79692e336e073792cdf870341643c71335f4c",
            paths=("/coref/", "/features/"),
            digest="8384bae7fe0e33aab7338746aaec36783f0f452390771286019fe03c508b67ad",
        ),
        format="conll2012",
        claims="non-neural",
        reader_options={"conll2012": {"by_author": True}},
        note="In OpenBoek an author's texts are in one fold. Nine texts are too few to resample, "
        "so the documents of the intervals and tests are passages of about 1,000 words. They cover "
        "the chance of other passages of these works, and not that of other works.",
        is_in_passages=True,
        has_one_genre=True,
        has_long_documents=True,
    ),
    "pcc": KnownCorpus(
        title="PCC (German)",
        description="The Potsdam Commentary Corpus: commentaries from a German newspaper.",
        language="de",
        licence="CC BY-NC-SA 4.0",
        citation=("bourgonje-stede-2020-potsdam",),
        source=GitSource(
            name="pcc",
            repository="PeterBourgonje/pcc2.2",
            commit="8fdbe67ead5d33886f913f2416ba3f56ed6069e5",
            paths=("/coreference-conll/",),
            digest="c4016e52894c9874b5b22a87fb9da5459f0904bb565f638a974a53ac529d2563",
        ),
        format="conll2012",
        claims="non-neural",
        note="The PCC has no syntax, so its roles, cases and genders are spaCy's.",
        has_one_genre=True,
        has_long_documents=True,
    ),
    "korkor": KnownCorpus(
        title="KorKor (Hungarian)",
        description="Hungarian news and Wikipedia articles, with their dropped subjects, objects "
        "and possessors.",
        language="hu",
        licence="CC BY 4.0",
        citation=("vadasz-2020-korkorpusz",),
        source=GitSource(
            name="korkor",
            repository="vadno/korkor_pilot",
            commit="3f051e534b751c9af62b57cbc06d83bef3ba41d7",
            paths=("/korkor/xtsv/coreference/",),
            digest="ee6793dafdd8dfd487981671a64cd3bf6cc5419a17f2c1f72c488af6ba3046dc",
        ),
        format="korkor",
        claims="non-neural",
        note="Hungarian names inflect, so only the choice of form is scored in KorKor: a name, a "
        "description, a pronoun or none at all. Every slot that could be a zero stands at the "
        "start of its clause or noun phrase, so that its place does not give its form away. "
        "A rule that writes the label has chosen the label's form.",
        has_long_documents=True,
    ),
}
# These let one run have GUM in more than one way.
CORPORA["gum-default"] = replace(
    CORPORA["gum"],
    title="GUM (default split)",
    description="GUM in its own split, for a run that also has it in folds.",
    tables=(),
    stored_as="gum",
    defaults={"enabled": False},
)
CORPORA["gum-random-genders"] = replace(
    CORPORA["gum"],
    title="GUM (random genders)",
    description="GUM with a random gender for each person who has none, as a control.",
    tables=(),
    claims=None,
    control_of="gum",
    defaults={"enabled": False},
)

_OF_CORPORA = [s for c in CORPORA.values() for s in (c.source, c.lists, c.paragraphs) if s]
_OF_LANGUAGES = [language_for(code).spacy_model for code in language_folders()]
SOURCES: dict[str, GitSource | SpacyModel] = {
    **{source.name: source for source in (*_OF_CORPORA, WEBNLG_ENTITIES)},
    **{model.name: model for model in _OF_LANGUAGES if model},
}


def known_corpus(name: str) -> KnownCorpus:
    """Return the record of a built-in corpus, or one with the defaults for a user's corpus."""
    return CORPORA.get(name) or KnownCorpus(title=name, is_built_in=False)
