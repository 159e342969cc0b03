# The recipe of the shipped model `tiny`: under 500 kB at 8 bits.
# Export it with --dtype i8.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
network:
  tuples: ["01245", "0123", "4567", "1256", "569a", "0156", "0126", "4568", "4569", "0456", "1456", "0137"]
  radix: 12 # tells tiles apart up to 2048
objective:
  kind: risk
  goal: 4096 # so that the model can play on after the win
train:
  alpha: 8
  boost: 40
  lambda: 0.5
  coherence: true
  spawns: {2: 0.75, 4: 0.25} # more 4s than in play supply more danger to learn from
  spawns_share: 0.95
  moves: 300,000,000
steps:
  - share: 1 # a nudge toward the corner: small tuples otherwise settle for a weaker game along an edge
    set:
      objective:
        potential: {corner: 0.05}
  - share: 119
    set:
      objective:
        potential: {corner: 0}
      train:
        reset_coherence: true
        drills: {share: 0.985, moves: 40, back: 10}
  - share: 180 # a falling rate averages out the noise of the last games
    set:
      train:
        reset_coherence: false
        schedule: {kind: linear, final: 0.02}
validation:
  games: 10000
  every: 0s
