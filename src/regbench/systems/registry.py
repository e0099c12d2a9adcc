"""The built-in systems and what each needs. Listing them imports none."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

Needs = Callable[[Mapping[str, Any]], set[str]]


def needs(*names: str) -> Needs:
    return lambda _: set(names)


@dataclass(frozen=True)
class SystemEntry:
    title: str
    target: str  # module:Class
    # From its settings: which of train, dev, attributes, profiles, paragraphs and alternatives
    # it is given.
    needs: Needs
    env: str = "base"
    seeded: bool = False  # whether the seed matters
    gpu: bool = False
    threads: int = 1
    trained_on: str = ""  # another corpus than the one that it runs on
    cost: str = "light"  # its memory and time, as a key of `pipeline.resources.COSTS`
    file_settings: tuple[str, ...] = ()  # the settings that name a file which training reads
    pretrained_setting: str = ""  # the one that names a folder, or a model on the hub
    note: str = ""  # for under its tables; it may name a setting, or `schedule`, in braces
    is_network: bool = False  # so no claim about it is decided by one seed
    needs_words: bool = False  # it cannot run on a corpus that has only forms
    ablations: tuple[str, ...] = ()  # the parts that it can be trained without
    has_shortlist: bool = False  # so the error analysis can say how often the answer is on it
    base: str = ""  # of a variant: the system whose settings it starts from
    is_prompted: bool = False  # its predictions are requests to a server, which llm.smk makes


def _llm_needs(settings: Mapping[str, Any]) -> set[str]:
    return {"attributes", "paragraphs", *([] if settings.get("examples") == 0 else ["train"])}


def _ml_s_needs(settings: Mapping[str, Any]) -> set[str]:
    return {"train"} if settings.get("unmatched_pronoun") == "label" else {"train", "attributes"}


def _neural(title: str, target: str, *layers: str) -> SystemEntry:
    target = f"regbench.systems.neural.{target}"
    return SystemEntry(
        title,
        target,
        needs("train", "dev", *layers),
        "neural",
        seeded=True,
        gpu=True,
        cost="neural",
        is_network=True,
        needs_words=True,
        file_settings=("vectors",),
    )


def _grec(title: str, target: str, *splits: str, **options: Any) -> SystemEntry:
    wanted = needs("alternatives", *splits)
    return SystemEntry(title, f"regbench.systems.grec.{target}", wanted, "ml", **options)


SYSTEMS = {
    "only-name": SystemEntry("OnlyName", "regbench.systems.only_name:OnlyName", needs()),
    "ferreira": SystemEntry("Ferreira", "regbench.systems.ferreira:Ferreira", needs("train")),
    "variation-bayes": SystemEntry(
        "Variation-Bayes",
        "regbench.systems.variation_bayes:VariationBayes",
        needs("train"),
    ),
    "rreg-s": SystemEntry("RREG-S", "regbench.systems.rreg_s:RregS", needs("train", "attributes")),
    "rreg-l": SystemEntry("RREG-L", "regbench.systems.rreg_l:RregL", needs("train", "attributes")),
    "ml-s": SystemEntry("ML-S", "regbench.systems.ml_s:MlS", _ml_s_needs, "ml", seeded=True),
    "ml-l": SystemEntry(
        "ML-L",
        "regbench.systems.ml_l:MlL",
        needs("train", "attributes", "paragraphs"),
        "ml",
        seeded=True,
    ),
    "ml-l-plus": SystemEntry(
        "ML-L+",
        "regbench.systems.ml_l:MlL",
        needs("train", "attributes", "paragraphs"),
        "ml",
        seeded=True,
        note="ML-L+ is not a system of the papers. It is ML-L with {unmatched_pronoun}. The "
        "paper's figures on WebNLG come from writing the label there.",
    ),
    "att-copy": _neural("ATT+Copy", "att:AttCopy"),
    "att-meta": _neural("ATT+Meta", "att:AttMeta", "attributes"),
    "att-meta-plus": replace(
        _neural("ATT+Meta+", "att_plus:AttMetaPlus", "attributes"),
        note="ATT+Meta+ is not a system of the papers. It departs from the authors' ATT+Meta in "
        "ways that docs/method/networks.md names, such as an end marker on the label.",
    ),
    "profilereg": _neural("ProfileREG", "profilereg:ProfileReg", "profiles"),
    "ranker": SystemEntry(
        "Ranker",
        "regbench.systems.ranker.system:Ranker",
        needs("train", "attributes", "paragraphs"),
        "ml",
        seeded=True,
        cost="ranker",
        needs_words=True,
        ablations=("memory", "rewrites", "words", "discourse"),
        has_shortlist=True,
    ),
    "hybrid": SystemEntry(
        "Hybrid",
        "regbench.systems.hybrid.system:Hybrid",
        needs("train", "attributes", "paragraphs"),
        "hybrid",
        seeded=True,
        gpu=True,
        threads=4,
        cost="hybrid",
        note="Hybrid is not a system of the papers. It reads the texts with {model}.",
        needs_words=True,
        pretrained_setting="model",
        ablations=("pretrained", "states", "expectations", "proposals"),
    ),
    "plm": SystemEntry(
        "PLM",
        "regbench.systems.plm.system:Plm",
        needs("train", "dev", "attributes"),
        "plm",
        seeded=True,
        gpu=True,
        threads=4,
        cost="plm",
        is_network=True,
        note="PLM is not a system of the papers: {schedule}",
        needs_words=True,
        pretrained_setting="model",
    ),
    "base-rand": _grec("Base-rand", "baselines:BaseRand", seeded=True),
    "base-freq": _grec("Base-freq", "baselines:BaseFreq", "train"),
    "base-1st": _grec("Base-1st", "baselines:BaseFirst"),
    "base-name": _grec("Base-name", "baselines:BaseName"),
    "cnts-type-g": _grec("CNTS-Type-g", "cnts:CntsTypeG", "train", "dev"),
    "cnts-prop-s": _grec("CNTS-Prop-s", "cnts:CntsPropS", "train", "dev"),
    "osu-b-all": _grec("OSU-b-all", "osu:OsuBinaryAll", "train"),
    "osu-b-nonre": _grec("OSU-b-nonRE", "osu:OsuBinaryNonRe", "train"),
    "osu-n-nonre": _grec("OSU-n-nonRE", "osu:OsuFourClass", "train"),
    "is-g": _grec("IS-G", "is_g:IsG", "train", seeded=True),
    "udel": _grec("UDel", "udel:Udel", "train"),
    "udel-neg-1": _grec("UDel-NEG-1", "udel:Udel", "train", trained_on="grec-msr"),
    "udel-neg-2": _grec("UDel-NEG-2", "udel:UdelNeg2", "train"),
    "udel-neg-3": _grec("UDel-NEG-3", "udel:UdelNeg3", "train"),
    "icsi-crf": _grec("ICSI-CRF", "icsi_crf:IcsiCrf", "train"),
    "wlv-stand": _grec("WLV-STAND", "wlv:WlvStand", "train"),
    "wlv-bias": _grec("WLV-BIAS", "wlv:WlvBias", "train"),
}

# It has as many rows as the config gives it: llm, and any llm-NAME.
LLM = SystemEntry(
    "LLM",
    "regbench.systems.llm.system:Llm",
    _llm_needs,
    "llm",
    cost="llm",
    file_settings=("prompt",),
    needs_words=True,
    is_prompted=True,
)


def built_in(name: str) -> SystemEntry | None:
    return LLM if re.fullmatch("llm(-.+)?", name) else SYSTEMS.get(name)


def built_in_titled(name: str, title: str) -> SystemEntry | None:
    """Return a row's built-in system, or None if the row is a user's own, whatever its name."""
    entry = built_in(name)
    return None if entry and not entry.is_prompted and title not in ("", entry.title) else entry
