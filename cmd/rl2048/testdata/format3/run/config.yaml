name: run
seed: 1
workers: 1
rules:
  rows: 4
  columns: 4
  goal: 2048
  four_chance: 0.1
objective:
  kind: risk
  goal: 0
  downgrade: 0
  downgrade_gap: 0
  phase_by: tile
  phases: []
network:
  kind: ntuple
  tuples:
    small:
      - [0, 1, 2]
    coarse:
      - [0, 1, 4, 5]
  views:
    coarse: [2, 32]
  symmetric: true
  radix: 16
  by_phase: false
  initial: 0
  from: ""
train:
  alpha: 4
  boost: 1
  lambda: 0.5
  n_step: 0
  coherence: true
  reset_coherence: false
  schedule:
    kind: constant
    final: 0.1
    moves: 0
  episodes: 60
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
    share: 0.3
    moves: 25
    back: 3
    pool: 20
    focus: 0.8
    surprise: true
  stretches:
    share: 1
    size: 64
    snake: 0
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
