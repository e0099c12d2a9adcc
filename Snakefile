# regbench: from raw corpora to the tables of Same et al. (2022) and Belz et al. (2010).
#
# Every rule but `all` is put together alike:
#   input, output   the files that it reads and writes; RESULTS is results/, or results/PRESET/
#   due             out of date unless the job's receipt matches today's inputs, params and code
#   params          the settings that it reads, and last the command that runs its job
#
# `of(function)` asks the config about a job, and `sources(function)` does so for a user's files.


include: "workflow/rules/common.smk"


TARGETS = [
    *expand(
        RESULTS / "tables/{table}.{suffix}",
        table=tables.default_tables(project),
        suffix=["md", "tex", "csv"],
    ),
    *expand(RESULTS / "{corpus}/example.html", corpus=data.with_example(project)),
    *expand(RESULTS / "{corpus}/xml/{split}", corpus=data.with_xml(project), split=SCORED_SPLIT),
    *expand(RESULTS / "{name}", name=["report.html", "method.tex", "references.bib"]),
]


rule all:
    """Every table, each corpus's example page and GREC XML, the report, and the method."""
    input:
        TARGETS,
        provenance=RESULTS / "provenance.json",


include: "workflow/rules/data.smk"
include: "workflow/rules/systems.smk"
include: "workflow/rules/coreference.smk"
include: "workflow/rules/baselines.smk"
include: "workflow/rules/llm.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/forms.smk"
include: "workflow/rules/analysis.smk"
include: "workflow/rules/human.smk"
include: "workflow/rules/tables.smk"


onstart:
    WORKFLOW.show_progress()
