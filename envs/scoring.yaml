# Scoring, tables and pages. It is apart from base, so that a new version here trains nothing.
channels: [conda-forge]
dependencies:
  - python=3.11.17
  - msgspec=0.20.0
  - numpy=2.4.6
  - pyarrow=25.0.0
  - bibtexparser=1.4.4
  - chardet=7.4.3
  - jinja2=3.1.6
  - lxml=6.1.3
  - matplotlib-base=3.11.2
  - pylatexenc=2.10
  - pyyaml=6.0.3
  - rapidfuzz=3.14.6
  - sacrebleu=2.6.0
  - scipy=1.17.1
