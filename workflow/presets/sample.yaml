# The whole workflow on tiny invented corpora, with no download. {sample} is workflow/sample.
roles: rule
corpora:
  webnlg:
    path: "{sample}/webnlg"
    entities: "{sample}/webnlg-entities"
  gum:
    path: "{sample}/gum"
  wsj: { path: null, paragraphs: null }
systems:
  ml-s: &few-trees { iterations: 40 }
  ml-l: *few-trees
  att-copy: &tiny
    { embedding_size: 24, hidden_size: 24, batch_size: 16, learning_rate: 0.03, epochs: 10, patience: 10 }
  att-meta: *tiny
  profilereg: { <<: *tiny, character_size: 8, character_hidden_size: 8 }
