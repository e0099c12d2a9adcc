# Human evaluation. A study lives in studies/, which is no input or output of any rule, so that
# Snakemake cannot touch the ratings.


rule study:
    """The texts and lists that `regbench study create` freezes."""
    input:
        datasets=expand(
            RESULTS / "{corpus}/dataset/{split}.parquet",
            corpus=corpus_of_study,
            split=splits_of_study,
        ),
        layers=for_each(
            RESULTS / "{corpus}/dataset/{layer}.json", layers_of(corpus_of_study, "paragraphs")
        ),
        predictions=for_each(
            RESULTS / "{corpus}/predictions/{split}/{system}.tsv", outputs_in_study
        ),
        chain_scores=for_each(
            RESULTS / "{corpus}/coreference/{split}/scores.json", resolved_splits_of_study
        ),
        due=unless_current("study"),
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
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        design=study_design,
        protocol=of_studied_corpus(of_format("protocol")),
        licensed=of_studied_corpus(corpus_setting("licensed")),
        preset=config["preset"],
        command=command,
    shell:
        JOB
