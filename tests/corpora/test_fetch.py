import hashlib
import io
import json
import subprocess
import tarfile
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from helpers import raw

from regbench.corpora.catalogue import SOURCES
from regbench.corpora.download.fetch import fetch, is_fetched, tree_digest, upstream_answers
from regbench.corpora.download.sources import GitSource
from regbench.corpora.folders import read_files
from regbench.errors import InputError
from regbench.language.record import SpacyModel

FILES = {"data/en/train/a.xml": b"one\r\ntwo\n", "data/en/test/b.xml": b"three\n"}


def wheel(version):
    body = io.BytesIO()
    with zipfile.ZipFile(body, "w") as zipped:
        meta = json.dumps({"lang": "en", "name": "tiny", "version": version})
        zipped.writestr(zipfile.ZipInfo("en_tiny/en_tiny-1.0.0/meta.json"), meta)
        zipped.writestr(zipfile.ZipInfo("en_tiny/__init__.py"), "")
    return body.getvalue()


MODEL = SpacyModel("en_tiny", "1.0.0", hashlib.sha256(wheel("1.0.0")).hexdigest())


@pytest.fixture
def source(tmp_path, monkeypatch):
    """A local repository as upstream, with files to leave out and a commit after the pinned one."""
    repository = tmp_path / "upstream/owner/corpus"
    extra = {"data/de/c.xml": b"x", "data/en/notes.txt": b"x"}
    for name, content in (FILES | extra).items():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / name).write_bytes(content)

    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", "-C", repository, *identity, *arguments], text=True)

    git("init", "-q")
    git("config", "uploadpack.allowFilter", "true")
    git("config", "uploadpack.allowAnySHA1InWant", "true")
    git("add", ".")
    git("commit", "-qm", "pinned")
    commit = git("rev-parse", "HEAD").strip()
    (repository / "data/en/test/b.xml").write_text("changed later")
    git("commit", "-qam", "later")
    (tmp_path / "gitconfig").write_text("[core]\nautocrlf = true\n")
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "gitconfig"))
    monkeypatch.setenv("REGBENCH_UPSTREAM", (tmp_path / "upstream").as_uri())
    digest = tree_digest([raw(content, name) for name, content in FILES.items()])
    return GitSource(
        name="corpus",
        repository="owner/corpus",
        commit=commit,
        paths=("/data/en/**/*.xml",),
        digest=digest,
    )


def contents(folder):
    files = (path for path in folder.rglob("[!.]*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def archive(path, files):
    with tarfile.open(path, "w:xz") as packed:
        for name, content in files.items():
            info = tarfile.TarInfo(name)
            info.size = len(content)
            packed.addfile(info, io.BytesIO(content))


def test_upstream_gives_the_pinned_paths_of_the_pinned_commit(source, tmp_path):
    fetch("corpus", source, tmp_path / "out", None)
    assert contents(tmp_path / "out") == FILES


def test_a_hooks_variables_do_not_turn_git_on_the_users_repository(source, tmp_path, monkeypatch):
    subprocess.run(["git", "init", "-q", tmp_path / "users"], check=True)
    before = contents(tmp_path / "users/.git")
    monkeypatch.setenv("GIT_DIR", str(tmp_path / "users/.git"))
    monkeypatch.setenv("GIT_WORK_TREE", str(tmp_path / "users"))
    monkeypatch.setenv("GIT_INDEX_FILE", str(tmp_path / "users/.git/index"))
    fetch("corpus", source, tmp_path / "out", None)
    assert (contents(tmp_path / "out"), contents(tmp_path / "users/.git")) == (FILES, before)


def test_a_download_is_known_by_its_pin_even_after_an_edit(source, tmp_path):
    assert not is_fetched(source, tmp_path / "out")
    fetch("corpus", source, tmp_path / "out", None)
    (tmp_path / "out/data/en/test/b.xml").write_text("corrected")
    assert is_fetched(source, tmp_path / "out")
    assert not is_fetched(replace(source, digest="00"), tmp_path / "out")


def test_a_wrong_digest_never_reaches_the_final_path(source, tmp_path):
    with pytest.raises(InputError, match="should be 00"):
        fetch("corpus", replace(source, digest="00"), tmp_path / "out/corpus", None)
    assert not (tmp_path / "out").exists()


def test_the_mirror_comes_first_and_upstream_after_a_bad_one(source, tmp_path):
    archive(tmp_path / "corpus.tar.xz", FILES)
    fetch("corpus", replace(source, repository="owner/gone"), tmp_path / "first", tmp_path)
    assert contents(tmp_path / "first") == FILES
    (tmp_path / "corpus.tar.xz").write_bytes((tmp_path / "corpus.tar.xz").read_bytes()[:90])
    fetch("corpus", source, tmp_path / "second", tmp_path)
    assert contents(tmp_path / "second") == FILES


def test_an_archive_cannot_write_outside(source, tmp_path):
    archive(tmp_path / "corpus.tar.xz", {"../escaped": b"x"})
    with pytest.raises(InputError, match="points outside"):
        fetch("corpus", replace(source, repository="owner/gone"), tmp_path / "out", tmp_path)
    assert not (tmp_path / "escaped").exists()


@pytest.fixture
def release(monkeypatch):
    """A web server as upstream, which sends `served["share"]` of a wheel."""
    served = {"share": 1.0, "version": "1.0.0"}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            file = "/releases/download/en_tiny-1.0.0/en_tiny-1.0.0-py3-none-any.whl"
            if self.path != f"/explosion/spacy-models{file}":
                return self.send_error(404)
            body = wheel(served["version"])
            self.send_response(200)
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            return self.wfile.write(body[: int(len(body) * served["share"])])

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("REGBENCH_UPSTREAM", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        yield served
        server.shutdown()


def test_the_model_comes_out_of_its_wheel(release, tmp_path):
    assert upstream_answers()
    fetch("en_tiny", MODEL, tmp_path / "out", None)
    assert list(contents(tmp_path / "out")) == ["en_tiny-1.0.0/meta.json"]


@pytest.mark.parametrize("fault", [{"share": 0.6}, {"version": "2.0.0"}])
def test_a_cut_or_wrong_wheel_never_reaches_the_final_path(release, tmp_path, fault):
    release.update(fault)
    with pytest.raises(InputError, match=f"should be {MODEL.wheel_digest}"):
        fetch("en_tiny", MODEL, tmp_path / "out", None)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("name", SOURCES)
def test_the_real_archives_match_their_pins(data, tmp_path, name):
    if isinstance(pinned := SOURCES[name], GitSource):  # which spares writing thousands of files
        assert tree_digest(read_files(data / f"{name}.tar.xz")) == pinned.digest
    else:
        fetch(name, pinned, tmp_path / name, data)
        assert is_fetched(pinned, tmp_path / name)
