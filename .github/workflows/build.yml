name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

env:
  PLYWORKS_JOBS: 4

jobs:
  binaries:
    name: Tests and binaries, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # A Linux binary needs the glibc that it was built on, or a later one.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - name: Install the hosts and referees that tests drive
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes --no-install-recommends polyglot stockfish xauth xboard xvfb
      - run: python scripts/check
        if: matrix.os == 'ubuntu-22.04'
      - run: python scripts/bundle
      - uses: actions/upload-artifact@v4
        with:
          name: binaries-${{ matrix.os }}
          path: |
            dist/*
            !dist/plyworks
      - run: python scripts/test

  wheels:
    name: Wheels, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm, windows-latest, macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python -m pip install "cibuildwheel>=3,<4"
      - run: python -m cibuildwheel --output-dir wheels
      - uses: actions/upload-artifact@v4
        with:
          name: wheels-${{ matrix.os }}
          path: wheels/*.whl

  sdist:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build --sdist
      - name: Install it, and run it outside the checkout
        working-directory: ${{ runner.temp }}
        run: |
          python -m venv installed
          installed/bin/pip install "$GITHUB_WORKSPACE"/dist/*.tar.gz
          installed/bin/plyworks-chess bench
      - uses: actions/upload-artifact@v4
        with:
          name: sdist
          path: dist/*.tar.gz
