"""Reading the manual's pages, and doing on the sample what they say.

A block is a file if the text before it ends in "Save it as `NAME`:". The commands of an `sh` block
are run. Those of a `shell` block need a server, a cluster or the internet, and are not.
"""

import os
import re
import shlex
import subprocess
import sys
from typing import NamedTuple

import yaml
from helpers import ROOT, SAMPLE
from workflows import ENVIRONMENT, warm

from regbench.pipeline.config.loading import merged

_BLOCK = r"(?s)(?:[Ss]ave\s+(?:it|this)\s+as\s+`([\w.]+)`:\s+)?```(\w+)\n(.*?)```"
_PYTHON = shlex.quote(sys.executable)
_PRELUDE = f"""exec 2>&1 <{os.devnull}
python() {{ {_PYTHON} "$@"; }}
regbench() {{ {_PYTHON} -m regbench "$@"; }}
snakemake() {{ {_PYTHON} -m snakemake "$@"; }}
"""


class Block(NamedTuple):
    file: str
    language: str
    text: str


def blocks(page):
    return [Block(*found) for found in re.findall(_BLOCK, (ROOT / "docs" / page).read_text())]


def texts(page, language):
    return [block.text for block in blocks(page) if block.language == language]


def on_the_sample(config="{}", sample=SAMPLE):
    """Lay a config over the sample's corpora and small systems, and keep the usual results/."""
    preset = (ROOT / "workflow/presets/sample.yaml").read_text().replace("{sample}", str(sample))
    return merged(yaml.safe_load(preset), yaml.safe_load(config))


def follow(page, folder, configured=on_the_sample, **environment):
    """Save a page's files and run its commands, in order. Return what those printed."""
    (folder / "config.yaml").write_text(yaml.safe_dump(configured("{}")))
    output = ""
    for file, language, text in blocks(page):
        if file:
            is_config = file == "config.yaml"
            (folder / file).write_text(yaml.safe_dump(configured(text)) if is_config else text)
        elif language == "sh":
            done = subprocess.run(
                ["sh", "-ec", _PRELUDE + text],
                cwd=folder,
                env=ENVIRONMENT | warm(environment),
                capture_output=True,
                text=True,
            )
            assert done.returncode == 0, f"{text}\n{done.stdout[-4000:]}"
            output += done.stdout
    return output
