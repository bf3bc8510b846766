#!/bin/sh
# Finds every Go fuzz test, and runs each for a time: fuzz.sh TIME [PATTERN of PACKAGE/NAME] [FLAG of go test...]
# It goes on after a failure, whose input Go saves in the package's testdata/fuzz, and then fails at the end.
time=$1 pattern=${2:-.} status=0 ran=0
shift $(($# < 2 ? $# : 2))
cd "$(dirname "$0")/.." || exit

# Under load, Go sometimes reports the end of -fuzztime itself as a failure, with no input to blame.
ended_by_own_deadline() {
  echo "$log" | grep -qx '    context deadline exceeded' && ! echo "$log" | grep -q 'Failing input'
}

for test in $(grep -r --include='*_test.go' -o '^func Fuzz[A-Za-z0-9_]*' . | sed 's|[^/]*:func ||' | sort | grep -E "$pattern"); do
  ran=$((ran + 1))
  log=$(go test "${test%/*}" -run '^$' -fuzz "^${test##*/}\$" -fuzztime "$time" -fuzzminimizetime 100x "$@" 2>&1)
  if { [ $? = 0 ] || ended_by_own_deadline; } && echo "$log" | grep -q 'execs: [1-9]'; then
    echo "ok   $test $(echo "$log" | grep -o 'elapsed: [^,]*, execs: [0-9]*' | tail -1)"
  else
    printf 'FAIL %s\n%s\n' "$test" "$log"
    status=1
  fi
done
[ $ran -gt 0 ] || { echo "no fuzz test matches $pattern" >&2; exit 1; }
exit $status
