# The neural settings of Cunha et al. (2020) and Cao and Cheung (2019). Meant for a GPU.
systems:
  att-copy: &att
    embedding_size: 128
    hidden_size: 256
    dropout: 0.2
    batch_size: 80
    optimiser: adadelta
    learning_rate: 1.0
    schedule: exponential
    decay: 1.0
    epochs: 60
    patience: 10
    max_length: 30
    min_groups: 1
  att-meta: *att
  att-meta-plus: *att
  profilereg:
    context_tokens: 80
    embedding_size: 100
    hidden_size: 100
    character_size: 100
    character_hidden_size: 50
    dropout: 0.5
    batch_size: 128
    optimiser: adam
    learning_rate: 0.0037
    schedule: exponential
    decay: 1.0 # the authors' code names 0.9, and never passes it to the optimiser
    clip: 5.0
    epochs: 35
    patience: 5
    max_length: 10
    min_groups: 1
corpora: # each keeps its K
  gum: &published
    settings: { att-copy: *att, att-meta: *att, att-meta-plus: *att }
  wsj: *published
  litbank: *published
  grec-msr: *published
  grec-neg: *published
  grec-msr-2023: *published
  vareg: *published
