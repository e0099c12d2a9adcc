"""Where the parser comes from, and what is written without one."""

import os
import subprocess
import sys

import pytest
from helpers import cli

import regbench
from regbench.generation import parser as parsers

TEXT = "[[Ann Leith | gender=female]] won. [[Ann Leith]] taught [[Ann Leith]]'s dog."


@pytest.fixture
def default_parser(monkeypatch):
    monkeypatch.delenv("REGBENCH_SPACY_MODEL")
    monkeypatch.setattr("regbench.corpora.download.fetch._installed", lambda _: None)
    parsers._default.cache_clear()
    yield
    parsers._default.cache_clear()


def test_the_library_fetches_the_parser_once_and_loads_no_torch(data, tmp_path, default_parser):
    program = (
        f"import regbench, sys; print(regbench.generate({TEXT!r}, regbench.load()).text);"
        "assert 'torch' not in sys.modules"
    )
    environment = os.environ | {"REGBENCH_MIRROR": str(data)}
    printed = subprocess.check_output([sys.executable, "-c", program], env=environment, text=True)
    assert printed == "Ann Leith won. She taught her dog.\n"
    # This process has neither a mirror nor an upstream.
    folder = parsers.cached("en_core_web_sm", parsers.ENGLISH.spacy_model)
    assert list((tmp_path / "cache/regbench").iterdir()) == [folder]


def test_names_are_written_if_the_parser_cannot_be_had(default_parser, caplog):
    result = cli("generate", "--explain", stdin=TEXT)
    assert (result.exit_code, result.stdout) == (0, "Ann Leith won. Leith taught Leith's dog.")
    assert 'not "she": its case is not known, as en_core_web_sm could not be' in result.stderr
    assert "REGBENCH_MIRROR" in caplog.text + result.stderr


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[Bo|role=subject]] ran with [[Bo|role=possessive]] dog.", "He ran with his dog."),
        ("[[Bo|form=pronoun]] hurt [[Bo|form=reflexive]].", "He hurt himself."),
        ("We saw [[Bo|form=pronoun]] and [[Bo|form=pronoun]]'s dog.", "We saw him and his dog."),
        ("Joe came. [[Bo|role=subject]] ran.", "Joe came. Bo ran."),
        ("The officer came. We saw [[Bo|role=object]].", "The officer came. We saw Bo."),
        ("[[Bo]] hurt [[Bo|role=object]].", "Bo hurt Bo."),
        ("[[Bo]] ran.", "Bo ran."),
    ],
)
def test_without_a_parser_only_a_role_or_a_form_gives_a_pronoun(monkeypatch, text, expected):
    monkeypatch.setenv("REGBENCH_SPACY_MODEL", "never read")
    filled = regbench.generate(f"[[Bo|gender=male]] won. {text}", regbench.load(), "none")
    assert filled.text == f"Bo won. {expected}"


def test_a_parser_that_is_named_must_load(monkeypatch):
    monkeypatch.setenv("REGBENCH_SPACY_MODEL", "en_core_web_sm/gone")
    result = cli("generate", stdin=TEXT)
    assert (result.exit_code, result.stdout) == (1, "")
    assert "en_core_web_sm/gone: cannot be loaded as a spaCy model" in result.stderr
