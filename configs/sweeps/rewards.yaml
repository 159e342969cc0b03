# Each reward term at a weak and a strong setting, on top of `quick`. docs/training.md sums up the results.
base: quick
set:
  train.time: 0
  train.moves: 10M
  validation.games: 0
variants:
  none:
  corner-first-0.02:
    steps: [{share: 1, set: {objective.potential.corner: 0.02}}, {share: 19, set: {objective.potential.corner: 0}}]
  corner-first-0.1:
    steps: [{share: 1, set: {objective.potential.corner: 0.1}}, {share: 19, set: {objective.potential.corner: 0}}]
  empty-1e-5: {objective.potential.empty: 1e-5}
  empty-1e-3: {objective.potential.empty: 1e-3}
  order-1e-6: {objective.potential: {smoothness: 1e-6, monotonicity: 1e-6}}
  order-1e-4: {objective.potential: {smoothness: 1e-4, monotonicity: 1e-4}}
  crowding-at-1024-0.002: {train.phases: [{from: 1024, crowding: 0.002}]}
  crowding-at-1024-0.02: {train.phases: [{from: 1024, crowding: 0.02}]}
  milestone-at-1024-0.001: {objective.phases: [{from: 1024, milestone: 0.001}]}
  milestone-at-1024-0.01: {objective.phases: [{from: 1024, milestone: 0.01}]}
  discount-below-512-0.98: {objective.phases: [{from: 0, discount: 0.98}, {from: 512}]}
  discount-at-1024-0.998: {objective.phases: [{from: 1024, discount: 0.998}]}
  penalty-after-win-0.3: {objective.phases: [{from: 2048, loss_penalty: 0.3}]}
seeds: 3
target_win_rate: 0.8
eval: {games: 4k, seed: 2, until_win: true}
