#!/usr/bin/env bash
# Compares tblgo's records with llvm-tblgen's, and prints a tally for each part.
#
# Usage: conformance.sh PART...
#   debian   the .td files of Debian's llvm-22-dev and libmlir-22-dev
#   random   programs from tgparse/internal/randtd (RANDOM_SEED and RANDOM_COUNT choose them)
#   tests    llvm/test/TableGen in LLVM_SRC, each also with every -D set that its RUN lines use
#   targets  the root file of each target in LLVM_SRC
#
# TBLGO is the binary, and COMPARE the comparing script, compare_dump.py.
set -euo pipefail
cd "$(dirname "$0")/.."
TBLGO=$(realpath "${TBLGO:-bin/tblgo}")
COMPARE=$(realpath "${COMPARE:?set COMPARE to the path of compare_dump.py}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
status=0

# tally NAME reads one comparison's arguments from each line, and runs them on all cores.
tally() {
  cat >"$work/runs"
  # Each run has a file of its own, so that their lines cannot mix.
  local logs
  logs=$(mktemp -d -p "$work")
  # shellcheck disable=SC2016
  xargs -P "$(nproc)" -L 1 sh -c '"$@" >"$(mktemp -p "$0")"' "$logs" python3 "$COMPARE" --tblgo "$TBLGO" <"$work/runs" || true
  cat "$logs"/* >"$work/out"
  grep -v 'files agree with' "$work/out" || true
  local agree total
  agree=$(grep -c '^1 of 1 files agree' "$work/out" || true)
  total=$(wc -l <"$work/runs")
  echo "$1: $agree of $total agree with llvm-tblgen"
  if [ "$total" = 0 ] || [ "$agree" != "$total" ]; then status=1; fi
}

enter_llvm() {
  cd "${LLVM_SRC:?set LLVM_SRC to an LLVM source tree}"
  if [ -d llvm/lib ]; then cd llvm; fi
}

debian() {
  local include
  include=$(llvm-config-22 --includedir)
  find -L "$include" -name '*.td' | sort | sed "s|^|-I $include |"
}

random() {
  go run ./tgparse/internal/randtd/write -dir "$work" -seed "${RANDOM_SEED:-1}" -n "${RANDOM_COUNT:-300}"
  for file in "$work"/*.td; do
    # llvm-tblgen rejects a few through faults of its own, which docs/language.md lists.
    if llvm-tblgen-22 --null-backend "$file" >/dev/null 2>&1; then echo "$file"; fi
  done
}

tests() {
  find test/TableGen -name '*.td' | sort | while read -r file; do
    echo "-I include -I test/TableGen $file"
    { grep -a 'RUN:.*llvm-tblgen' "$file" || true; } | while read -r run; do
      { grep -oE ' -D ?[A-Za-z_][A-Za-z0-9_]*' <<<"${run%%|*}" || true; } | tr -d ' ' | paste -sd ' '
    done | sort -u | sed -n "s|^-D.*|-I include -I test/TableGen & $file|p"
  done
}

targets() {
  for dir in lib/Target/*/; do
    for root in "$(basename "$dir")" PPC R600; do
      # As text, since llvm-tblgen cannot finish the JSON of the largest.
      if [ -f "$dir$root.td" ]; then echo "--text -I include -I lib/Target $dir$root.td"; fi
    done
  done
}

for part in "$@"; do
  case $part in
    debian | random) tally "$part" < <("$part") ;;
    tests | targets)
      pushd . >/dev/null
      enter_llvm
      tally "$part" < <("$part")
      popd >/dev/null
      ;;
    *) echo "unknown part: $part" >&2 && exit 2 ;;
  esac
done
exit "$status"
