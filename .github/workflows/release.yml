# Builds Rockery and its player for three desktops, the web player and the .deb. A tag such as v1.2.3 makes them a draft release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  web:
    runs-on: ubuntu-22.04
    steps:
      - uses: actions/checkout@v4
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - run: packaging/web dist
      - uses: actions/upload-artifact@v4
        with:
          name: web
          path: dist/*

  desktop:
    needs: web
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux, os: ubuntu-22.04, ending: "" }
          - { name: windows, os: windows-latest, ending: .exe }
          - { name: macos, os: macos-latest, ending: "" }
    runs-on: ${{ matrix.os }}
    env:
      NAME: ${{ matrix.name }}
      ENDING: ${{ matrix.ending }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: web
          path: rockery
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - if: matrix.name == 'linux'
        run: sudo apt-get update && sudo apt-get install -y libasound2 libudev1
      - name: Build the player and the workshop
        run: |
          mkdir dist
          cargo build --release --locked --no-default-features
          cp "target/release/rockery$ENDING" "dist/rockery-player-$NAME$ENDING"
          cargo build --release --locked
          cp -r "target/release/rockery$ENDING" README.md LICENSE-* docs rockery/
      - name: Replay every solution, and export a game both ways
        run: |
          rockery/rockery verify --strict scenarios
          rockery/rockery export snake --web --out "$RUNNER_TEMP/snake.html"
          rockery/rockery export snake --exe --player "dist/rockery-player-$NAME$ENDING" --out "$RUNNER_TEMP/snake$ENDING"
          "$RUNNER_TEMP/snake$ENDING" verify --strict
      - if: matrix.name == 'windows'
        run: 7z a dist/rockery-windows.zip rockery
      - if: matrix.name != 'windows'
        run: tar -czf "dist/rockery-$NAME.tar.gz" rockery
      - if: matrix.name == 'linux'
        run: WEB_PLAYER=rockery/rockery-web-player.html packaging/deb target/release/rockery && cp target/*.deb dist/
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: dist/*

  draft:
    if: github.ref_type == 'tag'
    needs: desktop
    runs-on: ubuntu-22.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" dist/* --draft --repo "$GITHUB_REPOSITORY" --title "Rockery $GITHUB_REF_NAME" --notes ""
        env:
          GH_TOKEN: ${{ github.token }}
