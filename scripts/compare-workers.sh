#!/usr/bin/env bash
# Times several workers against one, on the same work for each worker.
#
#   scripts/compare-workers.sh [CASE...]
#
# The cases are quick, marathon and td0-4x6, and all run by default. $WORKERS sets their number (2), and pairs.sh has more settings.
[ $# -gt 0 ] || set -- quick marathon td0-4x6
# shellcheck source=scripts/pairs.sh
. "$(dirname "$0")/pairs.sh"

# measure WORKERS CASE
measure() {
  case $2 in
  quick) training_speed "$rl2048" quick workers="$1" train.time=0 train.moves=$((10 * $1))M ;;
  marathon) training_speed "$rl2048" marathon workers="$1" train.moves=$((8 * $1))M ;;
  td0-4x6) training_speed "$rl2048" td0-4x6 workers="$1" train.episodes=$((10000 * $1)) ;;
  *) echo "unknown case: $2" >&2 && return 2 ;;
  esac
}
ours() { measure "${WORKERS:-2}" "$1"; }
theirs() { measure 1 "$1"; }

for name; do compare "$name" "one worker"; done
