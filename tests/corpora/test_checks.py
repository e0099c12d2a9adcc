"""Corpora that would give scores without meaning: another language, or nothing to fill."""

import re

import pytest
from helpers import SAMPLE, cli, document
from msgspec.structs import replace

from regbench.corpora.folders import read_files
from regbench.corpora.formats.jsonl.reader import document_line
from regbench.discourse import Expression

REFUSAL = "is not English; give its code as `language`"
LONG_DUTCH = (
    "[Ada:s] kocht gisteren een kleine boot in het dorp naast de rivier , omdat haar oude schip "
    "tijdens een zware storm gezonken was en niemand het nog wilde herstellen ."
)


def jsonl(text, pronouns=()):
    def declared(slot):
        (answer,) = slot.gold
        is_pronoun = answer.text in pronouns
        return replace(slot, gold=(Expression(answer.text, "pronoun"),)) if is_pronoun else slot

    return document_line(document(text).map_references(declared), "").decode()


def inspect(folder, name, text):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(text)
    return cli("inspect", folder)


@pytest.mark.parametrize(
    ("text", "pronouns"),
    [
        ("[Ada:s] kam . [Ada:s:Sie] blieb .", ["Sie"]),
        ("[Ada:s:Ela] foi a pé . [Ada:s:Ela] viu as aves . [Ada:s:Ela] ficou no rio .", ["Ela"]),
        ("[Ada:s] купила лодку .", []),
        ("[Ada:s] 买了 一条 船 。", []),
        ("[Ada:s] grüßte [Bo:o] .", []),
        (LONG_DUTCH, []),
    ],
    ids=range(6),
)
def test_another_language_is_refused(tmp_path, text, pronouns):
    result = inspect(tmp_path, "a.jsonl", jsonl(text, pronouns))
    assert (result.exit_code, f"a.jsonl: d {REFUSAL}" in result.stderr) == (1, True)


@pytest.mark.parametrize(
    "text",
    [
        "[Ada:s] sang . [Ada:s] left .",
        "[Zoë:s] met [Jiří_Dvořák:o] in São Paulo at a café .",
        "[Ada:s] sang bel canto arias . [Ada:s:She] loved crème brûlée .",
    ],
)
def test_short_english_with_foreign_words_is_read(tmp_path, text):
    assert inspect(tmp_path, "a.jsonl", jsonl(text)).exit_code == 0


@pytest.mark.parametrize(
    "sample", ["webnlg/dev/sample.xml", "grec-msr/train/Ilse_Varnock.xml", "vareg/news1.xml"]
)
def test_one_foreign_file_among_english_ones_is_named_in_each_xml_format(tmp_path, sample):
    english = (SAMPLE / sample).read_text()
    assert inspect(tmp_path, "en/a.xml", english).exit_code == 0
    foreign = re.sub(r"(?<=>)[^<]+", lambda text: re.sub("[a-z]+", r"\g<0>ek", text[0]), english)
    result = inspect(tmp_path, "xx/a.xml", foreign.replace(' ID="', ' ID="9', 1))
    assert re.search(f"xx/a.xml: .* {REFUSAL}", result.stderr), result.output


def test_real_dutch_and_czech_are_refused(data, checks, tmp_path):
    for path in ("openboek.tar.xz", checks / "corefud/czech-faust.tar.xz"):
        files = read_files(data / path, lambda name: ".conll" in name)
        file = min(files, key=lambda file: len(file.data))
        (tmp_path / file.path.name).write_bytes(file.data)
        assert REFUSAL in cli("inspect", tmp_path / file.path.name).stderr


def test_webnlg_without_templates_is_refused_even_beside_the_enriched_release(tmp_path):
    inspect(tmp_path, "dev/a.xml", (SAMPLE / "webnlg/dev/sample.xml").read_text())
    plain = '<benchmark>\n<entry eid="1"><lex lid="1">Marl is a town.</lex></entry></benchmark>'
    result = inspect(tmp_path, "dev/b.xml", plain)
    assert result.exit_code == 1
    assert "b.xml, line 2: has no <template>" in result.stderr
    assert "the enriched release" in result.stderr


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.jsonl", jsonl("It rained ."), "no mention is marked"),
        ("a.conllu", "1\tRain\t_\tNOUN\tNN\t_\t0\troot\t_\t_\n", "no mention is marked"),
        ("a.conll", "#begin document (a)\na 0 0 It (1)\n#end document\n", "1 as chain_without"),
    ],
    ids=range(3),
)
def test_a_corpus_without_references_is_refused(tmp_path, name, text, cause):
    result = inspect(tmp_path, name, text)
    assert (result.exit_code, "has no references" in result.stderr) == (1, True)
    assert cause in result.stderr
