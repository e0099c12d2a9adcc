# The rows of llm.
channels: [conda-forge]
dependencies:
  - python=3.11.17
  - msgspec=0.20.0
  - numpy=2.4.6
  - pyarrow=25.0.0
  - chardet=7.4.3
  - requests=2.34.2
  - pyyaml=6.0.3
  - rapidfuzz=3.14.6
