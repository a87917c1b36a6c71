# SLC-DA's schedule, for a GPU. Nothing is trained ahead: each support meets the whole source.
like: transfer
run:
  methods: [direct-transfer, direct-transfer-mapped, no-augmentation, melm, slc-da,
    slc-da-no-structure, slc-da-no-label]
  shots: [1, 5]
  seeds: [1, 2, 3, 4, 5]
  encoder: google-bert/bert-base-cased
episodes: {target: all, source_sentences: all, test_sentences: all}
methods:
  slc-da:
    checkpoint: crf-untrained
    adapt: {epochs: 5, batch_size: 32, lr: 5.0e-5, head_lr: 5.0e-5, replay: all, support_copies: 0,
      select_on_support: true}
checkpoints:
  crf:
    train: {epochs: 5, batch_size: 32, lr: 5.0e-5}
augmenters:
  slc:
    masked_lm: google-bert/bert-base-cased
    train: {steps: 0}
    options:
      variants: 125
      tune: {epochs: 20, batch_size: 16, lr: 1.0e-5, head_lr: 1.0e-5, replay: all}
