# The rows of llm: their requests, their trials, and the estimate. They are trained in systems.smk.
# They run on the submit host, which has the key, the network and any server on loopback.

RUN_STARTED = str(time.time_ns())  # the jobs of a row that have the same start share its budget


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
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(systems.layers_needed),
        ),
        due=unless_current("ask", job="systems.ask"),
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
        run=one_of(llm.names(project)),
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
        limit=of(llm.limit, is_trial=False),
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
        whole=expand(RESULTS / "{whole}/dataset/{{split}}.parquet", whole=of(whole_corpus)),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(systems.layers_needed),
        ),
        due=unless_current("ask_trial", job="systems.ask"),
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
        run=one_of(llm.names(project)),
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
        limit=of(llm.limit, is_trial=True),
        seed=config["evaluation"]["seed"],
        started=unrecorded(RUN_STARTED),
        command=command,
    shell:
        JOB


rule estimate:
    """Print the requests and tokens that a run would send. It sends none, and has no receipt."""
    input:
        models=for_each(RESULTS / "{corpus}/models/{run}", of(llm.runs)),
        datasets=for_each(RESULTS / "{corpus}/dataset/{split}.parquet", of(llm.runs)),
        wholes=for_each(RESULTS / "{whole}/dataset/{split}.parquet", of(llm.runs)),
        layers=for_each(RESULTS / "{whole}/dataset/{layer}.json", of(llm.layers)),
    log:
        RESULTS / "logs/estimate.log",
    run:
        of(llm.say_estimate, log=log[0])(wildcards)
