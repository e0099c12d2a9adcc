# yaml-language-server: $schema=workflow/schemas/config.schema.json
# regbench's defaults. docs/reference/config.md explains each key, and so does an editor that reads
# the schema above. Your own config.yaml needs only the keys that you change.

preset: default
baselines: trained
stored_runs: null
only: null
mirror: null
fixes: fixes
roles: spacy
seeds: [1]
share_licensed: false
gpu: auto
neural_threads: 1

evaluation:
  split: test
  alpha: 0.05
  resamples: null
  seed: 1
  focus: null
  metrics: []

transfer: [ml-s, ml-l, ranker]
extra_tables: []
sweeps: {}

corpora:
  webnlg:
    enabled: true
    path: null # your own copy, with folders train, dev and test; by default v1.5 is fetched
    entities: null
    repeats: keep # texts that are in two splits are only reported, as the published figures have them
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg,
      ml-l-plus, att-meta-plus, ranker]
    settings:
      ml-s: { unmatched_pronoun: label }
      ml-l: { unmatched_pronoun: label, long_documents: false }
      ml-l-plus: { long_documents: false }
      ranker: &repeated-entities { cue_entities: 1, damping: 0, context_models: 1 }
      hybrid: *repeated-entities
  gum: &long-documents
    enabled: true
    path: null # a checkout of GUM; by default six genres of release 11.1 are fetched
    nested: innermost
    gender: true
    singletons: true
    repeats: drop
    example: null
    resolvers: null
    resolved: {}
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg,
      att-meta-plus, ranker]
    settings: &long-settings
      att-copy: &long-context
        { context_sentences: 1, earlier_mentions: true, dropout: 0.3, batch_size: 32,
          learning_rate: 0.008, schedule: exponential, decay: 0.85, epochs: 15, patience: 15 }
      att-meta: *long-context
      att-meta-plus: &fair-case
        { context_sentences: 1, context_tokens: 15, slot_roles: true, whole_label: true,
          embedding_size: 64, hidden_size: 64, dropout: 0.3, batch_size: 64, epochs: 6, patience: 6 }
      ranker: &small-corpus { learning_rate: 0.05 }
      hybrid: *small-corpus
  gum-default: { <<: *long-documents, enabled: false }
  gum-random-genders:
    <<: *long-documents
    enabled: false
    gender: random
    resolvers: []
    systems: [rreg-s, rreg-l, ml-s, ml-l, ranker]
  wsj:
    <<: *long-documents
    format: onf
    path: null # OntoNotes 5.0, as the folder or the archive
    wsj_split: paper
    paragraphs: null
    licensed: true
    settings:
      <<: *long-settings
      # The paper's K. An epoch is three of GUM's, so these are as many updates at the same rates.
      att-copy: &larger-corpus { <<: *long-context, context_sentences: 2, decay: 0.6, epochs: 5 }
      att-meta: *larger-corpus
  wsj-forms:
    enabled: true
    path: null # a folder with wsj_osu.rds and wsj_isg.rds; by default they are fetched
    systems: [rreg-s, rreg-l, ml-s, ml-l]
  litbank:
    <<: *long-documents
    path: null # a checkout of LitBank; by default it is fetched
    split: { dev: 0.1, test: 0.1, seed: 1 }
    singletons: false
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker]
    settings:
      <<: *long-settings
      att-copy: &twice-as-large { <<: *long-context, decay: 0.72, epochs: 8 }
      att-meta: *twice-as-large
  grec-msr:
    enabled: true
    path: null # the official release, with train and dev; by default an unsplit copy is fetched
    test: null
    predictions: {}
    systems: [base-rand, base-freq, base-1st, base-name, cnts-type-g, cnts-prop-s, osu-b-all,
      osu-b-nonre, osu-n-nonre, is-g, udel, icsi-crf, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta,
      profilereg, att-meta-plus, ranker]
    settings: &grec-settings
      att-copy: &short-context { <<: *long-context, batch_size: 64 }
      att-meta: *short-context
      att-meta-plus: *fair-case
      ranker: { learning_rate: 0.05, passes: 8, folds: 5 }
      hybrid: { learning_rate: 0.05, passes: 5, iterations: 200 }
  grec-neg:
    enabled: true
    path: null # GREC-People, with folders train and dev; it is not public
    test: null
    predictions: {}
    systems: [base-rand, base-freq, base-1st, base-name, udel-neg-1, udel-neg-2, udel-neg-3,
      icsi-crf, wlv-stand, wlv-bias, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg, ranker]
    settings: *grec-settings
  grec-msr-2023:
    enabled: true
    path: null # GREC-2.0; by default the copy of grec-msr is fetched
    lists: null
    published: [bert, roberta]
    repeats: keep # as the published figures have them
    systems: [ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker]
    settings: *grec-settings
  vareg:
    enabled: true
    path: null # a folder of its XML files; by default they are fetched
    split: { folds: 3 }
    systems: [variation-bayes, ferreira, rreg-s, rreg-l, ml-s, ml-l]
    settings: *grec-settings
  openboek: &other-language # Dutch. It, pcc and korkor run where `only` or `enabled` names them
    enabled: false
    path: null # a checkout of OpenBoek; by default it is fetched
    split: { folds: 5, seed: 2 } # with this seed, Nescio's three texts are a fold by themselves
    singletons: false
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker]
    settings:
      att-meta: *long-context
      att-meta-plus: *fair-case
      ranker: *small-corpus
      hybrid: *small-corpus
  pcc: # German
    <<: *other-language
    path: null # a checkout of the Potsdam Commentary Corpus 2.2; by default it is fetched
    split: { folds: 5 }
  korkor: # Hungarian, with zeros; only the choice of form is scored
    <<: *other-language
    path: null # a folder of KorKor's .xtsv files; by default they are fetched
    split: { folds: 5 }

systems:
  ml-s: &feature-based
    iterations: 300
    depth: 6
    learning_rate: 0.1
    unmatched_pronoun: realise
  ml-l: &ml-l
    <<: *feature-based
    long_documents: true
  ml-l-plus: *ml-l # not in the paper: ML-L, but WebNLG leaves its unmatched_pronoun as it is
  att-copy: &neural
    context_sentences: null
    context_tokens: null
    embedding_size: 128
    hidden_size: 128
    dropout: 0.1
    batch_size: 80
    optimiser: adam
    learning_rate: 0.003
    schedule: one-cycle
    decay: 1.0
    clip: 5.0
    epochs: 3
    patience: 3
    max_steps: null
    max_length: 30
    checkpoint_seconds: 60
    # The next values follow the authors' code.
    end_marker: false
    unknown_as_end: true
    earlier_mentions: false
    min_groups: 1
    dev_words: true
    generates: vocabulary
    wording: authors
    layers: authors
  att-meta: *neural
  att-meta-plus: # not in the paper: ATT+Meta with every departure from its authors' code
    <<: *neural
    batch_size: 128
    learning_rate: 0.008
    epochs: 6
    end_marker: true
    unknown_as_end: false
    earlier_mentions: true
    min_groups: 2
    dev_words: false
    generates: expressions
    wording: regbench
    layers: regbench
    slot_roles: false
    whole_label: false
  profilereg:
    <<: *neural
    context_tokens: 80
    embedding_size: 100
    hidden_size: 100
    character_size: 100
    character_hidden_size: 50
    vectors: null
    batch_size: 128
    learning_rate: 0.008
    epochs: 2
    max_length: 10
    unknown_as_end: false
  ranker: &ranker
    folds: 4
    min_entities: 3
    context_models: 3
    hidden_size: 96
    passes: 6
    dropout: 0.25
    cue_entities: 6
    damping: 0.8
    iterations: 300
    depth: 6
    learning_rate: 0.12
    form_balance: 0.25
    without: []
  hybrid:
    <<: *ranker
    model: null
    passage_pieces: 200
    context_pieces: 32
    components: 256
    form_balance: 0.5
    without: []
  plm:
    model: null
    passage_slots: 16
    passage_words: 100
    context_words: 40
    max_length: 30
    dev_passages: 300
    dropout: 0.0
    batch_size: 16
    learning_rate: 0.001
    epochs: 1
    checkpoint_seconds: 300
  is-g: { hidden_size: 16 }
  icsi-crf: { l2: 3.0, iterations: 100 }
  udel: &tree { min_leaf: 25 }
  udel-neg-1: *tree
  udel-neg-2: *tree
  udel-neg-3: *tree
  wlv-stand: *tree
  wlv-bias: *tree

plugins: {}
resolvers: {}

studies:
  webnlg:
    corpus: webnlg
    table: table5
    scale: likert
    systems: [rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg, human]
    criteria:
      fluency: &fluency Does the text read naturally and easily?
      grammar: &grammar Is the text free of mistakes in grammar and spelling?
      clarity: Does the text state the data in the table clearly?
    sizes:
      seen: [0, 4, 4, 4, 4, 4, 4]
      unseen: [0, 6, 6, 6, 6]
    lists: 12
    raters: 10
    attention_checks: 0
    seed: 1
    alpha: 0.01
    pairing: item
    exclusions: true
    ratings: []
  wsj: &magnitude
    corpus: wsj
    table: table6
    scale: magnitude
    systems: [rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta]
    criteria:
      fluency: *fluency
      grammar: *grammar
      clarity: How well does the target text let you understand what the standard text describes?
    texts: 30
    sentences: 20
    lists: 12
    raters: 10
  gum:
    <<: *magnitude
    corpus: gum
    texts: 24
    splits: [test, dev] # GUM has only 12 test documents
  grec-msr: &latin-squares
    corpus: grec-msr
    scale: slider
    systems: [human, udel, icsi-crf, ml-l, base-freq, base-name, base-1st, base-rand]
    criteria:
      clarity: &referential Is it easy to tell who or what each highlighted expression means?
      fluency: &reads-well Do the highlighted expressions read well, with names and titles used naturally?
      coherence: Does the text hold together, each sentence building on the ones before?
    texts: 24
    lists: 8
    raters: 1
    practice: 2
    highlight: true
    alpha: 0.05
  grec-neg:
    <<: *latin-squares
    corpus: grec-neg
    scale: preference
    systems: [human, icsi-crf, wlv-bias, wlv-stand, udel-neg-2, udel-neg-3, base-freq, base-name,
      base-1st, base-rand]
    criteria: { clarity: *referential, fluency: *reads-well }
    texts: 30
    lists: 10
  grec-msr-reading:
    corpus: grec-msr
    table: grec-msr-reading
    scale: reading # it has no criteria; its questions are a file in the study's folder
    systems: [human, ranker, icsi-crf, cnts-prop-s, osu-b-all, is-g, base-rand]
    texts: 21
    lists: 7
    raters: 3
    practice: 1
    alpha: 0.05
