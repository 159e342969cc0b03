# A winning agent in a minute.
tuned_for: {rows: 4, columns: 4, goal: 2048} # under other rules, what depends on them is derived
network:
  tuples: 4x5
  radix: 12 # tells tiles apart up to 2048
objective:
  kind: risk
  goal: 4096 # so that the model can play on after the win
train:
  alpha: 8
  boost: 20 # safe boards have tiny errors, and need larger steps
  lambda: 0.5
  coherence: true
  schedule: {kind: linear, final: 0.05} # a falling rate averages out the noise of the last games
  drills: {share: 0.985, moves: 40, back: 10} # most moves go to the few boards that are risky
  spawns: {2: 0.75, 4: 0.25} # more 4s than in play supply more danger to learn from
  spawns_share: 0.8
  merge_every: 400k # each core learns in tables of its own
  time: 50s
validation:
  games: 1000
