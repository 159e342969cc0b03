# shellcheck shell=bash
# What the speed comparisons share. They define `ours CASE` and `theirs CASE`, which print moves per second.
#
# $PAIRS sets the number of alternating pairs (5), $PAGES the page modes ("huge small"), and $RL2048 the
# program to time in place of a fresh build. They need Linux and python3. Keep the machine otherwise idle.
set -euo pipefail
export LC_ALL=C

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
build() { go build -C "$(dirname "${BASH_SOURCE[0]}")/.." "$@" ./cmd/rl2048; }
rl2048=${RL2048:-$work/rl2048}
[ -n "${RL2048:-}" ] || build -o "$rl2048"

json() { grep -o "\"$1\": *[0-9.e+]*" | awk -F': *' 'NR == 1 { print $2 }'; }

# paged runs a program in the page mode $pages. Huge has malloc ask for huge pages, as rl2048 does by
# itself. Small forbids them, by prctl's PR_SET_THP_DISABLE (41).
paged() {
  case $pages in
  huge) GLIBC_TUNABLES=glibc.malloc.hugetlb=1 "$@" ;;
  small) python3 -c 'import ctypes, os, sys
if ctypes.CDLL(None).prctl(*map(ctypes.c_ulong, (41, 1, 0, 0, 0))): sys.exit("prctl failed")
os.execvp(sys.argv[1], sys.argv[1:])' "$@" ;;
  *) echo "unknown page mode: $pages" >&2 && exit 2 ;;
  esac
}

# speed_of prints the speed that an rl2048 command reports: that of its games alone, without loading or saving.
speed_of() { paged "$@" --json 2>"$work/log" | json moves_per_second || { cat "$work/log" >&2 && return 1; }; }

# training_speed PROGRAM RECIPE KEY=VALUE...
training_speed() {
  local settings=("${@:3}" seed="$round" validation.games=0 checkpoint.every=0)
  rm -rf "$work/run"
  speed_of "$1" train "$2" --out "$work/run" "${settings[@]/#/--set=}"
}

# playing_speed PROGRAM MODEL DEPTH GAMES
playing_speed() { speed_of "$1" eval "$2" --workers 1 --depth "$3" --games "$4" --seed "$round"; }

# spread prints the median of an awk expression over the rounds, and its range.
spread() {
  awk "{ print $1 }" "$work/rounds" | sort -g |
    awk -v f="$2" '{ x[NR] = $1 } END { printf f " (" f " to " f ")", (x[int((NR + 1) / 2)] + x[int(NR / 2) + 1]) / 2, x[1], x[NR] }'
}

# compare CASE NAME times a case in each page mode. NAME is what to call the other program.
# shellcheck disable=SC2016 # the dollars are awk's
compare() {
  for pages in ${PAGES:-huge small}; do
    for round in $(seq "${PAIRS:-5}"); do
      other=$(theirs "$1")
      own=$(ours "$1")
      echo "$own $other"
    done >"$work/rounds"
    echo "$1, $pages pages: rl2048 $(spread '$1' %.0f), $2 $(spread '$2' %.0f) moves/s; ratio $(spread '$1 / $2' %.2f)"
  done
}
