# `tiny` as first released, so that what was begun under it still resumes.
workers: 1
network:
  tuples: ["01245", "0123", "4567", "1256", "569a", "0156", "0126", "4568", "4569", "0456", "1456", "0137"]
  radix: 12
objective:
  kind: risk
  goal: 4096
train:
  alpha: 6
  boost: 20
  lambda: 0.5
  coherence: true
  moves: 200,000,000
steps:
  - share: 1
    set:
      objective:
        potential: {corner: 0.05}
  - share: 99
    set:
      objective:
        potential: {corner: 0}
      train:
        reset_coherence: true
  - share: 100
    set:
      train:
        reset_coherence: false
        schedule: {kind: linear, final: 0.05}
validation:
  games: 10000
  every: 0s
