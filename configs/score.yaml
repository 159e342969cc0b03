# A high score in twenty minutes. It needs 2.5 GB of memory.
tuned_for: {rows: 4, columns: 4} # under other rules, what depends on them is derived
network:
  tuples: 4x6
  radix: 16
objective:
  kind: score
  downgrade: 16384 # what is learned on the way to 16384 serves again after it
train:
  alpha: 1
  lambda: 0.5
  coherence: true
  starts: {share: 0.9, back: 600} # most moves go to second tries at what was too hard
  time: 20m
steps:
  - share: 30 # four tuples learn twice as fast as eight
  - share: 25 # and eight can learn more
    set:
      network:
        tuples: ["012345", "456789", "012456", "45689a", "234569", "01259a", "134567", "01489a"]
  - share: 45
    set:
      train:
        starts: {share: 0.8}
        schedule: {kind: linear, final: 0.03} # a falling rate averages out the noise of the last games
validation:
  games: 1000
  every: 10m
checkpoint:
  every: 10m
metrics:
  every: 20s
