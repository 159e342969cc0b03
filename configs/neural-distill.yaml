# The shipped model `neural`: a net that learns the values and the moves of `default`.
# docs/config.md explains the keys.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # the same weights on every run
network:
  kind: neural
  inputs: pairs
  hidden: [128, 32]
  radix: 12 # tells tiles apart up to 2048, as the teacher does
  initial: 6 # near the usual logit; a long climb from 0 leaves many units dead
objective: # the teacher's, apart from the goal
  kind: risk
  goal: 4096
train:
  moves: 25M
  schedule: {kind: linear, final: 0.02}
  starts: {share: 0.7, back: 60} # a lost game is often tried again from shortly before its end
  neural:
    teacher: default
    teacher_share: 0.25 # the net plays the other games, and so meets its own mistakes
    rate: 0.003
    batch: 1024
    replay: 200k
validation:
  games: 2000
  every: 0 # the rate falls, so the last weights are the best
