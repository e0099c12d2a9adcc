# The rows of llm: their requests, their trials, and the estimate. They are trained in systems.smk.
# They run on the submit host, which has the key, the network and any server on loopback.


localrules:
    ask,
    ask_trial,
    estimate,


rule ask:
    """A prompted model's expressions for a split. Only what the cache lacks is requested."""
    input:
        model=RESULTS / "{corpus}/models/{run}",
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        whole=[],
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json", whole=corpus_itself, layer=layers_needed
        ),
        due=unless_current("ask"),
    output:
        predictions=RESULTS / "{corpus}/predictions/{split}/{run}.tsv",
        usage=RESULTS / "{corpus}/usage/{split}/{run}.json",
        receipt=RESULTS / "receipts/{corpus}/predict/{split}/{run}.json",
    log:
        RESULTS / "logs/{corpus}/predict/{split}/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/predict/{split}/{run}.tsv"
    wildcard_constraints:
        corpus=one_of(TRAINABLE),
        run=one_of(PROMPTED),
    priority: costs.priority(LLM.cost, LLM.gpu)
    retries: 0  # a wrong key or a spent budget would only fail again
    conda:
        env(LLM.env)
    resources:
        mem_mb=memory(LLM.cost),
        runtime=minutes(LLM.cost),
    params:
        target=LLM.target,
        code=[LLM.target.partition(":")[0]],
        limit=no_limit,
        seed=None,
        started=unrecorded(RUN_STARTED),
        command=command,
    shell:
        JOB


rule ask_trial:
    """The same for a row with a `limit`, on so many texts. A fold answers its share of them."""
    input:
        model=RESULTS / "{corpus}/models/{run}",
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        whole=expand(RESULTS / "{whole}/dataset/{{split}}.parquet", whole=corpus_itself),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json", whole=corpus_itself, layer=layers_needed
        ),
        due=unless_current("ask_trial", job="ask"),
    output:
        predictions=RESULTS / "{corpus}/trials/{split}/{run}.tsv",
        usage=RESULTS / "{corpus}/trials/{split}/{run}.json",
        receipt=RESULTS / "receipts/{corpus}/trial/{split}/{run}.json",
    log:
        RESULTS / "logs/{corpus}/trial/{split}/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/trial/{split}/{run}.tsv"
    wildcard_constraints:
        corpus=one_of(TRAINABLE),
        run=one_of(PROMPTED),
    priority: costs.priority(LLM.cost, LLM.gpu)
    retries: 0
    conda:
        env(LLM.env)
    resources:
        mem_mb=memory(LLM.cost),
        runtime=minutes(LLM.cost),
    params:
        target=LLM.target,
        code=[LLM.target.partition(":")[0]],
        limit=trial_limit,
        seed=config["evaluation"]["seed"],
        started=unrecorded(RUN_STARTED),
        command=command,
    shell:
        JOB


rule estimate:
    """Print the requests and tokens that a run would send. It sends none, and has no receipt."""
    input:
        models=for_each(RESULTS / "{corpus}/models/{run}", prompted_runs),
        datasets=for_each(RESULTS / "{corpus}/dataset/{split}.parquet", prompted_runs),
        wholes=for_each(RESULTS / "{whole}/dataset/{split}.parquet", prompted_runs),
        layers=for_each(
            RESULTS / "{corpus}/dataset/{layer}.json",
            layers_of(prompted_corpora, "attributes", "paragraphs"),
        ),
    log:
        RESULTS / "logs/estimate.log",
    run:
        say_estimate(log[0])
