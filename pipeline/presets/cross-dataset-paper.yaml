# The paper's protocol on Cross-Dataset, for a GPU, with its four ablations.
# Validation episodes are drawn from Few-NERD, five types each.
like: snips-paper
run:
  folds: [News, Wiki, Social]
  methods: [aal, aal-domain, aal-no-domain-prototypes, aal-no-base-prototypes,
    aal-no-context-prompt, aal-no-prompts, protobert, simbert, nnshot, structshot]
episodes: {ways: 5}
augmenters:
  prompts:
    options: {top_n: 10}
