name: quick
seed: 1
workers: 1
rules:
  rows: 4
  columns: 4
  goal: 2048
  four_chance: 0.1
objective:
  kind: risk
  goal: 4096
  downgrade: 0
  downgrade_gap: 0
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
  alpha: 8
  boost: 20
  lambda: 0.5
  n_step: 0
  coherence: true
  reset_coherence: false
  schedule:
    kind: linear
    final: 0.05
    moves: 0
  episodes: 20
  moves: 0
  time: 50s
  interleave: 4
  merge_every: 400000
  step_limit: 0
  starts:
    share: 0
    back: 100
    restart: 0
    tile: 0
    cycle: 0
    file: ""
  drills:
    share: 0.985
    moves: 40
    back: 10
    pool: 20000
    focus: 0.8
  spawns: {2: 0.75, 4: 0.25}
  spawns_share: 0.8
  crowding: 0
steps: []
validation:
  games: 0
  every: 1m0s
checkpoint:
  every: 1m0s
metrics:
  every: 2s
