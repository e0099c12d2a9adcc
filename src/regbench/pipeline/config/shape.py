"""The shape of `config.yaml`. The schema in `workflow/schemas` is generated from it."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from regbench.corpora.formats.registry import FORMATS
from regbench.human.design.study import Design

Name = Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$")]
SettingsBySystem = dict[Name, dict[str, Any]]
Need = Literal["train", "dev", "attributes", "profiles", "paragraphs", "alternatives"]
FormatName = Annotated[str, Meta(extra_json_schema={"enum": list(FORMATS)})]
Seed = Annotated[int, Meta(ge=0, le=2**31 - 1)]
PATH_KEYS = ("path", "train", "dev", "test", "entities", "paragraphs", "lists")  # of a corpus


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Evaluation(Section, frozen=True, kw_only=True):
    split: Literal["dev", "test"] = "test"
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    resamples: Annotated[int, Meta(ge=1)] | None = None
    seed: Seed = 1
    focus: Name | None = None


class RandomSplit(Section, frozen=True, kw_only=True):
    dev: Annotated[float, Meta(gt=0, lt=0.5)] = 0.1
    test: Annotated[float, Meta(gt=0, lt=0.5)] = 0.1
    seed: Seed = 1
    folds: Annotated[int, Meta(ge=2, le=100)] | None = None


class Plugin(Section, frozen=True, kw_only=True):
    # FILE.py:Class or module:Class
    source: Annotated[str, Meta(pattern="^(.+:[A-Za-z_0-9]+)?$")] = ""
    title: str = ""
    needs: tuple[Need, ...] = ("train", "dev", "attributes", "paragraphs")
    seeded: bool = True
    gpu: bool = False
    threads: Annotated[int, Meta(ge=1)] = 1
    mem_mb: Annotated[int, Meta(ge=1)] = 2000
    minutes: Annotated[int, Meta(ge=1)] = 60
    env: str | None = None  # a conda env file
    files: tuple[str, ...] = ()  # files and folders that it reads besides its code


class ResolverPlugin(Section, frozen=True, kw_only=True):
    # FILE.py:Class or module:Class
    source: Annotated[str, Meta(pattern="^.+:[A-Za-z_0-9]+$")]
    trained: bool = False  # on the train split of each corpus that it reads
    gpu: bool = False
    threads: Annotated[int, Meta(ge=1)] = 1
    mem_mb: Annotated[int, Meta(ge=1)] = 2000
    minutes: Annotated[int, Meta(ge=1)] = 60
    env: str | None = None  # a conda env file
    files: tuple[str, ...] = ()  # files and folders that it reads besides its code


class Corpus(Section, frozen=True, kw_only=True):
    enabled: bool = True
    format: FormatName = "webnlg"
    path: str | None = None
    train: str | None = None
    dev: str | None = None
    test: str | None = None
    split: RandomSplit | None = None
    entities: str | None = None
    paragraphs: str | None = None
    lists: str | None = None
    published: list[Name] = []
    licensed: bool = False
    nested: Literal["innermost", "outermost"] = "innermost"
    gender: bool | Literal["random"] = True
    singletons: bool = True
    repeats: Literal["drop", "keep"] = "drop"
    wsj_split: Literal["paper", "conll-2012"] = "conll-2012"
    example: str | None = None
    systems: list[Name] = []
    settings: SettingsBySystem = {}
    predictions: dict[Name, str | Annotated[list[str], Meta(min_length=1)]] = {}
    resolvers: list[Name] | None = None  # by default, as the format says
    resolved: dict[Name, str] = {}

    def handed_in(self, system: str) -> list[str]:
        """List a handed-in row's files, one for each seed."""
        files = self.predictions[system]
        return [files] if isinstance(files, str) else files


class Config(Section, frozen=True, kw_only=True):
    preset: Literal["default", "sample", "paper", "full"] = "default"
    only: Annotated[list[Name], Meta(min_length=1)] | Name | None = None
    mirror: str | None = None
    fixes: str = "fixes"
    roles: Literal["spacy", "rule"] = "spacy"
    seeds: Annotated[tuple[Seed, ...], Meta(min_length=1)] = (1,)
    share_licensed: bool = False
    gpu: bool | Literal["auto"] = "auto"
    neural_threads: Annotated[int, Meta(ge=1)] = 1
    evaluation: Evaluation = Evaluation()
    corpora: dict[Name, Corpus] = {}
    systems: SettingsBySystem = {}
    plugins: dict[Name, Plugin] = {}
    resolvers: dict[Name, ResolverPlugin] = {}
    transfer: tuple[Name, ...] = ()
    extra_tables: tuple[Name, ...] = ()
    studies: dict[Name, Design] = {}
