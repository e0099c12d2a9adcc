# yaml-language-server: $schema=workflow/schemas/config.schema.json
# Every setting, with its default. docs/reference/config.md says more.

preset: default # or sample (a tiny invented corpus), paper (the published neural settings), full
only: null # the corpora to run, such as [webnlg, gum]; by default all that are enabled
mirror: null # a folder of archives, tried before upstream; REGBENCH_MIRROR overrides it
fixes: fixes # the folder of your corrections to the data
roles: spacy # or rule: how slots get a grammatical role where the corpus gives none
seeds: [1] # with several, each system that has a seed trains once for each
share_licensed: false # true: licensed text may go into exports, studies, pages and remote llm requests
gpu: auto # true: neural jobs fail without one; false: they never use one
neural_threads: 1 # for each neural job; the jobs run side by side

evaluation:
  split: test # dev while you tune
  alpha: 0.05
  resamples: null # by default, chosen from the number of comparisons
  seed: 1
  focus: null # a system's name: only its pairs are tested and corrected for

transfer: [ml-s, ml-l, ranker] # the systems of tables/transfer
extra_tables: [] # built with the default targets too, such as transfer or webnlg-ablation

corpora: # what is run on each; src/regbench/corpora/catalogue.py says what each is
  webnlg:
    enabled: true
    path: null # your own copy, with folders train, dev and test; by default v1.5 is fetched
    entities: null # a folder with entity_types.json, gender.json and profile.json
    repeats: keep # texts that are in two splits are only reported, as the published figures have them
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg,
      ml-l-plus, att-meta-plus, ranker]
    settings: # on this corpus, these replace the values under `systems`
      ml-s: { unmatched_pronoun: label }
      ml-l: { unmatched_pronoun: label, long_documents: false }
      ml-l-plus: { long_documents: false }
      ranker: &repeated-entities { cue_entities: 1, damping: 0, context_models: 1 }
      hybrid: *repeated-entities
  gum: &long-documents
    enabled: true
    path: null # a checkout of GUM; by default six genres of release 11.1 are fetched
    nested: innermost # or outermost: which of two nested mentions becomes the slot
    gender: true # random: people who have none get one, so that none gives a pronoun away
    singletons: true # false: an entity's only mention is no slot
    repeats: drop # or keep: a text of train or dev that repeats one of a later split
    example: null # the document of results/gum/example.html; by default a short one
    resolvers: null # those that read each system's texts; by default rules and learned
    resolved: {} # by name, folders with the output of resolvers that ran elsewhere
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg,
      att-meta-plus, ranker]
    settings:
      att-copy: &long-context
        { context_sentences: 2, earlier_mentions: true, dropout: 0.3, batch_size: 32, epochs: 6 }
      att-meta: *long-context
      att-meta-plus: &fair-case
        { context_sentences: 1, context_tokens: 15, slot_roles: true, whole_label: true,
          embedding_size: 64, hidden_size: 64, dropout: 0.3, batch_size: 64, epochs: 6, patience: 6 }
      ranker: &small-corpus { learning_rate: 0.05 }
      hybrid: *small-corpus
  wsj:
    <<: *long-documents
    format: onf # or conll2012
    path: null # OntoNotes 5.0, as the folder or the archive
    wsj_split: paper # or conll-2012
    paragraphs: null # a folder of .para files; by default the corpus's own, or else fetched ones
    licensed: true
  wsj-forms: # the paper's WSJ dataset without its words
    enabled: true
    path: null # a folder with wsj_osu.rds and wsj_isg.rds; by default they are fetched
    systems: [rreg-s, rreg-l, ml-s, ml-l]
  litbank:
    <<: *long-documents
    path: null # a checkout of LitBank; by default it is fetched
    split: { dev: 0.1, test: 0.1, seed: 1 } # or { folds: 5 }
    singletons: false
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker]
  grec-msr:
    enabled: true
    path: null # the official release, with train and dev; by default an unsplit copy is fetched
    test: null # a test set with its answers; without one, scores are on the official dev set
    predictions: {} # made elsewhere, by name; `human: PATH` is the row of the corpus texts
    systems: [base-rand, base-freq, base-1st, base-name, cnts-type-g, cnts-prop-s, osu-b-all,
      osu-b-nonre, osu-n-nonre, is-g, udel, icsi-crf, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta,
      profilereg, att-meta-plus, ranker]
    settings: &grec-settings
      att-copy: &short-context
        { context_sentences: 1, earlier_mentions: true, dropout: 0.3, batch_size: 64, epochs: 6 }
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
  grec-msr-2023: # the split and the three forms of Same, Chen and van Deemter; see docs/forms.md
    enabled: true
    path: null # GREC-2.0; by default the copy of grec-msr is fetched
    lists: null # a folder with their ids, forms and predictions; by default they are fetched
    published: [bert, roberta] # their predictions, scored as rows
    repeats: keep # as the published figures have them
    systems: [ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker]
    settings: *grec-settings
  vareg: # many writers' forms; each system is cross-validated, and also trained on grec-msr
    enabled: true
    path: null # a folder of its XML files; by default they are fetched
    split: { folds: 3 }
    systems: [variation-bayes, ferreira, rreg-s, rreg-l, ml-s, ml-l]
    settings: *grec-settings

systems:
  ml-s: &feature-based
    iterations: 300
    depth: 6
    learning_rate: 0.1
    unmatched_pronoun: realise # or label: what to write when training has no pronoun for the entity
  ml-l: &ml-l
    <<: *feature-based
    long_documents: true # plurality, paragraphs and three bins of sentence distance
  ml-l-plus: *ml-l # not in the paper: ML-L, but WebNLG leaves its unmatched_pronoun as it is
  att-copy: &neural
    context_sentences: null # K, the sentences on each side; null is the whole text
    context_tokens: null # the most words in a context or a profile
    embedding_size: 128
    hidden_size: 128
    dropout: 0.1
    batch_size: 80
    optimiser: adam # or adadelta
    learning_rate: 0.003
    schedule: one-cycle # or exponential, which multiplies the rate by `decay` after each epoch
    decay: 1.0
    clip: 5.0
    epochs: 3
    patience: 3 # epochs without a better dev accuracy
    max_steps: null
    max_length: 30
    checkpoint_seconds: 60
    # These values follow the authors' code. docs/method/networks.md says what the others change.
    end_marker: false # true: the decoder can copy "stop" from the end of the label
    unknown_as_end: true # false: unknown words have a vector of their own
    earlier_mentions: false # true: the pre-context keeps those of the target's entity
    min_groups: 1 # a word that fewer entries or documents have is unknown
    dev_words: true # false: the vocabulary is from train alone
    generates: vocabulary # or expressions: only their words can be generated
    wording: authors # or regbench: lower case, and labels split as answers are
    layers: authors # or regbench: simpler wiring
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
    slot_roles: false # true: it is told the slot's role and its antecedent's, as ML-L is
    whole_label: false # true: it can write the whole label in one step
  profilereg:
    <<: *neural
    context_tokens: 80
    embedding_size: 100
    hidden_size: 100
    character_size: 100
    character_hidden_size: 50
    vectors: null # a file of word vectors in GloVe's format; by default they start at random
    batch_size: 128
    learning_rate: 0.008
    epochs: 2
    max_length: 10
    unknown_as_end: false
  ranker: &ranker
    folds: 4 # its training features are computed out of fold
    min_entities: 3 # a rewrite is learned when so many entities show it
    context_models: 3 # their chances are averaged
    hidden_size: 96 # of each
    passes: 6
    dropout: 0.25
    cue_entities: 6 # it uses a cue that so many entities have
    damping: 0.8 # it weighs a reference by its entity's frequency to the minus this
    iterations: 300 # CatBoost
    depth: 6
    learning_rate: 0.12
    form_balance: 0.25 # where only forms are scored; higher favours the rare ones
    without: [] # any of memory, rewrites, words and discourse
  hybrid: # in the preset full; see docs/ranker.md
    <<: *ranker
    model: null # NAME@REVISION, or a folder; by default that of the corpus's language
    passage_pieces: 200 # the word pieces that it reads at once
    context_pieces: 32 # and those of the text before them
    components: 256 # of its states, which the context models are given
    form_balance: 0.5
    without: [] # as for ranker, and any of pretrained, states, expectations and proposals
  plm: # in no corpus's `systems` by default; see docs/pretrained.md
    model: null # NAME@REVISION, or a folder; by default that of the corpus's language
    passage_slots: 16 # the most slots that it fills at once
    passage_words: 100 # and the most words that they span
    context_words: 40 # on each side of those
    max_length: 30 # the most tokens in an expression
    dev_passages: 300 # scored after each epoch
    dropout: 0.0
    batch_size: 16 # passages
    learning_rate: 0.001
    epochs: 1
    checkpoint_seconds: 300 # it also takes the other schedule keys of att-copy
  # llm: # a prompted model; llm-NAME is a further row. docs/guides/language-models.md has every key
  #   base_url: http://127.0.0.1:8080/v1 # any OpenAI-compatible server; there is no default
  #   model: SmolLM2-135M-Instruct
  #   api_key_env: MY_KEY # the environment variable that holds its key, if it wants one
  #   prompt: null # a file of your own
  #   examples: 4 # from train
  #   limit: null # a trial on so many texts, with a table of its own
  #   budget: { requests: null, tokens: null } # for one run
  is-g: { hidden_size: 16 }
  icsi-crf: { l2: 3.0, iterations: 100 }
  udel: &tree { min_leaf: 25 } # the fewest training examples at a leaf
  udel-neg-1: *tree
  udel-neg-2: *tree
  udel-neg-3: *tree
  wlv-stand: *tree
  wlv-bias: *tree

plugins: {} # systems of your own; see docs/guides/your-system.md
resolvers: {} # coreference resolvers of your own; see docs/coreference.md

studies: # `regbench study create NAME` freezes one; see docs/guides/study.md
  webnlg:
    corpus: webnlg
    table: table5
    scale: likert # or magnitude, slider, preference, reading
    systems: [rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg, human]
    criteria: # with the question that raters are asked
      fluency: &fluency Does the text read naturally and easily?
      grammar: &grammar Is the text free of mistakes in grammar and spelling?
      clarity: Does the text state the data in the table clearly?
    sizes: # how many entries with 1, 2, ... triples
      seen: [0, 4, 4, 4, 4, 4, 4]
      unseen: [0, 6, 6, 6, 6]
    lists: 12
    raters: 10 # for each list
    attention_checks: 0 # further pages that ask each rater for a certain answer
    seed: 1
    alpha: 0.01
    pairing: item # or rating
    exclusions: true
    ratings: [] # CSV or MTurk batch files of ratings gathered elsewhere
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
    sentences: 20 # each text is cut to so many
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
