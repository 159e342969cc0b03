# `quick` as first released, so that what was begun under it still resumes.
network:
  tuples: 4x5
  radix: 12
objective:
  kind: risk
  goal: 4096
train:
  alpha: 6
  boost: 20
  lambda: 0.5
  coherence: true
  time: 50s
validation:
  games: 5000
  every: 25s
