# The recipe of the shipped model `5x5`. Export it with --dtype i8.
tuned_for: {rows: 5, columns: 5, goal: 65536} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
rules: {rows: 5, columns: 5, goal: 65536}
network:
  views:
    top: [2048, 4096, 8192, 16384, 32768, 65536, 131072]
    tops: [2, 256, 512, 1024, 2048, 4096, 8192]
  # The cells are 0 to 4 in the top row, 5 to 9 in the next, and so on.
  tuples:
    top: [[0, 1, 2, 5, 6, 7], [0, 1, 2, 3, 4, 5], [1, 2, 3, 6, 7, 8]]
    tops: [[0, 1, 2, 5, 6, 7], [1, 2, 3, 6, 7, 8], [0, 1, 2, 3, 4, 5]]
    upper: [[0, 1, 2, 5, 6, 7], [1, 2, 3, 6, 7, 8], [6, 7, 8, 11, 12, 13], [0, 1, 2, 3, 4, 5]]
    small: [[0, 1, 2, 5, 6, 7], [1, 2, 3, 6, 7, 8], [6, 7, 8, 11, 12, 13], [0, 1, 2, 3, 4, 5], [5, 6, 7, 8, 9], [10, 11, 12, 13, 14]]
objective:
  kind: risk
  discount: 0.997
train:
  alpha: 8
  boost: 50
  lambda: 0.5
  sample: true
  coherence: true
  stretches: {share: 1}
  drills: {share: 0.96, moves: 50, back: 10, focus: 0.7, surprise: true}
  phases: # the goal comes before playing on
    - {from: 0, stretches: 5}
    - {from: 65536, drills: 0.1}
  moves: 2,000,000,000
steps:
  - share: 2
  - share: 3 # a falling rate averages out the noise of the last games
    set: {train.schedule: {kind: linear, final: 0.03}}
validation: {games: 0}
checkpoint: {every: 5m}
