name: mine
seed: 1
workers: 1
rules:
  rows: 3
  columns: 3
  goal: 256
  four_chance: 0.1
objective:
  kind: score
  goal: 0
  downgrade: 0
  downgrade_gap: 0
  phase_by: tile
  phases: []
network:
  kind: ntuple
  tuples:
    - [0]
  symmetric: true
  radix: 16
  by_phase: false
  initial: 0
  from: ""
train:
  alpha: 0.1
  boost: 1
  lambda: 0
  n_step: 0
  coherence: false
  reset_coherence: false
  schedule:
    kind: constant
    final: 0.1
    moves: 0
  episodes: 20
  moves: 0
  time: 0s
  interleave: 4
  merge_every: 0
  step_limit: 0
  starts:
    share: 0
    back: 100
    restart: 0
    tile: 0
    cycle: 0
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
