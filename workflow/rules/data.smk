# From downloads to datasets.


rule fetch:
    """Runs on the submit host, so that compute nodes need no internet."""
    input:
        inputs(plan.fetch),
    output:
        folder=directory(paths.download),
    log:
        log_file("fetch/{source}"),
    benchmark:
        benchmark_file("fetch/{source}")
    wildcard_constraints:
        source="[a-z_-]+",
    priority: 3
    localrule: True
    conda:
        env("base")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("read"),
    params:
        stamp=stamp(plan.fetch),
        command=command(plan.fetch),
    shell:
        SHELL


rule read:
    """Apart from `dataset`, so that a broken raw file leaves the last good dataset in place."""
    input:
        inputs(plan.read),
    output:
        documents=paths.documents,
        summary=paths.summary,
    log:
        log_file("{corpus}/read/{split}"),
    benchmark:
        benchmark_file("{corpus}/read/{split}")
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("read"),
    params:
        stamp=stamp(plan.read),
        command=command(plan.read),
    shell:
        SHELL


rule dataset:
    input:
        inputs(plan.dataset),
    output:
        dataset=paths.dataset,
    log:
        log_file("{corpus}/dataset/{split}"),
    benchmark:
        benchmark_file("{corpus}/dataset/{split}")
    priority: 3
    conda:
        env("parse")
    resources:
        mem_mb=memory("parse"),
        runtime=minutes("parse"),
    params:
        stamp=stamp(plan.dataset),
        command=command(plan.dataset),
    shell:
        SHELL


rule layer:
    input:
        inputs(plan.layer),
    output:
        layer=paths.layer,
    log:
        log_file("{corpus}/layer/{layer}"),
    benchmark:
        benchmark_file("{corpus}/layer/{layer}")
    wildcard_constraints:
        layer="attributes|profiles|paragraphs",
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.layer),
        command=command(plan.layer),
    shell:
        SHELL


rule statistics:
    input:
        inputs(plan.statistics),
    output:
        statistics=paths.statistics,
    log:
        log_file("{corpus}/statistics"),
    benchmark:
        benchmark_file("{corpus}/statistics")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.statistics),
        command=command(plan.statistics),
    shell:
        SHELL


rule export:
    """JSON lines for a system from elsewhere. Ask for results/webnlg/export."""
    input:
        inputs(plan.export),
    output:
        folder=directory(paths.export),
    log:
        log_file("{corpus}/export"),
    benchmark:
        benchmark_file("{corpus}/export")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.export),
        command=command(plan.export),
    shell:
        SHELL
