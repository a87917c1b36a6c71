# `snips` with the default method alone and no attack: the README's first figures.
like: snips
run:
  methods: [hardshot]
  conditions: [clean]
