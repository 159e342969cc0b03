# A few seconds of `quick`, with the reward term that has done best: an early corner potential.
# docs/training.md explains it.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1
network:
  tuples: 4x5
  radix: 12
objective:
  kind: risk
  goal: 4096
train:
  alpha: 8
  boost: 20
  lambda: 0.5
  coherence: true
  schedule: {kind: linear, final: 0.05}
  drills: {share: 0.985, moves: 40, back: 10} # only from boards before the win
  spawns: {2: 0.75, 4: 0.25}
  spawns_share: 0.8
  moves: 10M
steps:
  - share: 1 # an untrained agent plays by the potential, so it starts with its largest tile in a corner
    set: {objective.potential.corner: 0.1}
  - share: 19 # the habit stays, and the values become plain risks again
    set: {objective.potential.corner: 0}
