#!/usr/bin/env bash
# Trains rl2048 and TDL2048+ for the same time on two threads, and scores every network on the same games.
#
#   scripts/compare-score.sh PATH/TO/2048 [RECIPE...]
#
# The recipe "rl2048" is ours, and the table below has the peer's. Ours and the first three of those run by default.
# $TRAINING sets the seconds of each (1200), $GAMES the games that score it (5000), and $KEEP a folder for the networks.
if [ ! -f "${1:-}" ] || [ ! -x "$1" ]; then
  echo "usage: $0 PATH/TO/2048 [RECIPE...]: the first argument must be the TDL2048+ program" >&2
  exit 2
fi
peer=$(realpath "$1")
shift
[ $# -gt 0 ] || set -- rl2048 lambda restart eight
# shellcheck source=scripts/pairs.sh
. "$(dirname "$0")/pairs.sh"
pages=huge
seconds=${TRAINING:-1200}

# Each recipe is a list of phases: the percent of the time at which the phase ends, and the peer's options.
declare -A recipes=(
  [lambda]="85 -n 4x6patt -l 0.5 -a 1; 100 -n 4x6patt -l 0.5 -a 0.1 coherence"
  [restart]="85 -n 4x6patt -tt restart-backward -a 1; 100 -n 4x6patt -l 0.5 -a 0.1 coherence"
  [eight]="85 -n 8x6patt -l 0.5 -a 1; 100 -n 8x6patt -l 0.5 -a 0.1 coherence"
  [carousel]="85 -n 4x6patt -l 0.5 -b 2048 32768 -tt block-backward -a 1; 100 -n 4x6patt -l 0.5 -a 0.1 coherence"
  [optimistic]="70 -n 4x6patt=160000/norm -l 0.5 -a 0.1; 92 -n 4x6patt -l 0.5 -a 1; 100 -n 4x6patt -l 0.5 -a 0.1 coherence"
  [forward]="70 -n 4x6patt=160000/norm -a 0.1; 92 -n 4x6patt -a 1; 100 -n 4x6patt -a 0.1 coherence"
)
for name; do
  [ "$name" = rl2048 ] || [ -n "${recipes[$name]:-}" ] || { echo "unknown recipe: $name" >&2 && exit 2; }
done

# peer_round GAMES OPTION... plays so many more games on each thread, and prints the threads' mean milliseconds.
peer_round() {
  paged "$peer" -io "$work/peer.w" -t "2x$1" -p 2 noshm -s "$spent" "${@:2}" |
    awk '$1 ~ /^[0-9]+\/[0-9]+$/ { sum += $2; n++ } END { if (!n) exit 1; print int(sum / n) + 1 }'
}

# The peer counts games and has no time limit, so it trains in rounds, each sized by the speed of the last. Its file
# keeps the coherence between rounds, and loading and saving that file are not charged to it.
train_peer() {
  local spent=0 phases phase deadline games took aim
  rm -f "$work/peer.w"
  IFS=';' read -ra phases <<<"${recipes[$1]}"
  for phase in "${phases[@]}"; do
    read -ra phase <<<"$phase"
    deadline=$((seconds * 10 * phase[0])) games=100
    while ((spent < deadline)); do
      took=$(peer_round "$games" "${phase[@]:1}")
      spent=$((spent + took))
      aim=$(((deadline - spent) * 2 / 3 + 2000)) # games grow longer, so it aims short
      aim=$((aim < 2 * spent + 2000 ? aim : 2 * spent + 2000))
      games=$((games * aim / took + 1))
    done
  done
  "$rl2048" import "$work/peer.w" --tables shared --out "$model" >/dev/null
  trained=$((spent / 1000))
}

train_ours() {
  local began=$SECONDS
  "$rl2048" train score --out "$model" --set workers=2 --set train.time="${seconds}s" \
    --set validation.games=0 --set checkpoint.every=0 >"$work/log" 2>&1 || { cat "$work/log" >&2 && return 1; }
  trained=$((SECONDS - began))
}

for name; do
  model=${KEEP:-$work}/$name
  if [ "$name" = rl2048 ]; then train_ours; else model+=.safetensors && train_peer "$name"; fi
  echo "$name, trained for $trained s"
  # Downgrading helps the peer's networks, so they are scored with it too.
  agents=("$model")
  [ "$name" = rl2048 ] || agents+=("$model:downgrade=16384")
  "$rl2048" eval "${agents[@]}" --games "${GAMES:-5000}" --csv
  [ -n "${KEEP:-}" ] || rm -r "$model"
done
