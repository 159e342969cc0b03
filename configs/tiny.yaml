# The recipe of the shipped model `tiny`: under 500 kB at 8 bits.
# Export it with --dtype i8.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
network:
  radix: 11 # tells tiles apart up to 1024, and `high` does the rest
  tuples:
    radix: ["01245", "01234", "0123", "4567", "1256", "569a", "0156", "0126", "4568", "4569", "0456", "1456"]
    high: ["0123", "0145"]
objective:
  kind: risk
  discount: 0.995
train:
  alpha: 8
  boost: 40
  lambda: 0.5
  sample: true
  coherence: true
  stretches: {share: 1}
  spawns: {2: 0.75, 4: 0.25} # more 4s than in play supply more danger to learn from
  spawns_share: 0
  moves: 300M
steps:
  - share: 1 # a nudge toward the corner: small tuples otherwise settle for a weaker game along an edge
    set:
      objective: {potential: {corner: 0.05}}
  - share: 14 # the whole game
    set:
      objective: {potential: {corner: 0}}
      train:
        reset_coherence: true
        drills: {share: 0.85, moves: 50, back: 5, focus: 1, surprise: true}
  - share: 105 # the win, with a little of the rest
    set:
      train:
        drills: {share: 0.98, moves: 40, back: 10, focus: 0.8, surprise: false}
        spawns_share: 0.95
        phases: [{from: 0, stretches: 1000}, {from: 2048, drills: 0.0005}]
  - share: 180 # a falling rate averages out the noise of the last games
    set:
      train:
        reset_coherence: false
        schedule: {kind: linear, final: 0.02}
validation:
  by: wins
  games: 1000
  every: 0s
checkpoint:
  every: 5m
metrics:
  every: 30s
