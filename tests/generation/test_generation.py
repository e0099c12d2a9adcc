import json
import re
import subprocess
import sys
import unicodedata

import pytest
from helpers import ROOT, cli
from hypothesis import given
from hypothesis import strategies as st
from manual_pages import texts

import regbench


def test_the_readmes_example(parser):
    readme = (ROOT / "README.md").read_text()
    text, expected = re.search(r'\$ echo "(.*)" \\\n +\| regbench generate\n(.*)', readme).groups()
    result = cli("generate", stdin=text)
    assert result.stdout == expected
    assert "no trained model" in result.stderr
    assert "parsed by spaCy's en_core_web_sm" in result.stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "[[Ada|gender=female]] left. [[Ada]]\u2019s dog saw [[Ada]].",
            "Ada left. Her dog saw her.",
        ),
        (
            "[[Kim|type=person]] left. [[Kim]]\u2019s dog stayed.",
            "Kim left. Kim\u2019s dog stayed.",
        ),
        (
            "[[the Askes|number=plural]]'s dog left. We met [[the Askes]].",
            "The Askes' dog left. We met them.",
        ),
        ('[[Bo|gender=male]] left. "[[Bo]] blamed [[Bo]]."', 'Bo left. "Bo blamed himself."'),
        (
            "[[eBay|type=firm]] grew. We like the [[eBay]] logo.",
            "eBay grew. We like the eBay logo.",
        ),
        ("[[Kim Aske|type=person]] ran and [[Kim Aske]] won.", "Kim Aske ran and Aske won."),
        (
            "[[Kim Aske|type=person]] met [[Bo Aske]]. [[Kim Aske]] won.",
            "Kim Aske met Bo Aske. Kim Aske won.",
        ),
        ("[[Bo|gender=male]] left.\n\n[[Bo]] came back.", "Bo left.\n\nBo came back."),
    ],
)
def test_capitals_possessives_and_case(parser, text, expected):
    assert regbench.generate(text, regbench.load()).text == expected


@pytest.mark.parametrize("name", ["biography", "match", "company", "two-women", "place"])
@pytest.mark.parametrize("trained", [False, True])
def test_no_pronoun_without_a_known_gender_or_an_antecedent(parser, model, name, trained):
    text = (ROOT / f"tests/generation/texts/{name}.txt").read_text()
    system = regbench.load(model if trained else None)
    first = {}
    for choice in regbench.generate(text, system).choices:
        first.setdefault(choice.label, choice.text)
    assert all(label.lower() in chosen.lower() for label, chosen in first.items())
    ungendered = regbench.generate(re.sub(r"gender=\w+", "type=person", text), system)
    assert not any(
        re.fullmatch("(?i)(he|she|him|his|her)(self)?", c.text) for c in ungendered.choices
    )


outside = st.text(st.characters(exclude_characters="[]'\u2019", exclude_categories=["Cs"]))


@given(outside, outside)
def test_text_outside_the_slots_comes_back(before, after):
    assert (
        regbench.generate(f"{before}[[Ada]]{after}", regbench.load()).text == f"{before}Ada{after}"
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_bytes_come_back_in_any_encoding(encoding):
    text = "\u201cÇa va\u201d,\t said [[Zoë]].  \r\n"
    expected = text.replace("[[Zoë]]", "Zoë").encode(encoding)
    assert cli("generate", stdin=text.encode(encoding)).stdout_bytes == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Fine.\nThen [[Ada left.", "line 2: column 6: this slot is not closed"),
        ("[[Ada met [[Bo]].", "line 1: column 1: this slot is not closed"),
        ("[[Ada | gendre=female]]", "gendre=female is not an attribute; write gender=..."),
        ("[[Ada | gender=f]]", "gender is f; it can be male, female"),
        (
            "[[Ada|gender=male]] [[Ada|gender=female]]",
            "column 21: the gender of Ada was male before",
        ),
        ("[[ ]]", "names no entity"),
    ],
)
def test_faults_name_the_place(text, message):
    result = cli("generate", stdin=text)
    assert (result.exit_code, result.stdout, message in result.stderr) == (1, "", True)


def test_json_lines_with_reasons(model):
    line = json.dumps({"id": 7, "text": "[[Ada Venn|gender=female]] left."})
    record = json.loads(
        cli("generate", "--jsonl", "--explain", "--model", model, stdin=line).stdout
    )
    assert (record["id"], record["text"]) == (7, "Ada Venn left.")
    assert "label" in record["choices"][0]["reason"]
    assert "line 2: is not valid JSON" in cli("generate", "--jsonl", stdin=line + "\n{").stderr


def test_the_library_example_needs_neither_torch_nor_snakemake(model):
    example = texts("guides/extending.md", "python")[0]
    check = "import sys; assert not {'torch', 'snakemake'} & set(sys.modules)"
    program = example.replace("results/webnlg/models/ml-l", str(model)) + check
    assert "Ada Venn" in subprocess.check_output([sys.executable, "-c", program], text=True)


def test_every_public_name_exists():
    assert all(getattr(regbench, name) for name in regbench.__all__)


@pytest.mark.parametrize(("form", "end"), [("NFC", "\r"), ("NFC", "\r\n"), ("NFD", "\n")])
def test_line_ends_and_decomposed_accents_change_no_choice(parser, form, end):
    text = "[[Zoë Müller|gender=female]] won.\n[[Zoë Müller]]'s son won.\n\nWe met [[Zoë Müller]]."
    saved = unicodedata.normalize(form, text).replace("\n", end)
    choices = regbench.generate(saved, regbench.load()).choices
    assert [(c.line, c.text) for c in choices] == [(1, "Zoë Müller"), (2, "Her"), (4, "Müller")]
