name: Release

on:
  push:
    tags: ["v*"]

# The archives are added to a draft, which a maintainer reads and publishes.
permissions:
  contents: write

env:
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --notes "See CHANGELOG.md in the archive."
        env:
          GH_REPO: ${{ github.repository }}
          GH_TOKEN: ${{ github.token }}

  archive:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        # A program that is built on an older Linux runs on more systems.
        os: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
      - run: python .ci/archive.py
      - run: gh release upload "$GITHUB_REF_NAME" target/archives/* --clobber
        env:
          GH_TOKEN: ${{ github.token }}
