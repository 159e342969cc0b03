# A winning agent in a minute.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
network:
  tuples: # together, these views read every tile
    high: ["01234", "01245"]
    mid: ["01245"]
    upper: ["012456"]
    small: ["012345", "012456", "456789", "45689a"]
objective:
  kind: risk
  discount: 0.995
train:
  alpha: 8
  boost: 30 # safe boards have tiny errors, and need larger steps
  lambda: 0.5
  sample: true
  coherence: true
  schedule: {kind: linear, final: 0.05} # a falling rate averages out the noise of the last games
  drills: {share: 0.993, moves: 20, back: 4, focus: 0.6, surprise: true} # practice where the risk jumped
  phases: [{from: 2048, drills: 0.05}] # and a little of it after the win
  spawns: {2: 0.75, 4: 0.25} # more 4s than in play supply more danger to learn from
  spawns_share: 0.8
  merge_every: 400k # each core learns in tables of its own
  time: 50s
validation:
  games: 1000
