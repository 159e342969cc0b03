# A high score in twenty minutes: `marathon` on all cores, against the clock.
base: marathon
workers: 0
train: {moves: 0, time: 20m}
validation: {games: 1000}
