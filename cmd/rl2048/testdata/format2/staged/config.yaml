name: staged
seed: 1
workers: 1
rules:
  rows: 4
  columns: 4
  goal: 2048
  four_chance: 0.1
objective:
  kind: score
  goal: 0
  downgrade: 128
  phase_by: tile
  phases: []
network:
  kind: ntuple
  tuples:
    - [0, 1, 2]
  symmetric: true
  radix: 8
  by_phase: false
  stages: [48]
  initial: 0
  from: ""
train:
  alpha: 0.1
  boost: 1
  lambda: 0
  n_step: 3
  coherence: false
  reset_coherence: false
  schedule:
    kind: constant
    final: 0.1
    moves: 0
  episodes: 30
  moves: 0
  time: 0s
  interleave: 1
  merge_every: 0
  step_limit: 0
  starts:
    share: 1
    back: 100
    restart: 0
    tile: 0
    cycle: 32
    file: ""
  drills:
    share: 0
    moves: 25
    back: 3
    pool: 20000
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
