# Score on the 3x3 board, where the best possible mean is known: 5,468.49.
tuned_for: {rows: 3, columns: 3} # under other rules, what depends on them is derived
workers: 1 # one worker gives the same weights on every machine
rules: {rows: 3, columns: 3, goal: 512}
network:
  # Cells keep their numbers of the 4x4 grid, so the rows are 012, 456 and 89a.
  tuples: ["012456", "012458", "012459", "014569"]
  radix: 12
  initial: 6000 # above the best score, so that the agent tries what it has not seen
objective:
  kind: score
train:
  alpha: 0.3
  lambda: 0.5
  schedule: {kind: linear, final: 0.01}
  starts: {share: 0.6, back: 100} # a lost game is often tried again from before its end
  moves: 300,000,000
validation:
  games: 10000
  every: 0s
