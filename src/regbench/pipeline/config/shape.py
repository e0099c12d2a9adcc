"""The shape of `config.yaml`. The schema in `workflow/schemas` is generated from it.

The comment on a field is that key's description, in the schema and in docs/reference/config.md.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from regbench.corpora.formats.registry import FORMATS
from regbench.human.design.study import Design

Name = Annotated[str, Meta(pattern="^[a-z0-9][a-z0-9_-]*$")]
SettingsBySystem = dict[Name, dict[str, Any]]
Need = Literal["train", "dev", "attributes", "profiles", "paragraphs", "alternatives"]
FormatName = Annotated[str, Meta(extra_json_schema={"enum": list(FORMATS)})]
Seed = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Values = Annotated[list[Any], Meta(min_length=1, extra_json_schema={"uniqueItems": True})]
Grid = Annotated[dict[str, Values], Meta(min_length=1)]
Files = str | Annotated[list[str], Meta(min_length=1)]  # one for each seed
FilesBySplit = Annotated[dict[Literal["dev", "test"], Files], Meta(min_length=1)]
PATH_KEYS = ("path", "train", "dev", "test", "entities", "paragraphs", "lists")  # of a corpus


class Section(Struct, frozen=True, forbid_unknown_fields=True, kw_only=True):
    pass


class Evaluation(Section, frozen=True, kw_only=True):
    # The split that is scored. Use `dev` while you tune.
    split: Literal["dev", "test"] = "test"
    # The level of the significance tests.
    alpha: Annotated[float, Meta(gt=0, lt=1)] = 0.05
    # The number of random swaps in a test. By default it is ten times the number of pairs divided
    # by `alpha`, and at least 2,000, since with fewer no corrected p could reach `alpha`. Intervals
    # use at most 5,000.
    resamples: Annotated[int, Meta(ge=1)] | None = None
    # The seed of the resamples, and of the texts that a trial draws.
    seed: Seed = 1
    # A system's name. Only its pairs are tested and corrected for, and † takes the place of the
    # letters. On a corpus without that system, all pairs are tested.
    focus: Name | None = None
    # The columns of the tables of scores, in this order, such as `[accuracy, f1]`. A corpus that
    # has none of them shows all its metrics, and so does every CSV file.
    metrics: tuple[str, ...] = ()


class RandomSplit(Section, frozen=True, kw_only=True):
    # The share of the documents that is held out for tuning. In folds, it is a share of those
    # outside the fold.
    dev: Annotated[float, Meta(gt=0, lt=0.5)] = 0.1
    # The share of the documents that is tested, unless there are folds.
    test: Annotated[float, Meta(gt=0, lt=0.5)] = 0.1
    # The seed that deals the documents.
    seed: Seed = 1
    # Cross-validates in so many folds, so that every document is tested once.
    folds: Annotated[int, Meta(ge=2, le=100)] | None = None


class Variant(Section, frozen=True, kw_only=True):
    # The system whose settings it inherits, those of each corpus too. Unless a corpus lists the
    # variant among its `systems`, it runs wherever its base does.
    base: Name = ""
    # Its name in the tables; by default its key.
    title: str = ""
    # The share of the corpus's training documents that it learns from. Its seed draws them, and a
    # larger share holds all of a smaller one.
    train_share: Annotated[float, Meta(gt=0, le=1)] = 1
    # Other corpora, whose training sets it also learns from, less any text that repeats one of dev
    # or test. They need not be enabled. Of a corpus in folds, that of the first fold is taken.
    also_train_on: tuple[Name, ...] = ()


class Plugin(Section, frozen=True, kw_only=True):
    # `FILE.py:Class` or `module:Class`. A system that an installed package registers needs none.
    source: Annotated[str, Meta(pattern="^(.+:[A-Za-z_0-9]+)?$")] = ""
    # Its name in the tables; by default its key.
    title: str = ""
    # The splits and layers that it is given.
    needs: tuple[Need, ...] = ("train", "dev", "attributes", "paragraphs")
    # Whether it trains once for each of `seeds`.
    seeded: bool = True
    # Whether its jobs ask for a GPU.
    gpu: bool = False
    # The threads of each of its jobs.
    threads: Annotated[int, Meta(ge=1)] = 1
    # The memory of each of its jobs, in MB.
    mem_mb: Annotated[int, Meta(ge=1)] = 2000
    # The time limit of each of its jobs on a cluster.
    minutes: Annotated[int, Meta(ge=1)] = 60
    # A conda env file, which must have msgspec, pyarrow and rapidfuzz; by default `envs/base.yaml`.
    env: str | None = None
    # The data files and folders that it reads, and anything that only its subprocesses load. It
    # runs again when one changes.
    files: tuple[str, ...] = ()


class ResolverPlugin(Section, frozen=True, kw_only=True):
    # `FILE.py:Class` or `module:Class`.
    source: Annotated[str, Meta(pattern="^.+:[A-Za-z_0-9]+$")]
    # Whether it learns from the train split of each corpus that it reads.
    trained: bool = False
    # Whether its jobs ask for a GPU.
    gpu: bool = False
    # The threads of each of its jobs.
    threads: Annotated[int, Meta(ge=1)] = 1
    # The memory of each of its jobs, in MB.
    mem_mb: Annotated[int, Meta(ge=1)] = 2000
    # The time limit of each of its jobs on a cluster.
    minutes: Annotated[int, Meta(ge=1)] = 60
    # A conda env file; by default `envs/base.yaml`.
    env: str | None = None
    # The data files and folders that it reads, and anything that only its subprocesses load. It
    # runs again when one changes.
    files: tuple[str, ...] = ()


class Corpus(Section, frozen=True, kw_only=True):
    # Whether the corpus runs. If `only` lists corpora, just those run, whatever this says.
    enabled: bool = True
    # The format of its files.
    format: FormatName = "webnlg"
    # The code of its language, such as `de` or `es`. One that regbench has no folder for needs the
    # tags and features of Universal Dependencies.
    language: str = "en"
    # A folder or an archive with all its splits. Without one, a built-in public corpus is
    # downloaded.
    path: str | None = None
    # A file, folder or archive for the training set alone.
    train: str | None = None
    # A file, folder or archive for the dev set alone.
    dev: str | None = None
    # A file, folder or archive for the test set alone. Without one, GREC is scored on its official
    # dev set.
    test: str | None = None
    # Splits the documents of `path` at random, or into folds. Without it, files go by `train`,
    # `dev` or `test` in their path.
    split: RandomSplit | None = None
    # For WebNLG, the folder with `entity_types.json`, `gender.json` and `profile.json`; by default
    # they are fetched.
    entities: str | None = None
    # For ONF and CoNLL-2012, a folder of the PDTB parser's `.para` files. By default those in the
    # corpus's folder are used, or else fetched ones for the WSJ. A document without one is a single
    # paragraph.
    paragraphs: str | None = None
    # For GREC-MSR 2023, the folder with its authors' ids, forms and predictions; by default they
    # are fetched.
    lists: str | None = None
    # For GREC-MSR 2023, which of its authors' predictions, `bert` and `roberta`, are scored as
    # rows. They exist only for the authors' test set.
    published: list[Name] = []
    # Keeps its text out of exports, studies, default pages and requests to remote models, unless
    # `share_licensed` is set.
    licensed: bool = False
    # In a corpus of chains, which of two nested mentions becomes the slot.
    nested: Literal["innermost", "outermost"] = "innermost"
    # In a corpus of chains, `random` deals a gender to each person who has none, in the proportions
    # of the known ones, so that having one does not give a pronoun away. `false` hides every
    # person's gender, which mostly measures the loss of "he" and "she".
    gender: bool | Literal["random"] = True
    # Whether an entity's only mention is a slot.
    singletons: bool = True
    # What becomes of a text of train or dev that repeats one of a later split. It is reported
    # either way.
    repeats: Literal["drop", "keep"] = "drop"
    # Domains or genres that no system learns from. In dev and test they are scored as `unseen`.
    hold_out: list[str] = []
    # For the WSJ, the split of Same et al. (2022), or that of CoNLL-2012, which trains on sections
    # 02 to 21, tests on 23 and tunes on the rest. Files that lack one of the paper's splits get the
    # second.
    wsj_split: Literal["paper", "conll-2012"] = "conll-2012"
    # The id of the document in `results/CORPUS/example.html`; by default a short one.
    example: str | None = None
    # The systems that run on it, which are the rows of its table.
    systems: list[Name] = []
    # Settings of systems for this corpus alone, such as `{ranker: {depth: 4}}`. They override those
    # under the top-level `systems`.
    settings: SettingsBySystem = {}
    # Rows that were made elsewhere, by name. Each is a predictions file for the scored split, or a
    # list with one for each seed, or those by split, as in `{dev: FILE, test: FILE}`. On GREC it
    # can be a folder of the task's XML, and `human` names the original texts.
    predictions: dict[Name, Files | FilesBySplit] = {}
    # The coreference resolvers that read its systems' texts. By default GREC and corpora of chains
    # have `rules` and `learned`. For your own copy in CoNLL-U or ONF, those use spaCy's tags only
    # if you list them here.
    resolvers: list[Name] | None = None
    # By name, folders with the output of resolvers that ran elsewhere.
    resolved: dict[Name, str] = {}

    def handed_in(self, system: str, scored_split: str) -> dict[str, list[str]]:
        """List a handed-in row's files by split, with one for each seed."""
        named = self.predictions[system]
        by_split = named if isinstance(named, dict) else {scored_split: named}
        return {s: [files] if isinstance(files, str) else files for s, files in by_split.items()}


class Config(Section, frozen=True, kw_only=True):
    # A set of settings that is laid over your `config.yaml`. Each but `default` writes to
    # `results/PRESET/`.
    preset: Literal["default", "sample", "paper", "full", "stored"] = "default"
    # With `stored`, a built-in system's row is taken from the stored runs, with all their seeds. It
    # is trained only if your data or its settings differ from theirs.
    baselines: Literal["trained", "stored"] = "trained"
    # A folder of stored runs that the target `store` wrote; by default regbench's own.
    stored_runs: str | None = None
    # The corpora to run, such as `[webnlg, gum]`; by default all that are enabled.
    only: Annotated[list[Name], Meta(min_length=1)] | Name | None = None
    # A folder from `regbench mirror`, which is tried before the internet. `REGBENCH_MIRROR`
    # overrides it.
    mirror: str | None = None
    # The folder of your corrections to the data.
    fixes: str = "fixes"
    # How slots get a grammatical role where the corpus gives none. `rule` needs no download, and is
    # less exact.
    roles: Literal["spacy", "rule"] = "spacy"
    # Each system that has a seed trains once for each of these.
    seeds: Annotated[tuple[Seed, ...], Meta(min_length=1)] = (1,)
    # Whether licensed text may go into exports, studies, pages and requests to remote models.
    share_licensed: bool = False
    # With `true`, a neural job fails without a GPU, and with `false` it never uses one. `auto` uses
    # a card if there is one, and on a cluster it means `true`.
    gpu: bool | Literal["auto"] = "auto"
    # The threads of each neural job. A second one gains little, so the jobs run side by side
    # instead.
    neural_threads: Annotated[int, Meta(ge=1)] = 1
    # What is scored, and how it is tested.
    evaluation: Evaluation = Evaluation()
    # The corpora, by name. A built-in name brings that corpus's defaults.
    corpora: dict[Name, Corpus] = {}
    # The settings of each system, by its name. A new name with a `base` is a variant, which has a
    # row of its own.
    systems: SettingsBySystem = {}
    # By system, the values to try for some of its settings, such as `{ml-l: {depth: [4, 6]}}`.
    # Every combination is scored on the dev set of each corpus that runs the system, in
    # `tables/CORPUS-sweep-SYSTEM`.
    sweeps: dict[Name, Grid] = {}
    # Systems of your own, by name.
    plugins: dict[Name, Plugin] = {}
    # Coreference resolvers of your own, by name.
    resolvers: dict[Name, ResolverPlugin] = {}
    # The systems of `tables/transfer` and `tables/language-transfer`.
    transfer: tuple[Name, ...] = ()
    # Tables to build with the default targets, such as `transfer` or `webnlg-ablation`.
    extra_tables: tuple[Name, ...] = ()
    # The studies with raters, by name. Once one is created, only `alpha`, `pairing`, `exclusions`,
    # `ratings` and `table` still follow the config.
    studies: dict[Name, Design] = {}
