name: Release

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    container: debian:12
    timeout-minutes: 45
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends bzip2 ca-certificates git make
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory "$PWD" && make dist
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: build/dist

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        include:
          - system: linux-x64
            runner: ubuntu-24.04
            install: |
              sudo snap install --classic blender
              sudo apt-get update && sudo apt-get install -y libxml2-utils
          - system: macos-arm64
            runner: macos-15
            install: brew install --cask blender
          - system: windows-x64
            runner: windows-2022
            install: |
              choco install -y --no-progress blender
              cygpath -w "/c/Program Files/Blender Foundation"/Blender*/ >> "$GITHUB_PATH"
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      PYTHONUTF8: "1"
      SYSTEM_NAME: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.11"
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: build/dist
      - name: Install Blender
        run: ${{ matrix.install }}
      - run: python -m pip install pytest jsonschema numpy pillow pre-commit
      - name: Put the release where the tests look for a build
        run: |
          python -c 'import shutil, sys; shutil.unpack_archive(*sys.argv[1:])' \
            build/dist/stvalidate-*-"$SYSTEM_NAME".* build
          cp -r build/stvalidate-*-"$SYSTEM_NAME"/stvalidate* build
          cp build/dist/sion_tower-*.zip build/sion_tower.zip
          python -m zipfile -e build/sion_tower.zip build/addons
      - run: python -B -m pytest -q -rs --skip-without-tools tests/cli tests/blender
