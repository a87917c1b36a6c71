# The starter corpus and a small encoder: a few minutes, with no data to download.
# Every preset starts from this one, so it sets each key that another changes.
run:
  folds: [travel]
  methods: [aal, protobert, simbert]
  conditions: [clean, attacked, attacked-query, context, random]
  shots: [1]
  seeds: [1]
  encoder: sentence-transformers/all-MiniLM-L6-v2
episodes: {target: 8, validation: 8, source: 40, source_shots: [1], ways: null, queries: 12}
methods:
  aal:
    adapt: {steps: 20, lr: 1.0e-4, head_lr: 1.0e-4}
checkpoints:
  aal:
    train: {steps: 150, validate_every: 50, lr: 1.0e-4}
  protobert:
    train: {steps: 150, validate_every: 50, lr: 1.0e-4}
  tagger:
    train: {steps: 150, validate_every: 50, lr: 1.0e-4}
augmenters:
  prompts:
    options: {top_n: 3}
