# `default` as first released, so that what was begun under it still resumes.
workers: 1
network:
  tuples: ["01245", "01456", "01256", "12456", "12569", "4569a", "01234", "45678",
           "04567", "01235", "45679", "14567", "01248", "01259", "01246"]
  radix: 12
objective:
  kind: risk
  goal: 4096
train:
  alpha: 7
  boost: 20
  lambda: 0.5
  coherence: true
  moves: 1,500,000,000
steps:
  - share: 0.5
  - share: 0.5
    set:
      train:
        schedule: {kind: linear, final: 0.05}
validation:
  games: 10000
  every: 5m
metrics:
  every: 10s
