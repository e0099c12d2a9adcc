"""Entity types and genders (Cunha et al. 2020) and profiles (Cao and Cheung 2019), as layers."""

import unicodedata
from typing import Any, get_args

import msgspec

from regbench.corpora.reading import RawFile
from regbench.discourse import Gender
from regbench.errors import InputError
from regbench.storage.files import parse_json

Fields = dict[str, dict[str, str]]


def _parse(text: str, shape: Any, file: RawFile) -> Any:
    try:
        return msgspec.convert(parse_json(text, file.place), shape)
    except msgspec.ValidationError as error:
        raise InputError(str(error), file.place) from None


def read_attributes(types: RawFile, genders: RawFile) -> Fields:
    fields: Fields = {}
    for name, file in (("type", types), ("gender", genders)):
        for entity, written in _parse(file.text(), dict[str, str], file).items():
            value = unicodedata.normalize("NFKC", written).strip(" \t.").lower()
            if name == "gender" and value not in get_args(Gender):
                cause = f"{entity} has the gender {written!r}; use {', '.join(get_args(Gender))}"
                raise InputError(cause, file.place)
            fields.setdefault("_".join(entity.lower().split()), {})[name] = value
    return fields


class _Profile(msgspec.Struct):
    entity: str
    profile: str


def read_profiles(file: RawFile) -> Fields:
    text = file.text().rstrip()
    if text.endswith('eos"'):
        text += "}]"  # the published file lacks its last two characters
    return {
        item.entity.lower(): {"profile": item.profile.removeprefix("eos ").removesuffix(" eos")}
        for item in _parse(text, list[_Profile], file)
    }
