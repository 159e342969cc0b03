# The recipe of the shipped model `marathon`, which plays for the score. It needs 850 MB of memory.
# Export it with --max-size 16MB.
workers: 1 # one worker gives the same weights on every machine
network:
  tuples: 4x6
  radix: 16
objective:
  kind: score
  downgrade: 32768 # a game that gets so far goes on as the one that the model knows, at 16384
train:
  alpha: 1
  lambda: 0.5
  coherence: true
  starts: {share: 0.9, back: 600} # most moves go to second tries at what was too hard
  moves: 5,000,000,000
steps:
  - share: 3
  - share: 2 # a falling rate averages out the noise of the last games
    set:
      train:
        starts: {share: 0.8}
        schedule: {kind: linear, final: 0.03}
validation:
  games: 300
  every: 0s
checkpoint:
  every: 10m
metrics:
  every: 30s
