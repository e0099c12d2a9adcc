"""A prompt file: optional instructions, a line `---`, and the template of each question."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from msgspec import Struct

from regbench.errors import InputError
from regbench.storage.decoding import read_text

FIELDS = ("passage", "entities", "choices", "facts", "count")
DEFAULT_PROMPT = Path(__file__).with_name("prompt.txt")
_MAX_CHARACTERS = 1_000_000
# {name} or {{ name }}. Other braces, such as those of JSON, are plain text.
_FIELD = re.compile(r"\{\{?[ \t]*+([^\W\d][\w .-]*+)\}\}?")
_DIVIDER = re.compile(r"^[ \t]*-{3,}[ \t]*$", re.MULTILINE)


class Prompt(Struct, frozen=True):
    instructions: str
    template: str

    def has(self, field: str) -> bool:
        return any(name.strip() == field for name in _FIELD.findall(self.template))

    def question(self, values: Mapping[str, str]) -> str:
        """Fill in the template, leaving out any line that has only empty fields."""
        lines = []
        for line in self.template.split("\n"):
            filled = _FIELD.sub(lambda field: values[field[1].strip()], line)
            if filled or not line:
                lines.append(filled)
        return "\n".join(lines)


def read_prompt(file: str | None) -> Prompt:
    path = Path(file).expanduser() if file else DEFAULT_PROMPT
    text = read_text(path)
    if len(text) > _MAX_CHARACTERS:
        raise InputError(f"is over the limit of {_MAX_CHARACTERS:,} characters for a prompt", path)
    # What an editor adds unseen must not make every request a new one.
    text = "\n".join(line.rstrip() for line in text.replace("\xa0", " ").split("\n"))
    fields = list(_FIELD.finditer(text))
    for field in fields:
        if (name := field[1].strip()) not in FIELDS:
            close = get_close_matches(name.lower(), FIELDS, n=1)
            hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(FIELDS)}"
            line = text.count("\n", 0, field.start()) + 1
            raise InputError(f"there is no field {field[0]}; {hint}", path, line)
    instructions, template = "", text
    if fields and (dividers := list(_DIVIDER.finditer(text, 0, fields[0].start()))):
        instructions, template = text[: dividers[-1].start()], text[dividers[-1].end() :]
    prompt = Prompt(instructions.strip(), template.strip())
    if not prompt.has("passage"):
        raise InputError("has no {passage}, so the model would not see the text", path)
    return prompt
