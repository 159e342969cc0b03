# The shipped model for the 5x5 board: see models/5x5.md.
tuned_for: {rows: 5, columns: 5, goal: 65536} # under other rules, what depends on them is derived
workers: 1
rules: {rows: 5, columns: 5, goal: 65536}
network:
  # The cells are 0 to 4 in the top row, 5 to 9 in the next, and so on.
  tuples:
    - [0, 1, 2, 3, 4]
    - [0, 1, 2, 5, 6]
    - [1, 2, 3, 6, 7]
    - [0, 1, 2, 3]
    - [5, 6, 7, 8]
    - [10, 11, 12, 13]
    - [0, 1, 5, 6]
    - [6, 7, 11, 12]
  radix: 16 # the move that makes the goal needs no network, and three tuples of five cells then fit in 4 MB
objective:
  kind: risk
  goal: 65536
  discount: 0.995
train:
  alpha: 10
  boost: 60
  lambda: 0.5
  coherence: true
  moves: 480M
  drills: {share: 0.997, moves: 80, back: 25}
  starts: {share: 0.5, tile: 16384} # the first 7,500 moves of a game have little to teach
steps:
  - share: 3
  - share: 2
    set: {train.schedule: {kind: linear, final: 0.05}}
validation: {games: 0}
checkpoint: {every: 5m}
