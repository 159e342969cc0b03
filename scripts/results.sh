#!/usr/bin/env bash
# Makes the README's table of results again. It takes about an hour on two cores, and
# `quick` has a budget in time, so keep the machine otherwise idle for the first minute.
#
#   scripts/results.sh [ROW...]
#
# The rows are quick, default, default-auto, tiny, neural, 5x5 and winfirst, and all of them run by default,
# as does marathon, which prints its scores apart.
# $RL2048 names a program to use in place of a fresh build.
set -euo pipefail
[ $# -gt 0 ] || set -- quick default default-auto tiny neural 5x5 winfirst marathon

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rl2048=${RL2048:-$work/rl2048}
[ -n "${RL2048:-}" ] || go build -C "$(dirname "$0")/.." -o "$rl2048" ./cmd/rl2048

# row NAME AGENT GAMES [FLAG...]
row() {
  "$rl2048" eval "$2" --games "$3" --until-win --csv "${@:4}" | awk -F, -v name="$1" '
    NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
    NR == 2 { printf "| %s | %.4f%% (%.4f to %.4f) | %d | %d |\n", name, 100 * $at["win_rate"],
      100 * $at["win_rate_low"], 100 * $at["win_rate_high"], $at["games"] - $at["wins"], $at["games"] }'
}

echo "| Agent | Wins (95% interval) | Lost | Test games |"
echo "|---|--:|--:|--:|"
for name; do
  case $name in
  quick) "$rl2048" train quick --out "$work/quick" --json >&2 && row quick "$work/quick" 30k --seed 2 ;;
  default) row default default 1M --seed 3 ;;
  default-auto) row "default, auto" default:depth=auto 1M --seed 3 ;;
  tiny) row tiny tiny 100k ;;
  neural) row neural neural 10k ;;
  5x5) row 5x5 5x5 1000 --seed 2 ;;
  winfirst) row winfirst winfirst 10k ;;
  marathon) "$rl2048" eval marathon --games 2000 --seed 2 >&2 && "$rl2048" eval marathon --games 600 --seed 3 --depth auto >&2 ;;
  *) echo "unknown row: $name" >&2 && exit 2 ;;
  esac
done
