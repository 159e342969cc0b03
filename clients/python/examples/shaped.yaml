# The game's points, and a potential for tidy boards that grows with the tiles.
objective:
  kind: score
  discount: 0.99 # the learner's own, or the potential would change which policy is best
  phases:
    - {from: 0, potential: {monotonicity: 2, empty: 2, corner: 8}}
    - {from: 128, potential: {monotonicity: 4, empty: 4, corner: 16}}
