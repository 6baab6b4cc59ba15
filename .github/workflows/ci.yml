name: CI

on: [push, pull_request]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          # The last one becomes the default.
          java-version: |
            25
            17
      - name: Let bubblewrap make user namespaces
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: GRADER_TEST_NEW_JDK="$JAVA_HOME_25_X64" .ci/run

  # What a student's check, and an assistant's show, override and export, depend on.
  other-systems:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: "17"
      - run: python -m pip install --editable '.[dev]'
      - run: python -m pytest --full tests/engine/running tests/engine/languages/java/test_homes.py tests/cli/test_show.py
      - run: python -m grader bundle swamp --to bundle.zip && python -m zipfile --extract bundle.zip bundle
      - if: runner.os == 'Windows'
        shell: cmd
        run: bundle\check.cmd reference\swamp\Swamp.java
      - if: runner.os == 'macOS'
        run: |
          sh bundle/check.sh reference/swamp/Swamp.java
          python -m grader doctor
          python -m grader verify
