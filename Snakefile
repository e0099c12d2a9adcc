# regbench: from raw corpora to the tables of Same et al. (2022) and Belz et al. (2010).

from snakemake.utils import min_version

min_version("9.27")


include: "workflow/rules/common.smk"


rule all:
    default_target: True
    input:
        plan.targets(),


include: "workflow/rules/data.smk"
include: "workflow/rules/systems.smk"
include: "workflow/rules/evaluation.smk"
include: "workflow/rules/analysis.smk"
include: "workflow/rules/human.smk"


onsuccess:
    finish()


onerror:
    explain_failure()
