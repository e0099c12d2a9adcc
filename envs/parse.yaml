# Grammatical roles and tags.
channels: [conda-forge]
dependencies:
  - python=3.11.17
  - msgspec=0.20.0
  - numpy=2.4.6
  - pyarrow=25.0.0
  - spacy=3.8.11
