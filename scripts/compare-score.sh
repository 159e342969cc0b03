#!/usr/bin/env bash
# Trains rl2048 and TDL2048+ for the same times on two threads, scores every network on the same games, and plots that.
#
#   scripts/compare-score.sh PATH/TO/2048 [RECIPE...]
#
# The recipe "rl2048" is ours, and the table below has the peer's. Ours and the first three of those run by default.
# $TRAINING lists the seconds of each run ("15 60 240 1200"), and $GAMES sets the games that score it (2000).
# The folder $OUT (strength) gathers the results of all calls in runs.csv. Its strength.svg shows each program's best
# run of each length.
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
out=${OUT:-strength} model=$work/model.safetensors
mkdir -p "$out"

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

# peer_round GAMES OPTION... plays so many more games on each thread, and prints the threads' mean milliseconds and their moves.
peer_round() {
  paged "$peer" -io "$work/peer.w" -t "2x$1" -p 2 noshm -s "$spent" "${@:2}" |
    awk '$1 ~ /^[0-9]+\/[0-9]+$/ { sum += $2; moves += $2 * $3 / 1000; n++ } END { if (!n) exit 1; printf "%d %.0f\n", sum / n + 1, moves }'
}

# The peer counts games and has no time limit, so it trains in rounds, each sized by the speed of the last. Its file
# keeps the coherence between rounds, and loading and saving that file are not charged to it.
train_peer() {
  local spent=0 phases phase deadline games round took aim
  moves=0
  rm -f "$work/peer.w"
  IFS=';' read -ra phases <<<"${recipes[$1]}"
  for phase in "${phases[@]}"; do
    read -ra phase <<<"$phase"
    deadline=$((seconds * 10 * phase[0])) games=100
    while ((spent < deadline)); do
      round=$(peer_round "$games" "${phase[@]:1}")
      took=${round% *}
      spent=$((spent + took)) moves=$((moves + ${round#* }))
      aim=$(((deadline - spent) * 2 / 3 + 25 * seconds)) # games grow longer, so it aims short
      aim=$((aim < 2 * spent + 2000 ? aim : 2 * spent + 2000))
      games=$((games * aim / took + 1))
    done
  done
  "$rl2048" import "$work/peer.w" --tables shared --out "$model" >/dev/null
  trained=$((spent / 1000))
}

train_ours() {
  local totals
  rm -rf "$work/run"
  totals=$("$rl2048" train score --out "$work/run" --json --set workers=2 --set train.time="${seconds}s" \
    --set validation.games=0 --set checkpoint.every=0 2>"$work/log") || { cat "$work/log" >&2 && return 1; }
  trained=$(json train_seconds <<<"$totals") moves=$(json moves <<<"$totals")
}

# score PROGRAM RECIPE AGENT adds a line to runs.csv.
score() {
  "$rl2048" eval "$3" --games "${GAMES:-2000}" --csv 2>"$work/log" | awk -F, -v run="$1,$2,$seconds,$trained,$moves" '
    NR == 1 { for (i = 1; i <= NF; i++) at[$i] = i }
    NR == 2 { printf "%s,%d,%.0f,%.0f\n", run, $at["games"], $at["mean_score"], $at["mean_score_high"] - $at["mean_score"] }' |
    tee -a "$out/runs.csv"
}

[ -f "$out/runs.csv" ] || echo program,recipe,budget,seconds,moves,games,mean_score,margin >"$out/runs.csv"
for seconds in ${TRAINING:-15 60 240 1200}; do
  for name; do
    if [ "$name" = rl2048 ]; then
      train_ours
      score rl2048 score "$work/run"
    else
      train_peer "$name"
      score TDL2048+ "$name" "$model:downgrade=16384" # downgrading helps its networks
    fi
  done
done

curves=()
for program in rl2048 TDL2048+; do
  grep -q "^$program," "$out/runs.csv" || continue
  curves+=("$work/$program.csv")
  { echo seconds,moves,mean_score && grep "^$program," "$out/runs.csv" | sort -t, -k3,3n -k7,7nr | awk -F, '!seen[$3]++ { print $4 "," $5 "," $7 }'; } >"${curves[-1]}"
done
"$rl2048" report "${curves[@]}" --metric score --against time --games 0 --out "$out/strength.svg"
