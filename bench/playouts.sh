#!/usr/bin/env bash
# Compares random playouts of the card game with those of a like game in boardgame.io, in actions per CPU-second
# (user + system). Both work out every legal action before each one, gamehall as sets of tiles.
# gamehall is charged for its whole process, and the
# peer only for its time after warming up. Needs Go and Node.js.
set -euo pipefail
export LC_ALL=C
cd "$(dirname "$0")"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

[ -d node_modules/boardgame.io ] || npm ci --ignore-scripts --no-audit --no-fund --loglevel=error >&2
go build -o "$work/gamehall" ../cmd/gamehall

field() { node -p "JSON.parse(fs.readFileSync(0, 'utf8')).$1"; }
median() { printf '%s\n' "$@" | sort -n | sed -n "$((($# + 1) / 2))p"; }

TIMEFORMAT='%U %S'
peer=() ours=()
for run in 1 2 3 4 5; do
  theirs=$(NODE_ENV=production node playouts.js | field perCpuSecond)
  { time "$work/gamehall" arena tactics --bot random --games 100000 --jobs 1 --json >"$work/report" 2>&3; } 3>&2 2>"$work/time"
  steps=$(field steps <"$work/report")
  mine=$(awk -v steps="$steps" '{ printf "%.0f", steps / ($1 + $2) }' "$work/time")
  echo "run $run: boardgame.io $theirs, gamehall $mine"
  peer+=("$theirs") ours+=("$mine")
done

awk -v peer="$(median "${peer[@]}")" -v ours="$(median "${ours[@]}")" 'BEGIN {
  print "Median actions per CPU-second"
  printf "boardgame.io  %9d\ngamehall      %9d\nratio         %9.0f\n", peer, ours, ours / peer
}'
