"""Random sequences of what happens to a working folder. Each must end as a clean run does.

`tests/workflow/test_upheavals.py` runs a few on a part of the sample, and `scripts/try-failures`
runs many on all of it.
"""

import contextlib
import os
import random
import re
import resource
import shutil
import signal
import subprocess
import sys
import time

import yaml
from helpers import SAMPLE
from workflows import ENVIRONMENT, configure, run, snapshot

# The plots and the report show times, and CatBoost writes the time into its models.
_VARYING = {"logs", "benchmarks", "checkpoints", "receipts", "outdated", "plots", "report.html"}
_EDITS = [
    ("webnlg/test/sample.xml", ">Varnock<", ">Ms Varnock<"),
    ("webnlg/dev/sample.xml", ">Tolvik<", ">Ms Tolvik<"),
    ("webnlg-entities/gender.json", '"female"', '"Male"'),
]
_FIX = "file: train/sample.xml\nfind: '>Brellin<'\nreplace: '>Odo<'\n"
_USERS = "the user's own"
_PART_OF_THE_SAMPLE = {"systems": ["rreg-s", "ml-s"]}


def _content(path):
    """A job that starts warm has more libraries loaded than one of a run that is to be killed."""
    content = path.read_bytes()
    return re.sub(rb'"libraries": {[^}]*}', b"", content) if path.stem == "provenance" else content


def outputs(folder):
    """The contents of the results, but for those that are marked as outdated."""
    results = folder / "results/sample"
    marked = [
        mark.parent / name
        for mark in results.glob("*/OUTDATED.txt")
        for name in [mark.name, *filter(None, mark.read_text().split("\n")[1:])]
    ]
    return {
        path.relative_to(results): _content(path)
        for path in results.rglob("*")
        if path.is_file()
        and not any(p in _VARYING or p.startswith(".") for p in path.relative_to(results).parts)
        and path.suffix != ".cbm"
        and not any(map(path.is_relative_to, marked))
        and _USERS.encode() not in path.read_bytes()
    }


class Folder:
    """A working folder with its own copy of the sample's WebNLG."""

    def __init__(self, path, seed, targets=(), whole_sample=False):
        self.path, self.draw, self.targets = path, random.Random(seed), list(targets)
        self.history, self.users_bytes = [], []
        for name in ("webnlg", "webnlg-entities"):
            shutil.copytree(SAMPLE / name, path / name)
        webnlg = {"path": "webnlg", "entities": "webnlg-entities"}
        if not whole_sample:
            configure(path, {"webnlg": _PART_OF_THE_SAMPLE})
        self.settings = {"preset": "sample", "seeds": [1], "corpora": {"webnlg": webnlg}}
        self.whole_sample = whole_sample

    def _arguments(self):
        (self.path / "settings.yaml").write_text(yaml.safe_dump(self.settings))
        return [*self.targets, "--configfile", "settings.yaml"]

    def start(self, size_limit=resource.RLIM_INFINITY):
        return subprocess.Popen(
            [sys.executable, "-m", "regbench", "run", *self._arguments()],
            cwd=self.path,
            env=ENVIRONMENT,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size_limit, size_limit)),
        )

    def finish(self):
        run(self.path, *self._arguments())

    def edit_data(self):
        """There and back, with an old modification time, as `cp -p` would leave it."""
        name, *texts = self.draw.choice(_EDITS)
        text = (self.path / name).read_text()
        (self.path / name).write_text(text.replace(*(texts if texts[0] in text else texts[::-1])))
        os.utime(self.path / name, (1e9, 1e9))

    def toggle_fix(self):
        fix = self.path / "fixes/webnlg/train/name.yaml"
        fix.parent.mkdir(parents=True, exist_ok=True)
        fix.unlink() if fix.exists() else fix.write_text(_FIX)

    def change_setting(self):
        changes = [
            {"systems": {"ml-s": {"iterations": self.draw.choice([1, 5, 20])}}},
            {"seeds": self.draw.choice([[1], [2], [1, 2]])},
            {"evaluation": {"resamples": self.draw.choice([300, 500])}},
        ]
        if self.whole_sample:
            gum = {"gum": {"enabled": self.draw.random() < 0.5}}
            changes.append({"corpora": self.settings["corpora"] | gum})
        self.settings |= self.draw.choice(changes)

    def damage_output(self):
        if names := sorted(outputs(self.path)):
            file = self.path / "results/sample" / self.draw.choice(names)
            self.draw.choice([file.unlink, lambda: file.write_bytes(b"")])()

    def put_users_files(self):
        """Inside a folder that a job replaces, at the end of a file, and in a file's place."""
        results = self.path / "results/sample"
        made = [p for p in sorted(results.rglob("*")) if "outdated" not in p.parts]
        made = [p for p in made if not any(n.startswith(".") for n in p.relative_to(results).parts)]
        files = [p for p in made if p.is_file() and "checkpoints" not in p.parts]
        folders = [p for p in made if p.parent.name == "models" or p.name in ("plots", "tables")]
        places = [
            (self.draw.choice(folders) / self.draw.choice(["mine.txt", ".mine"]), "ab"),
            (self.draw.choice(files), "ab"),
            (self.draw.choice(files), "wb"),
            (results / self.draw.choice(["references.bib", "webnlg/OUTDATED.txt"]), "wb"),
        ]
        for path, mode in places:
            if mode == "wb" and self._is_users(path):
                continue
            self.users_bytes.append(f"\n{_USERS} {self.draw.getrandbits(64)}\n".encode())
            with path.open(mode) as file:
                file.write(self.users_bytes[-1])

    def _is_users(self, path):
        return path.is_file() and _USERS.encode() in path.read_bytes()

    def _lost_bytes(self):
        files = filter(self._is_users, (self.path / "results").rglob("*"))
        kept = b"".join(path.read_bytes() for path in files)
        return [mark for mark in self.users_bytes if mark not in kept]

    def dry_run(self):
        before = snapshot(self.path / "results")
        run(self.path, "--dry-run", *self._arguments())
        assert snapshot(self.path / "results") == before, self.history

    def copy(self):
        """As `cp -r *` does: without Snakemake's records, and with new times."""
        hidden, place = (
            shutil.ignore_patterns(".snakemake"),
            self.path.with_name(f"{self.path.name}+"),
        )
        self.path = shutil.copytree(self.path, place, ignore=hidden, copy_function=shutil.copy)

    def back_up(self):
        shutil.rmtree(self.path / "backup", ignore_errors=True)
        shutil.copytree(self.path / "results", self.path / "backup")
        self.backed_up_bytes = list(self.users_bytes)

    def restore(self):
        shutil.rmtree(self.path / "results")
        shutil.copytree(self.path / "backup", self.path / "results")
        self.users_bytes = list(self.backed_up_bytes)

    def kill(self):
        process = self.start()
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(self.draw.uniform(2, 20 if self.whole_sample else 6))
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        assert process.wait() in (0, -signal.SIGKILL), self.history
        time.sleep(0.3)  # for its jobs to die, and let go of their locks

    def upheave(self, rounds):
        """Each round changes something, adds a user's files, and does something to the folder."""
        changes = [self.edit_data, self.toggle_fix, self.change_setting, self.damage_output]
        events = [self.dry_run, self.copy, self.back_up, self.restore, self.kill, self.finish]
        self.back_up()
        drawn = (
            self.draw.sample(kind * -(-rounds // len(kind)), rounds) for kind in (changes, events)
        )
        for change, event in zip(*drawn, strict=True):
            for step in (change, self.put_users_files, event):
                self.history.append(step.__name__)
                step()
                assert not self._lost_bytes(), self.history

    def check(self):
        self.finish()
        assert not self._lost_bytes(), self.history
        clean = self.path.with_name(f"{self.path.name}-clean")
        shutil.rmtree(clean, ignore_errors=True)
        made = shutil.ignore_patterns("results", "backup", ".snakemake")
        shutil.copytree(self.path, clean, ignore=made)
        run(clean, *self._arguments())
        ours, expected = outputs(self.path), outputs(clean)
        wrong = [str(name) for name in ours | expected if ours.get(name) != expected.get(name)]
        assert expected and not wrong, f"After {self.history}, {self.path} differs in {wrong}"
        return len(expected)
