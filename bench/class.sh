#!/usr/bin/env bash
# Times the marking of a class: so many Python submissions (by default 200), in a sandbox, against easy, normal
# and hard, for ten games each. Then it times the same command again, which only checks the replays. Needs Linux, Go and Python.
set -euo pipefail
cd "$(dirname "$0")"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
go build -o "$work/gamehall" ../cmd/gamehall

mkdir "$work/class"
for student in $(seq "${1:-200}"); do
  cp ../examples/tactics_bot.py "$work/class/student${student}_${student}_1_bot.py"
done

for run in first again; do
  TIMEFORMAT="$run: %0R s, with %0U s of user time and %0S s of system time"
  time "$work/gamehall" arena tactics --bots "$work/class" --against easy,normal,hard --seed 1 --out "$work/results" | tail -n 1
done
