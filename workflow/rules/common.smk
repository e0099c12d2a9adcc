# The config, and the names that the rules use.

import time

import msgspec
from snakemake.utils import validate

from regbench import __version__
from regbench.corpora.catalogue import SOURCES, known_corpus
from regbench.corpora.download.hub import HUB_NAME
from regbench.language.registry import ENGLISH
from regbench.discourse import SPLITS
from regbench.pipeline import resources as costs
from regbench.pipeline.config import transfer
from regbench.pipeline.config.project import whole_corpus
from regbench.pipeline.config.resolvers import has_cra, resolvers_of, tags_for_resolvers
from regbench.pipeline.paths import DOWNLOADS, workflow_home
from regbench.pipeline.rule_inputs import baselines, data, llm, resolvers, studies, systems, tables
from regbench.pipeline.snakemake.directives import for_each, one_of, unrecorded, users_files
from regbench.pipeline.snakemake.workflow import Workflow as RegbenchWorkflow
from regbench.pipeline.software import current_commit
from regbench.systems.probes import is_slow
from regbench.systems.registry import LLM
from regbench.systems.runs import RUN_SUFFIX

WORKFLOW = RegbenchWorkflow(workflow, rules, config)
project, placement = WORKFLOW.project, WORKFLOW.placement
of, sources, unless_current = WORKFLOW.of, WORKFLOW.sources, WORKFLOW.unless_current
env, memory, minutes, command = placement.env, placement.memory, placement.minutes, WORKFLOW.command


configfile: workflow_home() / "config.yaml"


config.update(WORKFLOW.settings)
validate(config, "../schemas/config.schema.json", set_default=False)

RESULTS = project.results
SCORED_SPLIT = config["evaluation"]["split"]
JOB = "{params.command} {threads} {log:q}"

# A fold, such as gum/fold-1, stands for {corpus} in the rules that train, predict and score.
IN_FOLDS = [corpus for corpus in project.readable if project.folds(corpus)]
FOLDS = [fold for corpus in IN_FOLDS for fold in project.folds(corpus)]
# So does a corpus that is trained on another's texts, such as vareg/from-grec-msr.
BORROWED = [name for corpus in project.available for name in project.borrowed(corpus)]
TRAINABLE = [name for corpus in project.available for name in project.trained_on(corpus)] + BORROWED
TRANSFERABLE = [corpus for corpus in project.available if project.format(corpus).is_transferable]


wildcard_constraints:
    corpus=one_of([*project.readable, *FOLDS, *BORROWED]),
    split=one_of(SPLITS),
    run=f"[a-z0-9_-]+{RUN_SUFFIX}",
