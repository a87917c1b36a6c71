# Few-NERD to two nested targets, with small models: 2,000 source sentences and 300 test sentences.
like: transfer
run:
  folds: [GENIA, LitBank]
  methods: [direct-transfer-mrc, direct-transfer-mapped-mrc, no-augmentation-mrc, melm-mrc,
    slc-da-mrc]
