"""The notes under a table: on its corpus's data, on its systems, and on its measures."""

from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean
from typing import Any

from regbench.coreference.registry import RESOLVERS
from regbench.corpora.record import Whole
from regbench.discourse import SPLITS
from regbench.errors import first_few
from regbench.evaluation.coreference import CRA, IDENTIFIED, ORIGINAL
from regbench.evaluation.forms import FORM_ACCURACY
from regbench.evaluation.results import Comparison, ResolverScore
from regbench.report import names
from regbench.report.section import Section
from regbench.report.settings import choice_in_words, setting_in_words
from regbench.report.stored_notes import stored_notes
from regbench.systems.neural.settings import AS_RELEASED, departures
from regbench.systems.registry import SYSTEMS, built_in_titled

Counts = Mapping[str, Mapping[str, Any]]  # by split
FROM_THE_ANSWERS = (
    "entity's label and attributes are taken from its own mentions, also in the scored texts, so "
    "they reveal a part of the answers to the systems."
)


def _total(counts: Counts, name: str) -> int:
    return sum(split.get(name, 0) for split in counts.values())


def _size_notes(section: Section, whole: Whole) -> list[str]:
    """Compare what was read of a user's copy with the size that was published."""
    counts, sizes = section.counts, section.known.published_sizes
    documents = _total(counts, "documents")
    references = " / ".join(f"{split['references']:,}" for split in counts.values())
    read = f"Read {documents:,} documents with {references} references in {' / '.join(counts)}"
    if formless := _total(counts, "skipped_row_without_form"):
        read += f", and {formless} that have no form and are not scored"
    theirs = " / ".join(f"{sizes[f'references_{split}']:,}" for split in SPLITS)
    notes = [f"{read}. The paper has {sizes['documents']:,} with {theirs}."]
    if section.stands_in:
        notes[0] += f" So these figures are not results on the {whole.title}."
    found, missed, added = (_total(counts, f"published_{n}") for n in ("found", "missed", "added"))
    if found or missed:
        notes.append(
            f"Of the {found + missed:,} published references, {found:,} were found and {missed:,} "
            f"missed, and {added:,} others were added. A reference is known by its first word."
        )
    if _total(counts, "split_by_section"):
        notes.append(
            "These files lack a whole split of the paper, so they have CoNLL-2012's split."
        )
    if without := documents - _total(counts, "paragraph_files"):
        notes.append(f"{without:,} documents have no paragraph file; each counts as one paragraph.")
    return notes


def _list_notes(counts: Counts) -> list[str]:
    """Say how many references are used, where the splits are published lists of them."""
    if not _total(counts, "listed_references"):
        return []
    ours, listed = (
        " / ".join(f"{split.get(name, 0):,}" for split in counts.values())
        for name in ("references", "listed_references")
    )
    note = (
        f"The lists have {listed} references in {' / '.join(counts)}, and {ours} of them are used."
    )
    if lacking := _total(counts, "skipped_listed_text_not_in_copy"):
        note += f" This copy of the corpus lacks {lacking:,} of the listed texts."
    if not counts["test"]["repeats"]["pairs"]:
        note += " No text of one split is the same or nearly the same as one of another."
    return [note]


def repeated_texts(counts: Counts) -> int:
    """Count the texts that are also in an earlier split."""
    return len({(split, name) for *_, split, name in counts["test"]["repeats"]["pairs"]})


def _repeat_notes(title: str, counts: Counts) -> list[str]:
    repeats = counts["test"]["repeats"]
    if not repeats["pairs"]:
        return []
    dropped = sum(map(len, repeats["dropped"].values()))
    copies = "1 copy was" if dropped == 1 else f"{dropped:,} copies were"
    outcome = f"{copies} dropped from training and tuning" if dropped else "All are kept"
    if dropped and len(counts) == 1:
        outcome = "No fold trains or tunes on a copy of its test texts"
    count = repeated_texts(counts)
    texts = f"1 text of {title} is" if count == 1 else f"{count:,} texts of {title} are"
    return [f"{texts} the same or nearly the same as one of another split. {outcome}."]


def _singleton_notes(split: Mapping[str, Any]) -> list[str]:
    if left_out := split.get("skipped_singleton"):
        return [f"{left_out:,} mentions are their entity's only one, and are left out."]
    if not (share := 100 * split["singleton_references"] / split["references"]):
        return []
    return [
        f"{share:.1f}% of the references are their entity's only mention, whose answer is usually "
        "its label. Setting the corpus's singletons to false leaves those out."
    ]


def change_notes(section: Section) -> list[str]:
    """Name the user's fixes to the data, and the downloads that were edited by hand."""
    notes = []
    if section.fixes:
        notes.append(f"Data fixes applied to {section.title}: {', '.join(section.fixes)}.")
    if section.edited:
        notes.append(f"Downloaded files were edited by hand: {first_few(section.edited)}.")
    return notes


def held_out_notes(section: Section) -> list[str]:
    """Name the domains that `hold_out` keeps out of training."""
    note = f"On {section.title}, these domains are kept out of training and scored as unseen"
    return [f"{note}: {', '.join(section.hold_out)}."] if section.hold_out else []


def data_notes(section: Section) -> list[str]:
    """Say what a reader must know about the corpus's data, or why there is none."""
    if not section.has_data:
        return [section.known.waiting]
    notes = [section.known.note] if section.known.note else []
    if section.known.whole:
        notes += _size_notes(section, section.known.whole)
    notes += _list_notes(section.counts) + held_out_notes(section)
    if section.split_title == "official dev":
        notes.append(
            "No system was fitted or tuned on the official dev set. Scores on a test set are "
            f"waiting for corpora.{section.corpus}.test in config.yaml."
        )
    return notes + _repeat_notes(section.title, section.counts) + change_notes(section)


_CONVERGED = {True: "; converged on dev", False: "; not shown to have converged on dev"}


def _schedule(model: dict[str, Any]) -> str:
    settings, details = model["settings"], model["details"]
    cut = f", cut off after {settings['max_steps']} steps" if settings["max_steps"] else ""
    epochs = len(details["history"])
    size = (
        f"from {settings['model']}"
        if "model" in settings
        else f"hidden size {settings['hidden_size']}"
    )
    outcome = _CONVERGED.get(details.get("converged"), "")  # older models do not record it
    return (
        f"{epochs} epoch{'' if epochs == 1 else 's'} of {settings['optimiser'].title()} "
        f"({settings['schedule']}){cut}, {size}{outcome}."
    )


def schedule_notes(section: Section) -> list[str]:
    """Say how the networks were trained, and where they depart from their authors' code."""
    notes, titles, models = [], section.titles, section.models
    schedules = [
        f"{titles[system]}: {_schedule(model)}"
        for system, model in models.items()
        if (base := model.get("system", system)) in SYSTEMS and SYSTEMS[base].env == "neural"
    ]
    if schedules:
        kind = "the published" if section.preset == "paper" else "shorter than the published"
        notes.append(
            f"Neural schedules ({section.preset} preset, {kind} ones). {' '.join(schedules)}"
        )
    for system, model in models.items():
        if system in AS_RELEASED and (changed := departures(system, model["settings"])):
            words = ", ".join(setting_in_words(*change) for change in changed.items())
            notes.append(f"{titles[system]} departs from its authors' code, with {words}.")
    for system, model in models.items():
        if (entry := built_in_titled(system, titles[system])) and entry.note:
            schedule = _schedule(model) if "history" in model["details"] else ""
            worded = {key: choice_in_words(key, v) or v for key, v in model["settings"].items()}
            notes.append(entry.note.format_map(worded | {"schedule": schedule}))
    return notes


def setting_notes(section: Section) -> list[str]:
    """Name every setting that this corpus changes for a system, and say what each variant is."""
    by_change: dict[str, list[str]] = {}
    for system, changes in section.changed_settings.items():
        by_change.setdefault(", ".join(changes), []).append(section.titles[system])
    parts = [f"for {' and '.join(titles)}, {changes}" for changes, titles in by_change.items()]
    notes = [f"{section.title} changes these settings: {'; '.join(parts)}."] if parts else []
    variants = section.variants.items()
    return notes + [f"On {section.title}, {section.titles[s]} is {what}." for s, what in variants]


def pretraining_notes(titles: Iterable[str]) -> list[str]:
    """Warn that the systems with these titles may know the texts that they are scored on."""
    return [
        f"{title} has a pretrained model, which may have met the scored texts in pretraining."
        for title in dict.fromkeys(titles)
    ]


def networks_with_one_seed(section: Section, systems: Iterable[str]) -> list[str]:
    """Pick out the networks whose scores say nothing of how they vary from seed to seed."""
    return [s for s in systems if s in section.networks and section.comparison.seed_count(s) == 1]


def system_notes(section: Section) -> list[str]:
    """Say which systems did not run, how the others were trained, and what they were given."""
    counts = section.counts[section.split]
    notes = stored_notes(section)
    notes += [f"{section.titles[s]} is not run: {why}." for s, why in section.absent.items()]
    if unrepeated := [section.titles[s] for s in networks_with_one_seed(section, section.models)]:
        notes.append(
            f"Networks with one seed: {', '.join(unrepeated)}. Their intervals and letters are for "
            "that one model, and another seed may score otherwise."
        )
    if section.networks and FORM_ACCURACY in section.scoring.metrics:
        notes.append(
            "Networks choose words and no form, so theirs is read off the words. Do not compare "
            "them with other systems on the metrics of form."
        )
    notes += setting_notes(section) + schedule_notes(section) + section.comparison.system_notes
    notes += pretraining_notes(section.titles[s] for s in section.pretrained)
    if section.has_chains:
        notes.append(
            f"Each {FROM_THE_ANSWERS} In {counts['revealed_references']:,} of the "
            f"{counts['references']:,} references, the answer is the label and is that of no other "
            "slot of the entity."
            + (" Unrevealed accuracy leaves those out." if section.scoring.has_words else "")
        )
    if not section.known.is_built_in or counts.get("skipped_singleton"):
        notes += _singleton_notes(counts)
    if "profilereg" in section.models:
        coverage = counts["profile_coverage"].items()
        shares = " and ".join(f"{share:.0f}% of {subset}" for subset, share in coverage)
        notes.append(f"ProfileREG has a profile for {shares} references; else it reads the label.")
    if section.roles_by_rule:
        notes.append("Roles that the corpus does not give come from a simple rule, not a parser.")
    return notes


def detectable_notes(section: Section, comparison: Comparison, subsets: Sequence[str]) -> list[str]:
    """Say how large a gap could hide between the best two neighbours that do not differ."""
    notes = []
    for pair in comparison.detectable:
        is_shown = pair.subset in subsets and section.has_column(pair.metric)
        if is_shown and pair.metric in section.scoring.main_metrics():
            part = comparison.headings.get(pair.subset, "" if pair.subset == "all" else pair.subset)
            first, second = (section.titles.get(s, s) for s in (pair.system, pair.other))
            notes.append(
                f"{first} and {second} do not differ significantly in "
                f"{names.in_a_sentence(pair.metric)}{part and f' ({part})'}; their test would "
                f"find a true gap of {names.difference(pair.metric, pair.difference)} four times "
                "in five."
            )
    return notes


def _on_originals(comparison: Comparison, metric: str) -> list[ResolverScore]:
    return [s for s in comparison.resolvers if (s.system, s.metric) == (ORIGINAL, metric)]


def original_score(comparison: Comparison, metric: str) -> float | None:
    """Return the original texts' score on one of the resolvers' measures, if they have it."""
    scores = _on_originals(comparison, metric)
    return fmean(score.value for score in scores) if scores else None


def _original_figures(comparison: Comparison, metric: str) -> str:
    each = ", ".join(f"{s.resolver} {s.value:.2f}" for s in _on_originals(comparison, metric))
    return f"{original_score(comparison, metric):.2f} ({each})"


def cra_notes(section: Section, comparison: Comparison) -> list[str]:
    """Explain the resolvers' two measures, and give the original texts' scores on them."""
    if not (scores := _on_originals(comparison, CRA)):
        return []
    identified = (
        "Identified is the percentage of slots whose chain, as a coreference resolver finds it, "
        "names the right entity and no other. The original texts have "
        f"{_original_figures(comparison, IDENTIFIED)}. Repeating a name scores higher than that, "
        "however badly it reads."
    )
    texts = f"{scores[0].texts:,} original {'text' if scores[0].texts == 1 else 'texts'}"
    note = (
        "CRA is the measure of Belz et al. (2010): the mean of MUC, B-cubed and CEAF, over "
        "resolvers and texts. It asks which mentions belong together and not who is meant, so "
        f"pronouns alone or a wrong name can score well. On the {texts} with anything to resolve, "
        f"it is {_original_figures(comparison, CRA)}. The resolvers are not theirs, so the level "
        "of the figures cannot be compared with the published ones."
    )
    if len(scores) == 1:
        note += " Only one resolver was used, and they take the mean of at least two."
    built_in = [RESOLVERS[score.resolver] for score in scores if score.resolver in RESOLVERS]
    if section.resolvers_lack_tagger and any(entry.uses_tagger for entry in built_in):
        note += (
            " The built-in resolvers had no tagger, and are weaker for it. They get spaCy's with "
            f"roles: spacy, if corpora.{section.corpus}.resolvers lists them."
        )
    return [
        n for n, metric in ((identified, IDENTIFIED), (note, CRA)) if section.has_column(metric)
    ]
