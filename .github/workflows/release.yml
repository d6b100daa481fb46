# Builds and tests the application on each system. A tag such as v0.2.0 also drafts a release with them.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  application:
    strategy:
      fail-fast: false
      matrix:
        # A Linux application runs only where the C library is as new as the one it was built with.
        system: [ubuntu-22.04, windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install ".[application]"
      - run: python application/build.py
        env:
          SOURCE_URL: ${{ github.server_url }}/${{ github.repository }}/tree/${{ github.sha }}
      - run: python -m pytest application
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: dist/Scoresheet-*
          if-no-files-found: error

  release:
    if: github.ref_type == 'tag'
    needs: application
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - run: pipx run build
      - uses: actions/download-artifact@v5
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --verify-tag --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
