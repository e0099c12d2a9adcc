# Human evaluation. A study lives in studies/, which is no input or output of any rule, so that
# Snakemake cannot touch the ratings.


rule study:
    """The texts and lists that `regbench study create` freezes."""
    input:
        datasets=for_each(RESULTS / "{corpus}/dataset/{split}.parquet", of(studies.datasets)),
        layers=for_each(RESULTS / "{corpus}/dataset/{layer}.json", of(studies.layers)),
        predictions=for_each(
            RESULTS / "{corpus}/predictions/{split}/{system}.tsv", of(studies.outputs)
        ),
        chain_scores=for_each(
            RESULTS / "{corpus}/coreference/{split}/scores.json", of(studies.resolved_splits)
        ),
        due=unless_current("study", job="tables.study"),
    output:
        draft=RESULTS / "studies/{study}.json",
        receipt=RESULTS / "receipts/studies/{study}.json",
    log:
        RESULTS / "logs/studies/{study}.log",
    benchmark:
        RESULTS / "benchmarks/studies/{study}.tsv"
    wildcard_constraints:
        study=one_of(config["studies"]),
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        design=of(studies.design),
        protocol=of(studies.protocol),
        licensed=of(studies.is_licensed),
        preset=config["preset"],
        command=command,
    shell:
        JOB
