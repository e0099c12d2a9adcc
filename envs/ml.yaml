# The feature-based and GREC systems.
channels: [conda-forge]
dependencies:
  - python=3.11.17
  - msgspec=0.20.0
  - numpy=2.4.6
  - pyarrow=25.0.0
  - rapidfuzz=3.14.6
  - pandas=3.0.6
  - python-crfsuite=0.9.12
  - sacrebleu=2.6.0 # for the rule `transfer`, which predicts and scores
  - safetensors=0.8.0
  - scikit-learn=1.9.1
  - scipy=1.17.1
  - pip
  - pip: [catboost==1.2.10] # conda-forge has no CPU-only build
