# A high score in half an hour. It needs 850 MB of memory.
network:
  tuples: 4x6
  radix: 16
objective:
  kind: score
train:
  alpha: 1
  lambda: 0.5
  coherence: true
  time: 30m
steps:
  - share: 0.15
  - share: 0.7 # the way to 8192 is learned by now, and the score is made after it
    set:
      train:
        starts: {share: 0.7, tile: 8192}
  - share: 0.15 # a falling rate averages out the noise of the last games
    set:
      train:
        starts: {share: 0.4}
        schedule: {kind: linear, final: 0.05}
validation:
  games: 1000
  every: 10m
checkpoint:
  every: 10m
metrics:
  every: 20s
