"""Corrections to raw files, kept as small YAML files and applied whenever those are read."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import msgspec
import yaml

from regbench.corpora.reading import RawFile
from regbench.errors import InputError
from regbench.storage.decoding import decode, read_text


class Fix(msgspec.Struct, forbid_unknown_fields=True):
    file: str  # its path, or enough of the end of its path to tell it from the others
    find: str
    replace: str
    count: int = 1
    why: str = ""


def read_fix(path: Path) -> Fix:
    try:
        # BaseLoader keeps every value as text, so that `find: 1959` or `replace: no` just work.
        return msgspec.convert(yaml.load(read_text(path), yaml.BaseLoader), Fix, strict=False)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else None
        raise InputError(f"is not valid YAML: {error.problem}", path, line) from None
    except (yaml.YAMLError, msgspec.ValidationError) as error:
        raise InputError(str(error), path) from None


def apply_fixes(files: Sequence[RawFile], fixes: Sequence[Path]) -> list[RawFile]:
    fixed = list(files)
    for path in fixes:
        fix = read_fix(path)
        matches = [n for n, file in enumerate(fixed) if f"/{file.name}".endswith(f"/{fix.file}")]
        if len(matches) != 1:
            cause = (
                f"{fix.file} names {len(matches)} files of {path.parent.name}, and must name one"
            )
            raise InputError(cause, path)
        file = fixed[matches[0]]
        text = decode(file.data, file.place)
        if not fix.find or text.count(fix.find) != fix.count:
            cause = f"{fix.find!r} is in {file.place} {text.count(fix.find)} times, not {fix.count}"
            raise InputError(f"no longer applies: {cause}", path)
        fixed[matches[0]] = replace(file, data=text.replace(fix.find, fix.replace).encode())
    return fixed
