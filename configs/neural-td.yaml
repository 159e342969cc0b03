# A small neural net that learns from its own play alone. docs/config.md explains the keys.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # the same weights on every run
network:
  kind: neural
  inputs: pairs
  hidden: [64, 32]
  radix: 16
  initial: 4 # near the usual logit; a long climb from 0 leaves many units dead
objective:
  kind: risk
train:
  lambda: 0.5
  moves: 25M
  schedule: {kind: linear, final: 0.02}
  neural:
    rate: 0.002
    batch: 256
    replay: 50k
validation:
  games: 2000
