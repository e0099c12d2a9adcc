# Where the systems go wrong, and what the ranker owes to each of its parts.


rule coverage:
    input:
        inputs(plan.coverage),
    output:
        coverage=paths.coverage,
    log:
        log_file("{corpus}/coverage/{split}"),
    benchmark:
        benchmark_file("{corpus}/coverage/{split}")
    conda:
        env("ml")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.coverage),
        command=command(plan.coverage),
    shell:
        SHELL


rule errors:
    input:
        inputs(plan.errors),
    output:
        md=f"{paths.errors}.md",
        tex=f"{paths.errors}.tex",
        csv=f"{paths.errors}.csv",
    log:
        log_file("tables/{corpus}-errors"),
    benchmark:
        benchmark_file("tables/{corpus}-errors")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.errors),
        command=command(plan.errors),
    shell:
        SHELL


rule ablation:
    """Trains four more rankers. Ask for results/tables/webnlg-ablation.md."""
    input:
        inputs(plan.ablation),
    output:
        md=f"{paths.ablation}.md",
        tex=f"{paths.ablation}.tex",
        csv=f"{paths.ablation}.csv",
    log:
        log_file("tables/{corpus}-ablation"),
    benchmark:
        benchmark_file("tables/{corpus}-ablation")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.ablation),
        command=command(plan.ablation),
    shell:
        SHELL


rule report:
    input:
        inputs(plan.report),
    output:
        page=paths.report,
        plots=directory(paths.plots),
    log:
        log_file("report"),
    benchmark:
        benchmark_file("report")
    conda:
        env("base")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.report),
        command=command(plan.report),
    shell:
        SHELL
