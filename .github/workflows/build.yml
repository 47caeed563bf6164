name: Test, build and release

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

# An artifact loses its execute bit, so programs for Linux and macOS travel only inside archives.
jobs:
  linux:
    name: Tests and binaries, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    # A binary needs the glibc that it was built on, or a later one. This has 2.28, whatever the runner.
    container: almalinux:8
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, ubuntu-24.04-arm]
    steps:
      - run: dnf install --assumeyes binutils gcc-toolset-12-gcc git procps-ng python3.11-devel
      - run: echo /opt/rh/gcc-toolset-12/root/usr/bin >> "$GITHUB_PATH"
      - uses: actions/checkout@v5
      - run: python3.11 scripts/bundle
      - run: python3.11 scripts/test tests/scripts/test_bundle.py tests/contract/test_bench.py
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          path: dist/*.tar.gz
          if-no-files-found: error

  checks:
    name: Every check and test, Debian
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - run: .ci/run

  windows:
    # Debian 12's mingw and Wine on Arm: the one way in which Windows binaries have been built and run.
    name: Binaries for Windows
    runs-on: ubuntu-24.04-arm
    container: python:3.11-bookworm
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v5
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          micromamba-binary-path: /usr/local/bin/micromamba
      - run: scripts/bundle --windows
      - run: scripts/test --windows tests/adapters/checkers/test_checkerboard_dll.py
      - uses: actions/upload-artifact@v4
        with:
          name: release-windows
          path: |
            dist/windows/*.zip
            dist/windows/*.exe
            dist/windows/*.dll
          if-no-files-found: error

  windows-runs:
    name: Those binaries, and an MSVC build, on real Windows
    needs: windows
    runs-on: windows-latest
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v5
        with:
          name: release-windows
          path: ${{ runner.temp }}/released
      - name: Both compilers visit the same nodes
        run: |
          for game in chess checkers gomoku gess pentago chomp; do
            mingw=$("$RUNNER_TEMP/released/plyworks-$game.exe" bench | tail -1)
            msvc=$(python scripts/run "$game" bench | tail -1)
            echo "$game: mingw $mingw; MSVC $msvc"
            test "${mingw%% *}" = "${msvc%% *}"
          done
      - run: python scripts/test

  macos:
    name: Tests and binaries, ${{ matrix.os }}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        os: [macos-latest, macos-15-intel]
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python scripts/bundle
      - run: python scripts/test
      - uses: actions/upload-artifact@v4
        with:
          name: release-${{ matrix.os }}
          path: dist/*.tar.gz
          if-no-files-found: error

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
          name: release-wheels-${{ matrix.os }}
          path: wheels/*.whl
          if-no-files-found: error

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
          name: release-sdist
          path: dist/*.tar.gz
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: [linux, checks, windows, windows-runs, macos, wheels, sdist]
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          pattern: release-*
          merge-multiple: true
      - name: The tag names the version that was built
        run: test -f "plyworks-${GITHUB_REF_NAME#v}.tar.gz"
      - run: sha256sum -- *plyworks* > SHA256SUMS
      - run: gh release create "$GITHUB_REF_NAME" --verify-tag --notes "See CHANGELOG.md." -- *plyworks* SHA256SUMS
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
