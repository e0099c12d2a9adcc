# The whole workflow on tiny invented corpora, with no download. {sample} is workflow/sample.
# A built-in corpus that is not named here is disabled.
roles: rule
systems:
  ml-s: &few-trees { iterations: 40 }
  ml-l: *few-trees
  ml-l-plus: *few-trees
  att-copy: &tiny
    embedding_size: 24
    hidden_size: 24
    batch_size: 16
    learning_rate: 0.03
    epochs: 10
    patience: 10
  att-meta: *tiny
  att-meta-plus: *tiny
  profilereg: { <<: *tiny, character_size: 8, character_hidden_size: 8 }
  ranker: { iterations: 30, min_entities: 2, hidden_size: 16, passes: 30, context_models: 1 }
  udel: &small-leaves { min_leaf: 2 }
  udel-neg-1: *small-leaves
  udel-neg-2: *small-leaves
  udel-neg-3: *small-leaves
  wlv-stand: *small-leaves
  wlv-bias: *small-leaves
corpora:
  webnlg:
    path: "{sample}/webnlg"
    entities: "{sample}/webnlg-entities"
  gum:
    path: "{sample}/gum"
    example: null
    settings: &tiny-networks { att-copy: *tiny, att-meta: *tiny, att-meta-plus: *tiny }
  wsj: { path: null, paragraphs: null }
  grec-msr: { path: "{sample}/grec-msr", test: null, settings: *tiny-networks }
  grec-neg: { path: "{sample}/grec-neg", test: null, settings: *tiny-networks }
  # These two have invented data too, and run if you enable them.
  grec-msr-2023:
    { enabled: false, path: "{sample}/grec-msr", lists: "{sample}/grec-msr-2023", settings: *tiny-networks }
  vareg: { enabled: false, path: "{sample}/vareg", split: { folds: 2 }, settings: *tiny-networks }
studies: # just large enough to try the pages
  webnlg:
    { systems: [rreg-s, ml-l, human], sizes: { seen: [0, 3, 1], unseen: [0, 3, 1] }, lists: 3, raters: 1, alpha: 0.05 }
  gum: { systems: [rreg-s, ml-l], texts: 5, lists: 2, raters: 1, alpha: 0.05 }
  grec-msr: { systems: [human, icsi-crf, base-rand], texts: 3, lists: 3, practice: 1 }
  grec-neg: { systems: [human, icsi-crf, base-rand], texts: 3, lists: 3, practice: 1 }
  grec-msr-reading: { systems: [human, icsi-crf, base-rand], texts: 3, lists: 3, raters: 1 }
