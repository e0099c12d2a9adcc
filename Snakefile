# regbench: from raw corpora to the tables of Same et al. (2022) and Belz et al. (2010).
#
# Every rule but `all` is put together alike:
#   input, output   the files that it reads and writes; RESULTS is results/, or results/PRESET/
#   due             out of date unless the job's receipt matches today's inputs, params and code
#   params          the settings that it reads, and last the command that runs regbench.jobs.NAME

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/config.smk"
include: "workflow/rules/common.smk"
include: "workflow/rules/resolvers.smk"
include: "workflow/rules/llm_helpers.smk"
include: "workflow/rules/receipts.smk"
include: "workflow/rules/resources.smk"
include: "workflow/rules/progress.smk"
include: "workflow/rules/ending.smk"


rule all:
    """Every table, each corpus's example page and GREC XML, the report, and the method."""
    input:
        tables=expand(
            RESULTS / "tables/{table}.{suffix}",
            table=default_tables(project),
            suffix=["md", "tex", "csv"],
        ),
        examples=expand(RESULTS / "{corpus}/example.html", corpus=corpora_with_example()),
        xml=expand(RESULTS / "{corpus}/xml/{split}", corpus=corpora_with_xml(), split=SCORED_SPLIT),
        report=RESULTS / "report.html",
        method=RESULTS / "method.tex",
        references=RESULTS / "references.bib",
        provenance=RESULTS / "provenance.json",


include: "workflow/rules/data.smk"
include: "workflow/rules/systems.smk"
include: "workflow/rules/coreference.smk"
include: "workflow/rules/llm.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/forms.smk"
include: "workflow/rules/analysis.smk"
include: "workflow/rules/human.smk"
include: "workflow/rules/tables.smk"


onstart:
    DIGESTS.save()  # for the jobs
    drop_rate_limit()
    show_progress()


onsuccess:
    PROGRESS.stop()
    set_leftovers_aside()
    HAS_ENDED_WELL.set()


onerror:
    PROGRESS.stop()
    explain_failure()
