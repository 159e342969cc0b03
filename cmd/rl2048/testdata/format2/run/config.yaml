name: wide
seed: 1
workers: 1
rules:
  rows: 2
  columns: 5
  goal: 256
  four_chance: 0.1
  spawns: {2: 0.8, 4: 0.1, 8: 0.1}
objective:
  kind: risk
  goal: 0
  phase_by: tile
  phases: []
network:
  kind: ntuple
  tuples:
    - [0, 1]
    - [2, 7]
  symmetric: true
  radix: 17
  by_phase: false
  initial: 0
  from: ""
train:
  alpha: 2
  boost: 1
  lambda: 0
  coherence: false
  reset_coherence: false
  schedule:
    kind: constant
    final: 0.1
    moves: 0
  episodes: 50
  moves: 0
  time: 0s
  interleave: 4
  merge_every: 0
  step_limit: 0
  starts:
    share: 0
    back: 100
    tile: 0
    file: ""
  drills:
    share: 0.5
    moves: 25
    back: 3
    pool: 5
    focus: 0.8
  spawns_share: 0.9
  crowding: 0
steps: []
validation:
  games: 0
  every: 1m0s
checkpoint:
  every: 1m0s
metrics:
  every: 2s
