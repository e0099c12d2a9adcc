import json
import re
import unicodedata

import pytest
from helpers import SAMPLE, cli, cli_json, document, raw

from regbench.benchmark.generated_files import generated_corpora
from regbench.corpora.formats.jsonl.reader import document_line
from regbench.corpora.formats.registry import FORMATS
from regbench.corpora.selection import Plan, Selection
from regbench.corpora.splits.overlap import refuse_shared_documents
from regbench.discourse import Entity
from regbench.errors import InputError
from regbench.jobs.data import read, repeats
from regbench.storage.datasets import read_dataset

GENERATED = dict(generated_corpora(SAMPLE, 1, 1))
ONF = GENERATED["onf"][0].data.decode()
WEBNLG = (SAMPLE / "webnlg/dev/sample.xml").read_text()


def conllu(name, entities=True, verb="sang"):
    misc = "Entity=(1-person)" if entities else "_"
    return (
        f"# newdoc id = {name}\n1\tAda\t_\tPROPN\tNNP\t_\t2\tnsubj\t_\t{misc}\n"
        f"2\t{verb}\t_\tVERB\tVBD\t_\t0\troot\t_\t_\n\n"
    )


def conll(name):
    return f"#begin document ({name}); part 000\nx 0 0 Ada NNP (TOP(NP*)) (0)\n\n#end document\n"


def jsonl(*names):
    return "".join(document_line(document("[Ada:s] sang .", n), "").decode() for n in names)


@pytest.fixture
def folder(tmp_path):
    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)
        return tmp_path

    return write


def skipped(counts):
    return {name: n for name, n in counts.items() if "skipped" in name}


def test_a_whole_checkout_of_gum(folder):
    names = [f"GUM_bio_{name}" for name in "abcd"]
    files = {
        f"{place}/{name}.conllu": conllu(name, entities="_build" not in place)
        for place in ("dep", "coref/ontogum/conllu", "_build/src/dep")
        for name in names
    }
    files["rst/disrpt/eng.gum_train.conllu"] = conllu(names[0], False) + conllu(names[1], False)
    files["_build/utils/broken.conllu"] = "not CoNLL-U"
    files["xml/GUM_bio_a.xml"] = "<text/>"
    headings = zip(("train", "dev", "test", "test2"), names, strict=True)
    files["splits.md"] = "".join(f"## {split}\n\n  * {name}\n" for split, name in headings)
    root = folder(files)
    reasons = {"other_files_skipped": 1, "skipped_file_in_build_folder": 5, "skipped_file_copy": 1}
    counts = cli_json("inspect", root)
    assert (counts["documents"], counts["documents_in_no_split"]) == (4, 1)
    assert skipped(counts) == reasons
    train, dev = (Selection(root, "conllu", [s], []).read(s) for s in ("train", "dev"))
    assert skipped(train.summary()) == reasons | {"skipped_file_in_no_split": 2}
    assert ([d.id for d in dev.documents], skipped(dev.summary())) == ([names[1]], {})
    assert dev.documents[0].metadata["domain"] == "bio"


def test_the_chosen_splits_of_one_folder_add_up(folder):
    files = {f"{name}.conllu": conllu(name, entities=name != "d") for name in "abcd"}
    selection = Selection(folder(files | {"README": ""}), "conllu", [], [])
    train = selection.read("train", lambda ids: ids[:-1], keep_unannotated=False)
    test = selection.read("test", lambda ids: ids[-1:], keep_unannotated=False)
    assert [d.id for d in train.documents + test.documents] == ["a", "b", "c"]
    assert (train.counts["mentions"], test.counts["mentions"]) == (2, 1)
    reasons = {"other_files_skipped": 1, "skipped_document_without_chains": 1}
    assert (skipped(train.summary()), skipped(test.summary())) == (reasons, {})


LDC = "data/english/annotations"


@pytest.mark.parametrize(
    ("files", "documents", "reasons"),
    [
        ({"test.conllu": conllu("a"), "src/a.conllu": conllu("a")}, 1, {"file_copy": 1}),
        ({"a.conllu": conllu("a"), "a (1).conllu": conllu("a")}, 1, {"document_repeated": 1}),
        ({"train.jsonl": jsonl("a"), "all.jsonl": jsonl("a")}, 1, {"file_copy": 1}),
        ({"train.jsonl": jsonl("a"), "train2.jsonl": jsonl("b")}, 2, {}),
        ({"train/03/radio_0301.onf": ONF, "train/radio_0001.onf": ONF}, 2, {}),
        ({"03/radio_0301.onf": ONF}, 1, {}),
        ({"wsj/02/wsj_0200.onf": ONF, "xinhua/00/chtb_0001.onf": ""}, 1, {"file_outside_wsj": 1}),
        (
            {f"{LDC}/nw/wsj/02/wsj_0200.onf": ONF, f"{LDC}/bc/cnn/00/cnn_0001.onf": ""},
            1,
            {"file_outside_wsj": 1},
        ),
        (
            {
                f"development/{LDC}/bc/cnn/00/cnn_0000.v4_auto_conll": "",
                f"development/{LDC}/bc/cnn/00/cnn_0000.v4_gold_conll": conll("bc/cnn/00/cnn_0000"),
                f"development/{LDC}/bn/cnn/00/cnn_0000.v4_gold_conll": conll("bn/cnn/00/cnn_0000"),
                "development/data/arabic/annotations/nw/ann/00/ann_0000.v4_gold_conll": "",
            },
            2,
            {"file_copy": 1, "file_in_another_language": 1},
        ),
        ({"a.conll": conll("a"), "brat/a.ann": "T1\tPER 0 3"}, 1, {"file_of_other_annotation": 1}),
    ],
    ids=range(10),
)
def test_every_file_is_read_or_counted(folder, files, documents, reasons):
    counts = cli_json("inspect", folder(files))
    assert counts["documents"] == documents
    assert skipped(counts) == {f"skipped_{reason}": n for reason, n in reasons.items()}


def test_stray_xml_is_skipped_beside_the_splits_and_refused_within_them(folder):
    root = folder({"dev/a.xml": WEBNLG, "pom.xml": "<project/>"})
    assert cli_json("inspect", root)["skipped_file_of_other_xml"] == 1
    assert "dev/b.xml" in cli("inspect", folder({"dev/b.xml": "<project/>"})).stderr


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"train.conllu": conllu("a"), "test.conllu": conllu("a")}, "in both train and test (a)"),
        ({"dev.jsonl": jsonl("a", "b"), "test2.jsonl": jsonl("b")}, "in both dev and test (b)"),
        ({"train/a.onf": ONF, "dev/a.onf": ONF}, "in both train and dev (a)"),
        ({"train.conll": conll("a"), "valid.conll": conll("a")}, "in both train and dev (a)"),
        (
            {"a.conllu": conllu("a"), "splits.md": "# train\n* a\n# test\n* a\n"},
            "in both train and test (a)",
        ),
        ({"a.conllu": conllu("a"), "b.conllu": conllu("a", verb="left")}, "with other content"),
        ({"train.conllu": conllu("a"), "test.conllu": conllu("a", verb="left")}, "in both train"),
        ({"a/wsj_0200.onf": ONF, "b/wsj_0200.onf": ONF.replace("sold", "left")}, "different copy"),
        ({"splits.md": "# train\n"}, "holds nothing"),
        ({"a.ann": "MENTION"}, "holds no document"),
        ({"a.jsonl": jsonl("a").replace("sang", "\\ud83d")}, "line 1: has \\ud83d"),
        ({"a.jsonl": jsonl("a") + "[" + "7" * 5000 + "]"}, "line 2: has a number of 5,000 digits"),
    ],
    ids=range(12),
)
def test_refusals(folder, files, message):
    result = cli("inspect", folder(files))
    assert (result.exit_code, message in result.stderr) == (1, True), result.output


def test_a_whole_emoji_is_text(folder):
    line = jsonl("a").replace('"sang"', json.dumps("\N{ROWBOAT}"))
    assert cli_json("inspect", folder({"a.jsonl": line}))["documents"] == 1


def test_ids_that_start_afresh_in_each_split_are_told_apart_by_their_words():
    sang, left = document("[Ada:s] sang ."), document("[Ada:s] left .")
    refuse_shared_documents({"train": [sang], "test": [left]}, True, "mine")
    other = document("[Ada:s] sang .", Ada=Entity("Bo"))
    refuse_shared_documents({"train": [sang], "test": [other]}, True, "mine")
    with pytest.raises(InputError, match=r"^mine: 1 document is in both train and test"):
        refuse_shared_documents({"train": [sang], "test": [sang]}, True, "mine")


def test_a_copy_of_a_jsonl_file_is_counted_as_skipped(folder):
    counts = cli_json("inspect", folder({"a.jsonl": jsonl("a", "b"), "b.jsonl": jsonl("b")}))
    assert (counts["documents"], counts["skipped_document_repeated"]) == (2, 1)


def test_the_benchmark_has_a_corpus_for_each_reader():
    assert {name.split()[0] for name in GENERATED} == set(FORMATS)
    for name, files in generated_corpora(SAMPLE, 1, 2):
        form = FORMATS[name.split()[0]]
        longer, base = (
            form.read(f[: 2 if name in ("wsj-tables", "brat") else 1]).summary()["references"]
            for f in (files, GENERATED[name])
        )
        assert longer == 2 * base > 0, name


def unnamed(suffix, verb):
    """A text that has no id but its file's name."""
    return {
        "conllu": conllu("", verb=verb).replace(" id = ", ""),
        "conll": f"#begin document\nx 0 0 Ada (0)\nx 0 1 {verb} -\n#end document\n",
        "onf": ONF.replace("sold", verb),
    }[suffix]


@pytest.mark.parametrize("suffix", ["conllu", "conll", "onf"])
@pytest.mark.parametrize("other", ["test", "train/more", "more"])
def test_different_texts_in_files_of_one_name_are_all_read(folder, suffix, other):
    files = {f"train/text.{suffix}": "sang", f"{other}/text.{suffix}": "left"}
    counts = cli_json("inspect", folder({n: unnamed(suffix, verb) for n, verb in files.items()}))
    assert (counts["documents"], skipped(counts)) == (2, {})


@pytest.mark.parametrize("suffix", ["conllu", "onf"])
def test_only_the_ids_that_collide_get_their_folder(folder, suffix):
    verbs = {"old one/a": "sang", "new/a": "left", "new/b": "sang"}
    root = folder({f"{name}.{suffix}": unnamed(suffix, verb) for name, verb in verbs.items()})
    documents = Selection(root, suffix, [], []).read("").documents
    assert [document.id for document in documents] == ["new/a", "b", "old_one/a"]


@pytest.mark.parametrize(("suffix", "kind"), [("conllu", "conllu"), ("conll", "conll2012")])
def test_a_run_tells_splits_of_one_file_name_apart_by_their_words(folder, suffix, kind):
    def run(**verbs):
        root = folder({f"{s}/text.{suffix}": unnamed(suffix, verb) for s, verb in verbs.items()})
        sets, summaries = ([root / f"{s}.{end}" for s in verbs] for end in ("parquet", "json"))
        for split, *outputs in zip(verbs, sets, summaries, strict=True):
            read.run("mine", split, Plan(format=kind), root / split, [], None, None, None, *outputs)
        repeats.run(sets, summaries, "mine", False, None, "drop", root / "pairs", root / "dropped")
        return [[d.id for d in read_dataset(path, layers=[])] for path in sets]

    assert run(train="sang", test="left") == [["text"], ["text"]]
    with pytest.raises(InputError, match="1 document is in both train and test"):
        run(train="sang", test="sang")


@pytest.mark.parametrize("kind", ["webnlg", "grec", "vareg", "jsonl", "onf", "conllu", "conll2012"])
def test_decomposed_accents_are_read_as_composed_ones(kind):
    file = GENERATED[kind][0]
    accented = re.sub(r'boat|Varnock| in |w1(?=")', r"\g<0>thé", file.data.decode())
    composed, decomposed = (
        FORMATS[kind].read([raw(unicodedata.normalize(form, accented), file.name)]).documents
        for form in ("NFC", "NFD")
    )
    assert "thé" in repr(composed)
    assert decomposed == composed


def test_the_type_person_may_have_capitals():
    line = document_line(document("[Ada:s] sang .", Ada=Entity("Ada", "PERSON ")), "")
    assert FORMATS["jsonl"].read([raw(line)]).documents[0].entities["Ada"].type == "person"
