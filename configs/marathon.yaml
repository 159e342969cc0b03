# The recipe of the shipped model `marathon`, which plays for the longest game.
# Export it with --dtype i8.
tuned_for: {rows: 4, columns: 4} # under other rules, what depends on them is derived
seed: 2 # the best of four after 30 million moves
workers: 1 # one worker gives the same weights on every machine
network:
  views:
    to512: [2, 4, 8, 16, 32, 64, 128, 256, 512] # a quarter faster than `low`, and no weaker
  tuples:
    high: &top ["012345", "012456"]
    mid: *top
    small: &long ["0123456", "1456789"]
    to512: ["012345", "456789", "012456", "45689a", "234569", "01259a"]
objective:
  kind: risk
  discount: 0.999
train:
  alpha: 6
  boost: 10
  lambda: 0.5
  sample: true
  coherence: true
  stretches: {share: 1, snake: 0.05} # a little practice on people's layouts, which the coach must judge
  drills: {share: 0.85, moves: 50, back: 5, focus: 1, surprise: true}
  spawns: {2: 0.8, 4: 0.2} # more 4s than in play supply more danger to learn from
  spawns_share: 0 # in the drills alone
  phases:
    - {from: 0, stretches: 3} # the win would otherwise get too little practice
    - {from: 2048}
  moves: 3,300,000,000
steps:
  - share: 20 # fewer tuples learn faster
  - share: 35 # and more can learn more
    set:
      network:
        tuples:
          high: *top
          mid: *top
          small: *long
          to512: ["012345", "456789", "012456", "45689a", "234569", "01259a", "134567", "01489a"]
      train:
        drills: {share: 0.9}
  - share: 45
    set:
      train:
        schedule: {kind: linear, final: 0.03} # a falling rate averages out the noise of the last games
validation:
  games: 300
  every: 0s
checkpoint:
  every: 5m
metrics:
  every: 30s
