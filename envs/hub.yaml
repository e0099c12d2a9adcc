# Fetching a pretrained model, on the submit host.
channels: [conda-forge]
dependencies:
  - python=3.11.17
  - msgspec=0.20.0
  - huggingface_hub=1.32.0
