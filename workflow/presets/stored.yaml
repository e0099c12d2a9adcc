# The tables from the stored runs, with no training. A system that has no stored run is left out.
baselines: stored
extra_tables: [transfer, language-transfer, webnlg-ablation, grec-msr-ablation]
corpora:
  webnlg:
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg,
      ml-l-plus, att-meta-plus, ranker, hybrid, plm]
  gum:
    split: &folds { folds: 5 }
    resolvers: [] # they read the default split; their chains for every text would be too large
    systems: &long-systems [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta,
      att-meta-plus, ranker, hybrid]
  gum-default: { enabled: true, systems: *long-systems }
  gum-random-genders: { enabled: true, split: *folds }
  wsj: { enabled: false }
  litbank:
    split: *folds
    resolvers: []
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, ranker, hybrid]
  grec-msr:
    systems: [base-rand, base-freq, base-1st, base-name, cnts-type-g, cnts-prop-s, osu-b-all,
      osu-b-nonre, osu-n-nonre, is-g, udel, icsi-crf, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta,
      att-meta-plus, ranker, hybrid]
  grec-neg: { enabled: false }
  grec-msr-2023:
    systems: [ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker, hybrid]
  vareg:
    systems: [variation-bayes, ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker, hybrid]
  openboek: &with-words
    enabled: true
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-meta, att-meta-plus, ranker, hybrid]
  pcc: *with-words
  korkor:
    enabled: true
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, ranker, hybrid]
studies:
  gum: { splits: [test] } # in folds, every document is a test document
