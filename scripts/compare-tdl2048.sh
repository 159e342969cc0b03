#!/usr/bin/env bash
# Times rl2048 against TDL2048+ on the same work: the 4x6 network, radix 16, float32.
#
#   scripts/compare-tdl2048.sh PATH/TO/2048 [CASE...]
#
# The speed cases are td0, tc, 1-ply, 2-ply, 3-ply, purego (TD(0) without assembly), td0-2 (two threads), td0-touched
# and marathon (that recipe against the peer's tc), and all of them run by default. The case "learning" prints the score
# after 10,000 and 100,000 games instead. $PUREGO names a ready build without assembly, and pairs.sh has the other settings.
if [ ! -f "${1:-}" ] || [ ! -x "$1" ]; then
  echo "usage: $0 PATH/TO/2048 [CASE...]: the first argument must be the TDL2048+ program" >&2
  exit 2
fi
peer=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- td0 tc 1-ply 2-ply 3-ply purego td0-2 td0-touched marathon
# shellcheck source=scripts/pairs.sh
. "$(dirname "$0")/pairs.sh"

our_training() { training_speed "$rl2048" td0-4x6 "$@"; }
our_play() { playing_speed "$rl2048" "$work/same.safetensors" "$@"; }
# The peer, too, times its games alone. It prints a line for each thread, and their speeds add up.
peer_run() {
  paged "$peer" -n 4x6patt -s "$round" "$@" | awk '$1 ~ /^[0-9]+\/[0-9]+$/ { sum += $3 } END { if (!sum) exit 1; print sum }'
}
peer_play() { peer_run -i "$work/same.w" -d "$1p" -e "1x$2" "${@:3}"; }

same_weights() {
  [ ! -f "$work/same.safetensors" ] || return 0
  "$peer" -n 4x6patt -t 10 -s 1 -o "$work/same.w" >/dev/null
  "$rl2048" import "$work/same.w" --out "$work/same.safetensors" >/dev/null
}

ours() {
  case $1 in
  td0) our_training workers=1 train.episodes=10000 ;;
  # The peer writes all of its tables before it starts its clock. A start that is not quite 0 makes rl2048 do so too.
  td0-touched) our_training workers=1 train.episodes=10000 network.initial=0.001 ;;
  td0-2) our_training workers=2 train.episodes=20000 ;;
  tc) our_training workers=1 train.episodes=5000 train.coherence=true train.alpha=1 train.lambda=0.5 ;;
  marathon) training_speed "$rl2048" marathon train.moves=8M ;;
  purego) training_speed "${PUREGO:-$work/purego}" td0-4x6 workers=1 train.episodes=10000 ;;
  1-ply) our_play 1 5000 ;;
  2-ply) our_play 2 80 ;;
  3-ply) our_play 3 4 ;;
  esac
}

theirs() {
  case $1 in
  td0 | td0-touched | purego) peer_run -t 1x10000 ;;
  td0-2) peer_run -t 2x10000 -p 2 noshm ;; # its shared memory would bypass malloc's huge pages
  tc | marathon) peer_run -t 1x5000 -a 1 -l 0.5 ;;
  1-ply) peer_play 1 5000 ;;
  2-ply) peer_play 2 80 ;;
  3-ply) peer_play 3 4 -c 16M ;; # its transposition table pays from three plies
  esac
}

# Both networks are scored by rl2048, on the same games.
learning() {
  pages=huge
  for games in 10000 100000; do
    for round in $(seq "${PAIRS:-5}"); do
      our_training workers=1 train.episodes="$games" >/dev/null
      peer_run -t "1x$games" -o "$work/learned.w" >/dev/null
      "$rl2048" import "$work/learned.w" --out "$work/learned.safetensors" >/dev/null
      for model in "$work/run" "$work/learned.safetensors"; do
        "$rl2048" eval "$model" --games 3000 --json 2>"$work/log" | json mean_score
      done | paste -s
    done >"$work/rounds"
    # shellcheck disable=SC2016
    echo "mean score after $games games: rl2048 $(spread '$1' %.0f), TDL2048+ $(spread '$2' %.0f)"
  done
}

for name; do
  case $name in
  td0 | td0-2 | td0-touched | tc | marathon) ;;
  [123]-ply) same_weights ;;
  purego) [ -n "${PUREGO:-}" ] || build -tags purego -o "$work/purego" ;;
  learning)
    learning
    continue
    ;;
  *) echo "unknown case: $name" >&2 && exit 2 ;;
  esac
  compare "$name" TDL2048+
done
