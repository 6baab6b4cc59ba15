#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail
umask 022
source=$(cd "$(dirname "$0")" && pwd)
# The bundle was made for @VERSIONS@. Where the image cannot have that, the rehearsal below warns.
python_wanted="@PYTHON@"
jdk_wanted="@JDK@"
jdk_least="@LEAST_JDK@"

# The system's own come first, since an unprivileged user can reach them.
find_python() {
  for python in "/usr/bin/python$python_wanted" {/usr/bin/,}python3{,.14,.13,.12,.11}; do
    if "$python" -I -c 'import sys, ensurepip; assert sys.version_info >= (3, 11); print(sys.executable)' 2>/dev/null; then
      return
    fi
  done
}

have_jdk() {
  for javac in "${JAVA_HOME:-}/bin/javac" javac /usr/lib/jvm/*/bin/javac; do
    version=$("$javac" -version 2>&1 | sed -n 's/^javac \([0-9]*\).*/\1/p') || continue
    [ "${version:-0}" -ge "$1" ] && return
  done
  return 1
}

install_one_of() {
  for package in "$@"; do
    if apt-get install --simulate "$package" >/dev/null 2>&1; then
      DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$package"
      return
    fi
  done
  echo "This image has none of the packages $*. Choose a base image of Ubuntu 22.04 or later." >&2
  return 1
}

# Ubuntu 22.04 has Python 3.10 as python3. The platform's own harness uses that, so a newer one goes beside it.
if [ -z "$(find_python)" ]; then
  apt-get update -qq
  install_one_of "python$python_wanted-venv" python3.{14,13,12,11}-venv
fi
if [ -n "$jdk_wanted" ] && ! have_jdk "$jdk_wanted"; then
  apt-get update -qq
  # A later JDK can compile for the wanted release. Failing those, the nearest earlier one.
  mapfile -t releases < <(seq "$jdk_wanted" $((jdk_wanted + 8)) && seq $((jdk_wanted - 1)) -1 "$jdk_least")
  mapfile -t jdks < <(printf 'openjdk-%s-jdk-headless\n' "${releases[@]}")
  install_one_of "${jdks[@]}" || have_jdk "$jdk_least"
fi

find_python >"$source/python-path"
exec "$(<"$source/python-path")" -I -S "$source/@WHEEL@/grader/engine/commands/launcher" autograde "$source" --rehearse
