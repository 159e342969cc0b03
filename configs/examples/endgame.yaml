# Drills for 32768, and more tuples. It goes on where `rl2048 train marathon` ended. It needs 2.5 GB of memory.
network:
  from: runs/marathon/latest.safetensors # a checkpoint brings its coherence sums along
  tuples: ["012345", "456789", "012456", "45689a", "234569", "01259a", "134567", "01489a", "345678", "014567", "012356", "012458"]
  radix: 16
objective:
  kind: score
  downgrade: 16384
train:
  alpha: 1
  lambda: 0.5
  coherence: true
  starts: {share: 0.8, back: 600}
  time: 44m
steps:
  - share: 50
  - share: 9
    set:
      objective:
        downgrade_gap: 256 # the last moves before 32768 are played on the real board
      train:
        drills: {share: 0.99, moves: 200, pool: 1000}
  - share: 41
    set:
      objective:
        downgrade_gap: 512 # a longer endgame can be learned once its last part is
      train:
        drills: {share: 0.96, moves: 330}
        schedule: {kind: linear, final: 0.02}
validation:
  games: 300
  every: 0s
checkpoint:
  every: 15m
metrics:
  every: 30s
