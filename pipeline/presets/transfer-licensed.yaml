# SLC-DA's own flat set-up. It needs your copies of OntoNotes and I2B2: see docs/data.md.
like: transfer-paper
run:
  folds: [OntoNotes-CoNLL, OntoNotes-WNUT, I2B2, OntoNotes-GUM]
