"""What a table is told about a corpus or a study, besides its files."""

from pathlib import Path
from typing import Any

import msgspec

from regbench.corpora.catalogue import WEBNLG_ENTITIES, known_corpus
from regbench.corpora.formats.webnlg import ENTITY_FILES
from regbench.pipeline.config.fix_files import fix_names
from regbench.pipeline.config.project import Project
from regbench.pipeline.paths import DOWNLOADS
from regbench.pipeline.receipts.digests import Digests
from regbench.pipeline.receipts.raw_files import edited_by_hand
from regbench.pipeline.rule_inputs.studies import ratings_digest, started_study, study_folder


def _downloads(project: Project, corpus: str) -> list[Path]:
    settings = project.corpora[corpus]
    sources = [] if settings.path else [known_corpus(corpus).source]
    if not settings.entities and set(project.format(corpus).layers) & set(ENTITY_FILES):
        sources.append(WEBNLG_ENTITIES)
    if project.has_lists(corpus) and not settings.lists:
        sources.append(known_corpus(corpus).lists)
    return [DOWNLOADS / source.name for source in sources if source]


def corpus_section(project: Project, corpus: str, digests: Digests) -> dict[str, Any]:
    """A `regbench.report.section.Section`."""
    settings = project.corpora[corpus]
    section = {
        "corpus": corpus,
        "folder": str(project.results / corpus),
        "split": project.config.evaluation.split,
        "preset": project.config.preset,
        "titles": project.titles(corpus),
        "protocol": project.format(corpus).protocol,
        "has_test_set": bool(settings.test or settings.split),
    }
    if corpus not in project.available:
        return section
    return section | {
        "absent": {s: why for s in settings.systems if (why := project.why_absent(corpus, s))},
        "fixes": fix_names(project, corpus),
        "edited": [
            n for root in _downloads(project, corpus) for n in edited_by_hand(root, digests)
        ],
        "roles_by_rule": project.config.roles == "rule",
        "has_chains": project.format(corpus).has_chains,
        "resolvers_lack_tagger": not project.tags_for_resolvers(corpus),
        "folds": len(project.folds(corpus)),
        "may_share": project.may_share(corpus),
    }


def study_section(project: Project, name: str, digests: Digests) -> dict[str, Any]:
    """A `regbench.report.tables.human.StudySection`."""
    design, store = project.config.studies[name], started_study(project, name)
    return {
        "name": name,
        "design": msgspec.to_builtins(design),
        "corpus": corpus_section(project, design.corpus, digests),
        "folder": str(study_folder(project, name)) if store else None,
        "ratings_digest": ratings_digest(store, digests) if store else "",
    }
