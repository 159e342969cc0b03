# Which learning rate suits a small network, with and without TD(λ)?
# 3 rates x 2 values of lambda x 3 seeds = 18 short runs.
base: szubert2014
set:
  train.episodes: 0
  train.moves: 5M # a budget in moves gives the same result on any machine
  metrics: {every: 0, every_moves: 100k} # and so do curves by moves
  validation.games: 500
grid:
  train.alpha: [0.05, 0.15, 0.45]
  train.lambda: [0, 0.5]
seeds: 3
eval:
  games: 1000
rank_by: score
target_win_rate: 20% # also shows how soon each setting wins one game in five
