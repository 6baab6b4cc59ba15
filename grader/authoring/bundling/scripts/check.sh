#!/bin/sh
# Checks your program:  sh check.sh [PATH]     README.txt has more.
wheel=$(dirname -- "$0")/@WHEEL@
if [ ! -f "$wheel" ]; then
  echo "@WHEEL@ is missing from the folder of check.sh. Unpack the whole zip, and keep its files together." >&2
  exit 1
fi
# The Python of the final grading comes first, if the set-up can get pip for it.
first=python@PYTHON@
"$first" -I -c 'from importlib.util import find_spec as has; assert has("pip") or has("ensurepip")' </dev/null >/dev/null 2>&1 || first=python3
for python in "$first" python3 python3.14 python3.13 python3.12 python3.11 python py; do
  if "$python" -I -S -c 'import sys; sys.exit(sys.version_info < (3, 11))' </dev/null >/dev/null 2>&1; then
    exec "$python" -I -S "$wheel/grader/engine/commands/launcher" selfcheck "$0" "$@"
  fi
done
echo "The check needs Python 3.11 or later, also for a Java program, and found none." >&2
echo "Install it from https://www.python.org/downloads/ or with your system's package manager." >&2
exit 1
