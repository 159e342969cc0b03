#!/usr/bin/env bash
# Times rl2048 against another build of itself, on the shipped model `default` and on the recipe `quick`.
#
#   scripts/compare-release.sh PATH/TO/rl2048 [CASE...]
#
# The cases are 1-ply, 2-ply, auto and quick, and all of them run by default. Both programs play the other build's
# `default`, and train by the same settings. Under auto, each has its own limits. pairs.sh has more settings.
if [ ! -f "${1:-}" ] || [ ! -x "$1" ]; then
  echo "usage: $0 PATH/TO/rl2048 [CASE...]: the first argument must be the other build" >&2
  exit 2
fi
release=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- 1-ply 2-ply auto quick
# shellcheck source=scripts/pairs.sh
. "$(dirname "$0")/pairs.sh"

"$release" export default --dtype i8 --out "$work/default.safetensors" >/dev/null
cat >"$work/quick.yaml" <<YAML
network: {tuples: 4x5, radix: 12}
objective: {kind: risk, goal: 4096}
train: {alpha: 6, boost: 20, lambda: 0.5, coherence: true, moves: 5000000}
YAML

measure() {
  case $2 in
  1-ply) playing_speed "$1" "$work/default.safetensors" 1 1000 ;;
  2-ply) playing_speed "$1" "$work/default.safetensors" 2 10 ;;
  auto) playing_speed "$1" "$work/default.safetensors" auto 10 ;;
  quick) training_speed "$1" "$work/quick.yaml" workers=1 ;;
  *) echo "unknown case: $2" >&2 && return 2 ;;
  esac
}
ours() { measure "$rl2048" "$1"; }
theirs() { measure "$release" "$1"; }

for name; do compare "$name" "the other build"; done
