# The recipe of the shipped model `tiny`: `default` with tables that fit 500 kB at 8 bits.
# Export it with --dtype i8.
base: default
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
network:
  radix: 11 # tells tiles apart up to 1024, and `high` does the rest
  tuples:
    radix: ["01245", "01234", "0123", "4567", "1256", "569a", "0156", "0126", "4568", "4569", "0456", "1456"]
    high: ["0123", "0145"]
train:
  boost: 40
  moves: 300M
steps: # as in `default`, with more of a short budget for the first two
  - share: 1
    set:
      objective: {potential: {corner: 0.05}}
  - share: 14
    set:
      objective: {potential: {corner: 0}}
      train:
        reset_coherence: true
        drills: {share: 0.85, moves: 50, back: 5, focus: 1, surprise: true}
  - share: 105
    set:
      train:
        drills: {share: 0.98, moves: 40, back: 10, focus: 0.8, surprise: false}
        spawns_share: 0.95
        phases: [{from: 0, stretches: 1000}, {from: 2048, drills: 0.0005}]
  - share: 180
    set:
      train:
        reset_coherence: false
        schedule: {kind: linear, final: 0.02}
