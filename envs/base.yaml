# Fetching, the light steps on datasets, the rule-based systems and plugins.
channels: [conda-forge]
dependencies:
  - python=3.11.17
  - msgspec=0.20.0
  - numpy=2.4.6
  - pyarrow=25.0.0
  - chardet=7.4.3
  - lxml=6.1.3
  - pyyaml=6.0.3
  - rapidfuzz=3.14.6
  - scipy=1.17.1
