# The techniques for high scores, at equal time on one core. docs/config.md explains their keys.
# Runs this short seldom pass 16384, so stages and downgrading begin a tile lower than in a long run.
base: td0-4x6
set:
  workers: 1
  train: {episodes: 0, time: 100s, alpha: 1, lambda: 0.5, coherence: true}
  steps: [{share: 4}, {share: 1, set: {train.schedule: {kind: linear, final: 0.05}}}]
  validation.games: 0
  checkpoint.every: 0
variants:
  restart: {train.starts: {share: 1, restart: 0.5}}
  cycle: {train.starts: {share: 1, cycle: 2048}}
  back: {train.starts: {share: 0.9, back: 600}}
  cycle+downgrade: {train.starts: {share: 1, cycle: 2048}, objective.downgrade: 16384}
  cycle+stages: {train.starts: {share: 1, cycle: 2048}, network.stages: [8192]}
  cycle+n-step: {train.starts: {share: 1, cycle: 2048}, train.lambda: 0, train.n_step: 3}
  plain:
rank_by: score
eval: {games: 600, seed: 2}
