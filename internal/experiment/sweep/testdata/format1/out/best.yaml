name: train.lambda=0.5
seed: 1
workers: 1
rules:
  rows: 4
  columns: 4
  goal: 128
  four_chance: 0.1
objective:
  kind: risk
  goal: 256
  phase_by: tile
  phases: []
network:
  kind: ntuple
  tuples:
    - [0]
  symmetric: true
  radix: 12
  by_phase: false
  initial: 0
  from: ""
train:
  alpha: 6
  boost: 20
  lambda: 0.5
  coherence: true
  reset_coherence: false
  schedule:
    kind: constant
    final: 0.1
    moves: 0
  episodes: 5
  moves: 0
  time: 0s
  interleave: 4
  step_limit: 0
  starts:
    share: 0
    back: 100
    tile: 0
    file: ""
steps: []
validation:
  games: 0
  every: 25s
checkpoint:
  every: 1m0s
metrics:
  every: 2s
