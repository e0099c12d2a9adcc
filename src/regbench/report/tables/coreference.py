"""Each resolver's part in `cra`, and how well the resolvers read the original texts."""

from collections.abc import Sequence
from statistics import fmean

from regbench.coreference.registry import RESOLVERS
from regbench.evaluation.coreference import CHAIN_METRICS, CRA, ORIGINAL
from regbench.evaluation.results import Comparison, ResolverScore
from regbench.report.section import Section
from regbench.report.table import Block, Cell, Table

_HEADINGS = CHAIN_METRICS | {CRA: "mean"}
_NOTABLY_MORE = 5  # percentage points of unnamed entities, over the original texts


def _on_originals(comparison: Comparison) -> list[ResolverScore]:
    return [s for s in comparison.resolvers if (s.system, s.metric) == (ORIGINAL, CRA)]


def original_cra(comparison: Comparison) -> float | None:
    scores = _on_originals(comparison)
    return fmean(score.value for score in scores) if scores else None


def unnamed_notes(section: Section, comparison: Comparison) -> list[str]:
    usual = comparison.unnamed.get(ORIGINAL, 0.0)
    shares = [
        f"{section.titles[system]} {share:.0f}%"
        for system, share in comparison.unnamed.items()
        if share >= usual + _NOTABLY_MORE
    ]
    note = (
        "CRA does not check that a text ever says who is meant, so it can flatter a system that "
        "writes only pronouns for an entity. These systems do so for a notable share of the "
        f"entities: {', '.join(shares)} (the original texts {usual:.0f}%)."
    )
    return [note] if shares else []


def cra_notes(section: Section, comparison: Comparison) -> list[str]:
    if not (scores := _on_originals(comparison)):
        return []
    figures = ", ".join(f"{score.resolver} {score.value:.2f}" for score in scores)
    texts = f"{scores[0].texts:,} original {'text' if scores[0].texts == 1 else 'texts'}"
    note = (
        "CRA says how well coreference resolvers recover the true chains from a system's texts: "
        "the mean of MUC, B-cubed and CEAF, over resolvers and texts. On the "
        f"{texts} with anything to resolve, it is {original_cra(comparison):.2f} ({figures}). "
        "The resolvers are not those of Belz et al. (2010), so the level of the figures cannot be "
        "compared with theirs."
    )
    if len(scores) == 1:
        note += " Only one resolver was used, and they take the mean of at least two."
    built_in = [RESOLVERS[score.resolver] for score in scores if score.resolver in RESOLVERS]
    if section.resolvers_lack_tagger and any(entry.uses_tagger for entry in built_in):
        note += (
            " The built-in resolvers had no tagger, and are weaker for it. They get spaCy's with "
            f"roles: spacy, if corpora.{section.corpus}.resolvers lists them."
        )
    return [note, *unnamed_notes(section, comparison)]


def resolver_block(section: Section, comparison: Comparison) -> Block:
    titles = {ORIGINAL: "Original texts"} | section.titles
    values = {(s.system, s.resolver, s.metric): s.value for s in comparison.resolvers}
    columns = list(dict.fromkeys((s.resolver, s.metric) for s in comparison.resolvers))
    rows = []
    for system in dict.fromkeys(score.system for score in comparison.resolvers):
        mean = fmean(values[system, r, metric] for r, metric in columns if metric == CRA)
        figures = [*(values[system, *column] for column in columns), mean]
        rows.append([Cell(titles[system]), *(Cell(f"{figure:.2f}") for figure in figures)])
    header = ["System", *(f"{resolver} {_HEADINGS[metric]}" for resolver, metric in columns), "CRA"]
    heading = f"{section.title} {section.set_title}, F1 of each resolver"
    return Block(heading, header, rows, cra_notes(section, comparison))


def coreference_table(sections: Sequence[Section]) -> Table:
    columns = ["corpus", "split", *ResolverScore.__struct_fields__]
    table = Table("Coreference resolver accuracy", sample=sections[0].sample, columns=columns)
    for section in sections:
        assert section.comparison is not None
        comparison = Comparison.load(section.comparison)
        if not comparison.resolvers:
            note = "No entity has two slots in one text, or no system gives words."
            table.blocks.append(Block(f"{section.title}: nothing to resolve", notes=[note]))
            continue
        table.blocks.append(resolver_block(section, comparison))
        table.blocks[-1].notes += section.change_notes()
        table.records += [
            [section.name, section.split_title, s.system, s.resolver, s.metric, s.value, s.texts]
            for s in comparison.resolvers
        ]
    return table
