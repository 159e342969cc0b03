# The recipe of the shipped model `default`: as many 5-tuples as fit 4 MB at 8 bits.
# Export it with --dtype i8.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
network:
  tuples: ["01245", "01456", "01256", "12456", "12569", "4569a", "01234", "45678", "04567", "01235",
           "45679", "14567", "01248", "01259", "01246", "01567", "01267", "14569", "0156a", "4568a"]
  radix: 11 # tells apart all tiles below 2048
  after_goal: # a sixth of the weights plays on after the win, and reads every tile
    small: ["012456", "45678", "4569a", "01234"]
    upper: ["01245", "01234", "12569", "01456"]
    mid: ["01245", "01234"]
    high: ["01245", "01234"]
objective:
  kind: risk
  goal: 2048
train:
  alpha: 8
  boost: 50
  lambda: 0.5
  coherence: true
  spawns: {2: 0.75, 4: 0.25} # more 4s than in play supply more danger to learn from
  spawns_share: 0.95
  moves: 2,700,000,000
steps:
  - share: 1 # ordinary games first, to find out what is risky
  - share: 59
    set:
      train:
        drills: {share: 0.985, moves: 40, back: 10}
  - share: 192 # a falling rate averages out the noise of the last games
    set:
      train:
        schedule: {kind: linear, final: 0.02}
  - share: 18 # the rest of the game
    set:
      objective: {discount: 0.998}
      train:
        after_goal: true
        boost: 10
        sample: true
        stretches: {share: 1}
        drills: {share: 0.85, moves: 50, back: 5, focus: 1, surprise: true}
        spawns_share: 0
validation:
  by: wins
  games: 1000
  every: 0s
checkpoint:
  every: 2m
metrics:
  every: 30s
