# Whether several workers learn as much from each move as one. docs/training.md holds the results.
base: quick
set:
  train.time: 0
  train.moves: 30M
  validation.games: 0
grid:
  workers: [1, 2, 8]
seeds: 3
eval: {games: 15k, seed: 2, until_win: true}
