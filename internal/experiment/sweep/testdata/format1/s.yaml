# The folder `out` is from the first release: rl2048 sweep s.yaml --out out
base: quick
set: {train.time: 0, train.episodes: 5, validation.games: 0, network.tuples: [[0]], rules.goal: 128, objective.goal: 256}
grid: {train.lambda: [0, 0.5]}
eval: {games: 5}
