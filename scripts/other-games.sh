#!/usr/bin/env bash
# Trains a model for each game of the table in docs/other-games.md from its rules alone, and plays
# its i8 export against expectimax. Training goes by the clock, so keep the machine otherwise idle.
# It takes about half an hour on two cores.
#
# $RL2048 names a program to use in place of a fresh build.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rl2048=${RL2048:-$work/rl2048}
[ -n "${RL2048:-}" ] || go build -C "$(dirname "$0")/.." -o "$rl2048" ./cmd/rl2048

# game RULES GAMES GAMES_OF_THE_BASELINE
game() {
  rm -rf "$work/run"
  echo "rules: {$1}" | tee "$work/game.yaml"
  "$rl2048" train "$work/game.yaml" --out "$work/run" --json >/dev/null
  "$rl2048" export "$work/run" --dtype i8 --out "$work/game.safetensors"
  "$rl2048" eval "$work/game.safetensors" --games "$2" --until-win
  "$rl2048" eval "$work/game.safetensors" expectimax --games "$3" --until-win
}

game "rows: 2, columns: 2" 40k 1000
game "rows: 2, columns: 3" 40k 1000
game "rows: 2, columns: 4" 40k 1000
game "rows: 3, columns: 3" 40k 1000
game "rows: 3, columns: 4" 10k 300
game "rows: 4, columns: 4" 40k 100
game "four_chance: 0" 40k 100
game "rows: 4, columns: 5" 1000 100
game "rows: 5, columns: 5" 1000 50
game "rows: 6, columns: 6" 400 20
game "rows: 8, columns: 8" 400 10
