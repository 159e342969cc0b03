# The recipe of the shipped model `marathon`, which plays for the score. It needs 1.7 GB of memory.
# Export it with --max-size 16MB.
tuned_for: {rows: 4, columns: 4} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
network:
  tuples: 4x6
  radix: 16
objective:
  kind: score
  downgrade: 32768 # a game that gets so far goes on with its large tiles halved
train:
  alpha: 1
  lambda: 0.5
  coherence: true
  starts: {share: 0.9, back: 600} # most moves go to second tries at what was too hard
  moves: 3,600,000,000
steps:
  - share: 21 # four tuples learn twice as fast as eight
  - share: 4.4 # and eight can learn more
    set:
      network:
        tuples: ["012345", "456789", "012456", "45689a", "234569", "01259a", "134567", "01489a"]
  - share: 10.6
    set:
      objective:
        downgrade: 16384 # what is learned on the way to 16384 then serves again after it, and the file needs fewer weights
      train:
        starts: {share: 0.8}
        schedule: {kind: linear, final: 0.03} # a falling rate averages out the noise of the last games
validation:
  games: 300
  every: 0s
checkpoint:
  every: 10m
metrics:
  every: 30s
