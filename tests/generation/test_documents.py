import json

import pytest
from helpers import cli

import regbench
from regbench.benchmark.long_text import long_text
from regbench.cli import generate as command

BO = {"Bo Ash": {"gender": "male", "short": "Ash"}}


def fill(text, markup):
    return regbench.generate(text, regbench.load(), entities=BO, markup=markup).text


@pytest.mark.parametrize(
    ("markup", "text", "expected"),
    [
        ("text", r"Type \[[name]] for [[Bo Ash]].", "Type [[name]] for Bo Ash."),
        ("text", r"C:\\[[Bo Ash]]", r"C:\Bo Ash"),
        ("markdown", r"Type \[[ or ``a ` [[b]]``.", "Type [[ or ``a ` [[b]]``."),
        (
            "markdown",
            "# [[Bo Ash]] wins\n[[Bo Ash]] won. [[Bo Ash]] left.",
            "# Bo Ash wins\nBo Ash won. He left.",
        ),
        ("markdown", "1. [[Bo Ash]] won.\n2. [[Bo Ash]] left.", "1. Bo Ash won.\n2. Ash left."),
        (
            "markdown",
            "[[Bo Ash]] won.\n> [[Bo Ash]] ran.\n> [[Bo Ash]] left.",
            "Bo Ash won.\n> Ash ran.\n> He left.",
        ),
        (
            "markdown",
            "[[Bo Ash]] won. **[[Bo Ash]]**'s dog *saw [[Bo Ash]]*.",
            "Bo Ash won. **Ash**'s dog *saw him*.",
        ),
        (
            "markdown",
            "[[Bo Ash]] won. See [[[Bo Ash]]](x/[[y]]).",
            "Bo Ash won. See [Ash](x/[[y]]).",
        ),
        ("markdown", "[[a*b_ <c>]] and [[AT&T]]", r"A\*b\_ \<c> and AT&T"),
        (
            "markdown",
            "| [[A|type=firm]] | b |\n|-|-|\n| [[A\\|type=firm]] won. | [[A]] lost. |",
            "| A | b |\n|-|-|\n| A won. | A lost. |",
        ),
        ("markdown", "<div>\n[[A&B]]\n</div>", "<div>\nA&amp;B\n</div>"),
        (
            "html",
            "<p>[[Bo Ash]] won.\n\n<em>[[Bo Ash]] left.</em></p>",
            "<p>Bo Ash won.\n\n<em>He left.</em></p>",
        ),
        (
            "html",
            "<li>[[Bo Ash]] won.<li>[[Bo Ash]]&rsquo;s dog ran.",
            "<li>Bo Ash won.<li>Ash&rsquo;s dog ran.",
        ),
        ("html", "[[Bo Ash]] won. [[Bo Ash]]&#39;s dog ran.", "Bo Ash won. His dog ran."),
        ("html", "[[Bo Ash]] won. <q>[[Bo Ash]] ran.</q>", "Bo Ash won. <q>Ash ran.</q>"),
        (
            "html",
            "[[Bo Ash]] won.<sup>1</sup> [[Bo Ash]] left.",
            "Bo Ash won.<sup>1</sup> He left.",
        ),
        (
            "text",
            "[[Bo Ash]] wins a third title in the final round of the cup\n[[Bo Ash]] won.",
            "Bo Ash wins a third title in the final round of the cup\nAsh won.",
        ),
        (
            "html",
            "<p title='>'>[[Bo Ash]] won.<![if x]> [[Bo Ash]] ran.",
            "<p title='>'>Bo Ash won.<![if x]> He ran.",
        ),
        ("html", "If a < b, or a <b, ask [[Bo Ash]].", "If a < b, or a <b, ask Bo Ash."),
        ("markdown", "If a <b ask [[Bo Ash]] <i>now</i>.", "If a <b ask Bo Ash <i>now</i>."),
        ("markdown", "`<pre>` and <code>[[a]]</code> [[B]]", "`<pre>` and <code>[[a]]</code> B"),
        ("html", "[[A&B <Labs>]], [[A&amp;B]]", "A&amp;B &lt;Labs&gt;, A&amp;B"),
    ],
)
def test_markup(parser, markup, text, expected):
    assert fill(text, markup) == expected


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("markdown", "```sh\nif [[ -f x\n```\n\n    [[ a ]]\n\n[a]: http://x/[[b]]\n"),
        ("markdown", "---\r\ntags: [[a]]\r\n---\r\n- item\r\n\r\n  ~~~\r\n  [[b]]\r\n  ~~~\r\n"),
        ("html", '<a title="a > [[b]]">c</a><!-- [[d --><SCRIPT>e[[0]]</SCRIPT><code>[[f]]</code>'),
    ],
)
def test_code_and_attributes_are_left_alone(markup, text):
    assert fill(text, markup) == text


def test_the_files_name_gives_the_markup(tmp_path):
    for name, expected in (
        ("a.HTML", "A&amp;B `C`"),
        ("a.md", "A&B `[[C]]`"),
        ("a.txt", "A&B `C`"),
    ):
        (tmp_path / name).write_text("[[A&B]] `[[C]]`")
        assert cli("generate", name).stdout == expected
    assert cli("generate", "a.md", "--markup", "text").stdout == "A&B `C`"


@pytest.mark.parametrize("extra", [b"", b" \x81"])  # Windows-1252 has no such byte
def test_the_apostrophe_of_windows(parser, extra):
    text = b"[[Bo|gender=male]] left. [[Bo]]\x92s dog saw [[Al]]\x92s." + extra
    assert cli("generate", stdin=text).stdout_bytes == b"Bo left. His dog saw Al\x92s." + extra


def test_a_name_that_the_encoding_lacks(tmp_path):
    (tmp_path / "cast.csv").write_text("id,name\nd,Dvořák\n")
    arguments = ("generate", "--entities", "cast.csv")
    text = "Søren Kierkegård: [[d]]".encode("cp1252")
    assert "save the text as UTF-8" in cli(*arguments, stdin=text).stderr
    as_html = cli(*arguments, "--markup", "html", stdin=text)
    assert as_html.stdout_bytes == text.replace(b"[[d]]", b"Dvo&#345;\xe1k")


def test_a_batch_goes_on_after_a_bad_line_and_loads_its_model_once(monkeypatch):
    loads = []
    monkeypatch.setattr(command, "load", lambda model: loads.append(model) or regbench.load())
    lines = ['{"text": "[[Zoë]]"}', "{", '{"text": "[[A"}', "[" * 5000, '{"text": 1}']
    batch = "\n".join(lines).encode() + b'\n{"text": "[[Ren\xe9]]"}'
    result = cli("generate", "--jsonl", stdin=batch)
    assert [json.loads(line)["text"] for line in result.stdout.splitlines()] == ["Zoë", "René"]
    assert all(f"standard input, line {number}" in result.stderr for number in (2, 3, 4, 5))
    assert (result.exit_code, len(loads)) == (1, 1)


def test_the_environment_fixes_the_model(monkeypatch, model, tmp_path):
    (found := tmp_path / "results/gum/models").mkdir(parents=True)
    (found / "ranker").symlink_to(model)
    assert "results/gum/models/ranker" in cli("generate", stdin="[[A]]").stderr
    for value, said in (
        (model, str(model)),
        ("none", "RREG-S"),
        ("gone", "REGBENCH_MODEL is gone"),
    ):
        monkeypatch.setenv("REGBENCH_MODEL", str(value))
        assert said in cli("generate", stdin="[[A]]").stderr
    assert cli("generate", "--model", model, stdin="[[A]]").stdout == "A"


def test_the_benchmarks_long_text_has_both_names_and_pronouns(parser):
    choices = regbench.generate(long_text(100), regbench.load()).choices
    assert 100 <= len(choices) < 105
    assert {"she", "its", "himself"} <= {choice.text for choice in choices}
