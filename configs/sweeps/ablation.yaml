# What each part of `quick` adds at equal moves, and whether several workers learn as well as one.
# docs/training.md explains the techniques.
base: quick
set:
  train.time: 0
  train.moves: 30M
  validation.games: 0
variants:
  score:
    {objective.kind: score, objective.discount: 1, train.alpha: 1, train.boost: 1, train.drills.share: 0, train.spawns: {}}
  risk: {train.drills.share: 0, train.spawns: {}}
  harder-spawns: {train.drills.share: 0}
  drills: {train.spawns: {}}
  quick: # drills and harder spawns
  spawns-at-1024:
    train.spawns: {}
    train.phases: [{from: 1024, spawns: {2: 0.75, 4: 0.25}}, {from: 2048, drills: 0.05}]
  2-workers: {workers: 2}
  8-workers: {workers: 8}
seeds: 3
eval: {games: 10k, seed: 2, until_win: true}
