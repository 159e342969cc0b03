# The recipe of the shipped model `default`: as many 5-tuples as fit 4 MB at 8 bits.
# Export it with --dtype i8.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
network:
  tuples: ["01245", "01456", "01256", "12456", "12569", "4569a", "01234", "45678",
           "04567", "01235", "45679", "14567", "01248", "01259", "01246"]
  radix: 12 # tells tiles apart up to 2048
objective:
  kind: risk
  goal: 4096 # so that the model can play on after the win
train:
  alpha: 8
  boost: 50
  lambda: 0.5
  coherence: true
  spawns: {2: 0.75, 4: 0.25} # more 4s than in play supply more danger to learn from
  spawns_share: 0.95
  moves: 2,200,000,000
steps:
  - share: 1 # ordinary games first, to find out what is risky
  - share: 19
    set:
      train:
        drills: {share: 0.985, moves: 40, back: 10}
  - share: 30 # a falling rate averages out the noise of the last games
    set:
      train:
        schedule: {kind: linear, final: 0.02}
  - share: 60 # and again, from the full rate
validation:
  games: 20000
  every: 0s
checkpoint:
  every: 2m
metrics:
  every: 10s
