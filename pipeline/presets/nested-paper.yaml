# SLC-DA's schedule for MRC-NER, for a GPU: 7 epochs on the source, and then 20 on the variants.
like: transfer-paper
run:
  folds: [GENIA, LitBank]
  methods: [direct-transfer-mrc, direct-transfer-mapped-mrc, no-augmentation-mrc, melm-mrc,
    slc-da-mrc, slc-da-mrc-no-structure, slc-da-mrc-no-label]
methods:
  slc-da-mrc:
    adapt: {epochs: 20, batch_size: 16, lr: 2.0e-5, support_copies: 0, select_on_support: true}
checkpoints:
  mrc:
    train: {epochs: 7, batch_size: 16, lr: 2.0e-5, negatives: 100, match_width: 2048}
