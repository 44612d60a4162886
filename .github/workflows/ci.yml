name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: bash .ci/run
  versions: # The newest Python with the newest packages, and the oldest with the lowest allowed.
    strategy:
      fail-fast: false
      matrix:
        include:
          - { python: "3.15", resolution: highest }
          - { python: "3.11", resolution: lowest-direct }
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - run: sudo apt-get update && sudo apt-get install --no-install-recommends -y ocaml
      - run: python -m pip install uv
      - run: uv pip install --system --resolution ${{ matrix.resolution }} -e ".[dev]"
      - run: python -m pytest
      - run: python -m mypy --strict
  other-systems: # The tests alone, without OCaml. These jobs have not been run yet.
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install -e ".[dev]"
      - run: python -m pytest
