# A few seconds of `quick`, with the reward term that has done best: an early corner potential.
# docs/training.md explains it.
base: quick
workers: 1
train: {time: 0, moves: 10M, merge_every: 0}
steps:
  - share: 1 # an untrained agent plays by the potential, so it starts with its largest tile in a corner
    set: {objective.potential.corner: 0.1}
  - share: 19 # the habit stays, and the values become plain risks again
    set: {objective.potential.corner: 0}
