# Everything that open data allows, however long it takes.
extra_tables: [transfer, language-transfer, webnlg-ablation, grec-msr-ablation]
corpora:
  webnlg:
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg,
      ml-l-plus, att-meta-plus, ranker, hybrid]
  gum:
    split: { folds: 5 }
    systems: &long-systems [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta,
      profilereg, att-meta-plus, ranker, hybrid]
  wsj:
    systems: *long-systems
  litbank:
    split: { folds: 5 }
    systems: [only-name, ferreira, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, ranker, hybrid]
  grec-msr:
    systems: [base-rand, base-freq, base-1st, base-name, cnts-type-g, cnts-prop-s, osu-b-all,
      osu-b-nonre, osu-n-nonre, is-g, udel, icsi-crf, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta,
      profilereg, att-meta-plus, ranker, hybrid]
  grec-neg:
    systems: [base-rand, base-freq, base-1st, base-name, udel-neg-1, udel-neg-2, udel-neg-3,
      icsi-crf, wlv-stand, wlv-bias, rreg-s, rreg-l, ml-s, ml-l, att-copy, att-meta, profilereg, ranker,
      hybrid]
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
