# `mkdocs serve` shows the manual with search. scripts/test builds it, and fails on a broken link.
site_name: regbench
theme: { name: readthedocs, highlightjs: false } # its highlighter would come from the internet
extra_css: [site.css]
use_directory_urls: false
validation: { omitted_files: warn, absolute_links: warn, unrecognized_links: warn, anchors: warn }
nav:
  - Start: README.md
  - Tutorial: tutorial.md
  - Results: results.md
  - Stored runs: stored-runs.md
  - Guides:
      - guides/your-system.md
      - guides/workbench.md
      - guides/paper.md
      - guides/your-corpus.md
      - guides/languages.md
      - guides/study.md
      - guides/language-models.md
      - guides/your-text.md
      - guides/running.md
      - guides/cluster.md
      - guides/extending.md
  - Method:
      - method/corpora.md
      - method/scoring.md
      - method/systems.md
      - method/networks.md
      - method/studies.md
  - Reference:
      - files.md
      - reference/config.md
      - reference/commands.md
      - reference/library.md
      - reference/corpora.md
      - reference/formats.md
      - reference/systems.md
      - reference/metrics.md
      - reference/tables.md
      - architecture.md
