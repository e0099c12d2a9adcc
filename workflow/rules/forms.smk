# The corpora that score only the choice of form: grec-msr-2023 and vareg. See docs/method/corpora.md.

WITH_WRITERS = [corpus for corpus in project.available if project.format(corpus).also_trained_on]
PUBLISHED = [row for corpus in project.available for row in project.published_rows(corpus)]


rule published:
    """The forms that the authors of a split published for its test set, in our format."""
    input:
        lists=sources(data.published_split),
        dataset=RESULTS / "{corpus}/dataset/test.parquet",
        due=unless_current("published", job="systems.published"),
    output:
        predictions=RESULTS / "{corpus}/predictions/test/{run}.tsv",
        receipt=RESULTS / "receipts/{corpus}/published/{run}.json",
    log:
        RESULTS / "logs/{corpus}/published/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/published/{run}.tsv"
    wildcard_constraints:
        corpus=one_of(filter(project.published_rows, project.available)),
        run=one_of(PUBLISHED),
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        command=command,
    shell:
        JOB


# On another corpus, a user's own system or predictions may have the same name.
ruleorder: published > hand_in


for system in set(PUBLISHED).intersection(project.systems_in_use()):
    workflow.ruleorder("published", f"predict_{system.replace('-', '_')}")


rule borrow:
    """Another corpus's train and dev without the texts that the two share, and this one's test.

    The folder that it fills, such as vareg/from-grec-msr, is trained on as a fold is.
    """
    input:
        source_train=expand(
            RESULTS / "{source}/dataset/train.parquet", source=of(transfer.first_training_set)
        ),
        source_dev=expand(
            RESULTS / "{source}/dataset/dev.parquet", source=of(transfer.first_training_set)
        ),
        documents=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SCORED_SPLIT),
        due=unless_current("borrow", job="data.borrow"),
    output:
        train=RESULTS / "{corpus}/from-{trained_on}/dataset/train.parquet",
        dev=RESULTS / "{corpus}/from-{trained_on}/dataset/dev.parquet",
        test=RESULTS / "{corpus}/from-{trained_on}/dataset/test.parquet",
        shared=RESULTS / "{corpus}/from-{trained_on}/shared.json",
        receipt=RESULTS / "receipts/{corpus}/borrow/{trained_on}.json",
    log:
        RESULTS / "logs/{corpus}/borrow/{trained_on}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/borrow/{trained_on}.tsv"
    wildcard_constraints:
        corpus=one_of(WITH_WRITERS),
        trained_on=one_of(project.available),
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        command=command,
    shell:
        JOB


ruleorder: compare_variation > compare


rule compare_variation:
    """Like `compare`, for both ways of training and for the yardsticks that no system gives."""
    input:
        scores=expand(
            RESULTS / "{{corpus}}/scores/{{split}}/{run}.json", run=of(systems.runs_of_rows)
        ),
        borrowed_scores=expand(
            RESULTS / "{borrowed}/scores/test/{run}.json",
            borrowed=of(project.borrowed),
            run=of(systems.runs_of_systems),
        ),
        shared=expand(RESULTS / "{borrowed}/shared.json", borrowed=of(project.borrowed)),
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        statistics=RESULTS / "{corpus}/statistics.json",
        usage=expand(
            RESULTS / "{fold}/usage/{{split}}/{run}.json",
            fold=of(project.trained_on),
            run=of(llm.rows),
        ),
        borrowed_usage=expand(
            RESULTS / "{borrowed}/usage/test/{run}.json",
            borrowed=of(project.borrowed),
            run=of(llm.rows),
        ),
        due=unless_current("compare_variation", job="scoring.compare_variation"),
    output:
        comparison=RESULTS / "{corpus}/comparison/{split}.json",
        receipt=RESULTS / "receipts/{corpus}/compare_variation/{split}.json",
    log:
        RESULTS / "logs/{corpus}/compare/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/compare/{split}.tsv"
    wildcard_constraints:
        corpus=one_of(WITH_WRITERS),
        split=SCORED_SPLIT,
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        folds=lambda wildcards: len(project.folds(wildcards.corpus)),
        source=of(data.format_field, field="also_trained_on"),
        source_title=of(data.title_of_other_source),
        titles=of(project.titles),
        handed_in=of(systems.handed_in_rows),
        preset=config["preset"],
        seeds=of(baselines.seeds_in_signature),
        baselines=of(baselines.in_signature),
        alpha=config["evaluation"]["alpha"],
        resamples=config["evaluation"]["resamples"],
        seed=config["evaluation"]["seed"],
        focus=config["evaluation"]["focus"],
        version=__version__,
        command=command,
    shell:
        JOB
