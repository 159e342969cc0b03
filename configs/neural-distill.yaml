# The shipped model `neural`: a net that learns the values and the moves of `tiny`.
# Export it with --dtype i8.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # the same weights on every run
network:
  kind: neural
  inputs: pairs
  hidden: [128, 32]
  radix: 16
  initial: 6 # near the usual logit; a long climb from 0 leaves many units dead
objective: # the teacher's
  kind: risk
  discount: 0.995
train:
  moves: 25M
  schedule: {kind: linear, final: 0.02}
  starts: {share: 0.7, back: 60} # a lost game is often tried again from shortly before its end
  stretches: {share: 1}
  phases: [{from: 0, stretches: 100}, {from: 2048}] # the win comes before playing on
  spawns: {2: 0.8, 4: 0.2} # more 4s than in play supply more danger to learn from
  spawns_share: 0.7
  neural:
    teacher: tiny
    teacher_share: 0.25 # the net plays the other games, and so meets its own mistakes
    rate: 0.003
    batch: 1024
    replay: 200k
validation:
  by: wins
  games: 2000
  every: 0 # the rate falls, so the last weights are the best
