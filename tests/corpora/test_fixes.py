import pytest
from helpers import ROOT, raw

from regbench.corpora.fixes import apply_fixes
from regbench.corpora.formats.safe_xml import parse_xml
from regbench.errors import InputError
from regbench.pipeline.config.fix_files import check_fixes, fixes_for
from regbench.pipeline.config.loading import load_config
from regbench.pipeline.config.project import Project

FIX = "file: a.xml\nfind: Quarn\nreplace: Łódź\n"


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(path, text=FIX):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


@pytest.mark.parametrize(
    ("declared", "saved", "name"),
    [
        ("ISO-8859-1", "latin-1", "Mörl"),
        ("koi8-r", "koi8-r", "Мёрл"),
        ("UTF-16", "utf-16", "Mörl"),
        ("UTF-8", "cp1252", "Mörl"),
    ],
)
def test_a_fix_leaves_the_other_letters_of_any_encoding_alone(tmp_path, declared, saved, name):
    xml = f'<?xml version="1.0" encoding="{declared}"?>\n<a>{name} of Quarn</a>'
    (fixed,) = apply_fixes([raw(xml.encode(saved), "a.xml")], [write(tmp_path / "fix.yaml")])
    assert parse_xml(fixed).text == f"{name} of Łódź"


@pytest.mark.parametrize(("between", "line"), [("\n", 5), ("---\n", 4)])
def test_two_fixes_in_one_file_are_refused(tmp_path, between, line):
    with pytest.raises(InputError, match=f"fix.yaml, line {line}: .* a file of its own"):
        apply_fixes([raw("Quarn", "a.xml")], [write(tmp_path / "fix.yaml", FIX + between + FIX)])


@pytest.mark.parametrize(
    "name", ["test/x.yaml.txt", "test/x", "x.yaml", "tset/x.yml", "test/a/x.yaml"]
)
def test_a_fix_that_would_not_be_read_is_refused(tmp_path, name):
    write(tmp_path / "fixes/webnlg" / name)
    with pytest.raises(InputError, match=f"^fixes/webnlg/{name}: "):
        check_fixes(Project(load_config(ROOT, [], {})))


def test_notes_and_an_editors_backup_are_no_fixes(tmp_path):
    for name in ("README.md", "x.yaml~", "X.YAML"):
        write(tmp_path / "fixes/webnlg/test" / name)
    write(tmp_path / "fixes/notes.txt", "Ask the authors about Quarn.")
    project = Project(load_config(ROOT, [], {}))
    check_fixes(project)
    assert [path.name for path in fixes_for(project, "webnlg", "test")] == ["X.YAML"]
