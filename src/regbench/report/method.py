"""A paragraph in LaTeX on how the results were made, for a user to adapt."""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from regbench import __version__
from regbench.report.glossary import Entry, glossary, measure_name, system_entry
from regbench.report.notes import (
    FROM_THE_ANSWERS,
    held_out_notes,
    networks_with_one_seed,
    pretraining_notes,
    setting_notes,
)
from regbench.report.render.latex_text import can_set, latex_text
from regbench.report.section import Section
from regbench.report.table import SAMPLE_WARNING

Cited = tuple[str, tuple[str, ...]]  # a name, and the keys to cite for it


def _cite(keys: Sequence[str]) -> str:
    return rf"~\citep{{{','.join(keys)}}}" if keys else ""


def _listed(items: Iterable[str]) -> str:
    *first, last = items
    return f"{', '.join(first)} and {last}" if first else last


def _with_citations(items: Iterable[Cited]) -> str:
    """List names with their citations. Names with the same sources share one citation."""
    groups: dict[tuple[str, ...], list[str]] = {}
    for name, keys in items:
        groups.setdefault(keys, []).append(latex_text(name))
    *first, last = (_listed(names) + _cite(keys) for keys, names in groups.items())
    return f"{'; '.join(first)}; and {last}" if first else last


def _corpus(section: Section) -> str:
    entry = glossary().corpora.get(section.name)
    references = section.counts[section.split]["references"]
    size = latex_text(f"{section.set_title}, {references:,} references")
    aside = rf"\citep[{size};][]{{{','.join(entry.cite)}}}" if entry and entry.cite else f"({size})"
    return f"{latex_text(section.title)} {aside}"


def _systems(by_title: Mapping[str, Entry]) -> Iterable[str]:
    entries = by_title.items()
    published = [(title, entry.cite) for title, entry in entries if entry.cite and not entry.ours]
    ours = [
        latex_text(title) + (rf" \citep[building on][]{{{','.join(e.cite)}}}" if e.cite else "")
        for title, e in entries
        if e.ours
    ]
    added = [latex_text(title) for title, entry in entries if not (entry.cite or entry.ours)]
    if published:
        yield f"The published systems are {_with_citations(published)}."
        yield (
            "Unless a table says otherwise, their scores are those of regbench's "
            "reimplementations, and figures in brackets are the published ones."
        )
    if ours:
        yield f"From regbench itself we take {_listed(ours)}."
    if added:
        yield f"We add {_listed(added)}.  % Describe your own systems here."


def _tests(sections: Sequence[Section]) -> Iterable[str]:
    comparisons = [section.comparison for section in sections]
    focus = next((s.titles[s.comparison.focus] for s in sections if s.comparison.focus), "")
    pairs = "all pairs of systems"
    if focus:
        pairs = f"the pairs that include {latex_text(focus)}, on a corpus that has it"
    units = "whole documents"
    if by_topic := [latex_text(s.title) for s in sections if s.comparison.by_topic]:
        units += f" (in {_listed(by_topic)}, over topics: all the texts about one entity)"
    if in_passages := [latex_text(s.title) for s in sections if s.known.is_in_passages]:
        units += f" (in {_listed(in_passages)}, over passages of about 1,000 words)"
    yield (
        rf"Intervals are 95\% percentile bootstrap intervals over {units}. "
        "Differences are tested by two-sided paired randomisation"
        rf"{_cite(['yeh-2000-accurate'])} of the same units at $\alpha = {comparisons[0].alpha:g}$"
        f", with Holm's correction{_cite(['holm-1979-simple'])} for {pairs}."
    )
    if any(comparison.seeds for comparison in comparisons):
        yield (
            "For a system with several seeds, the variance of the mean over seeds is added to the "
            "bootstrap's, with Satterthwaite's degrees of freedom at an upper limit of that "
            "variance. This widens its intervals, and $p$ is the larger of the randomisation "
            "test's and that of a $t$ test on the combined variance, which is never taken as less "
            "than half of Banerjee's conservative $p$."
        )
    if with_tukey := [latex_text(s.title) for s in sections if s.comparison.tukey]:
        yield (
            f"On {_listed(with_tukey)}, a separate table gives homogeneous subsets by Tukey's HSD, "
            r"following \citet{belz-etal-2010-grec}."
        )


def _training(sections: Sequence[Section], seeds: Sequence[int]) -> Iterable[str]:
    for section in (section for section in sections if section.stored):
        counts = (
            (section.titles[row], section.comparison.seed_count(row)) for row in section.stored
        )
        rows = (latex_text(title) + (f" ({n} seeds)" if n > 1 else "") for title, n in counts)
        yield (
            f"On {latex_text(section.title)}, we score regbench's stored predictions of "
            f"{_listed(rows)}, which were made with the same data and settings."
        )
    for section in sections:
        if once := networks_with_one_seed(section, section.networks):
            rows = (latex_text(section.titles[row]) for row in once)
            yield f"On {latex_text(section.title)}, the scores of {_listed(rows)} are of one seed."
    if any(section.networks and section.preset != "paper" for section in sections):
        yield (
            "The networks' schedules are shorter than the published ones, and the tables' notes "
            "say which were not shown to have converged."
        )
    other = "other " if any(section.stored for section in sections) else ""
    if other and all(s.titles.keys() <= {*s.stored, *s.absent} for s in sections):
        return
    yield (
        f"Each {other}system that depends on a random seed is trained with {len(seeds)} seeds, and "
        "we report the mean."
        if len(seeds) > 1
        else f"regbench trains each {other}system once, with a fixed seed, so its tests do not "
        "cover seeds."
    )


def _sentences(sections: Sequence[Section], seeds: Sequence[int]) -> Iterable[str]:
    systems = {
        title: entry
        for section in sections
        for system, title in section.titles.items()
        if any(result.system == system for result in section.comparison.results)
        and not (entry := system_entry(system, title)).reference
        and (entry.ours or system not in section.variants)  # a sentence of its own describes it
    }
    used = {
        metric
        for section in sections
        for metric in {result.metric for result in section.comparison.results}
        if section.shows(metric) and section.has_column(metric)
    }
    measures = [(measure_name(m), e.cite) for m, e in glossary().measures.items() if m in used]
    if sections[0].sample:
        yield rf"\textbf{{{SAMPLE_WARNING}}}"
    yield (
        f"We evaluate with regbench {__version__} ({sections[0].preset} preset), which follows "
        r"\citet{same-etal-2022-non}: a system is given a text with gaps and the entity that each "
        "gap refers to, and supplies the referring expressions."
    )
    yield f"The data are {_listed(map(_corpus, sections))}."
    if with_chains := [latex_text(section.title) for section in sections if section.has_chains]:
        yield f"In {_listed(with_chains)}, each {FROM_THE_ANSWERS}"
    yield from _systems(systems)
    notes = (note for s in sections for note in [*held_out_notes(s), *setting_notes(s)])
    yield from map(latex_text, dict.fromkeys(notes))
    pretrained = (s.titles[system] for s in sections for system in s.pretrained)
    yield from map(latex_text, pretraining_notes(pretrained))
    yield f"Where they apply, we report {_with_citations(measures)}."
    yield from _training(sections, seeds)
    yield from _tests(sections)


def method_paragraph(sections: Sequence[Section], seeds: Sequence[int]) -> str:
    """Write the paragraph for the corpora that have scores."""
    head = "% Adapt this to your paper. It needs natbib, which acl.sty loads, and references.bib."
    sections = [
        replace(section, titles={s: t if can_set(t) else s for s, t in section.titles.items()})
        for section in sections
    ]
    return "\n".join([head, *(_sentences(sections, seeds) if sections else ()), ""])


def cited_keys(latex: str) -> list[str]:
    return [
        key for keys in re.findall(r"\\cite[pt][^{]*\{(.*?)\}", latex) for key in keys.split(",")
    ]
