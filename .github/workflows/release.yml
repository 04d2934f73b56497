# Builds what a release consists of, and keeps it with the run. It publishes nothing.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST: "1.95"

jobs:
  native:
    name: Program and wheel, ${{ matrix.target }}
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { runner: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { runner: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { runner: macos-15, target: aarch64-apple-darwin }
          - { runner: macos-15-intel, target: x86_64-apple-darwin }
          - { runner: windows-2025, target: x86_64-pc-windows-msvc }
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Build the program
        env:
          TARGET: ${{ matrix.target }}
        run: |
          rustup default "$RUST"
          cargo install --locked --path crates/certes-cli --root staged
          cp LICENSE-* README.md crates/certes-guess/src/word_list/SCOWL-NOTICE.txt staged/bin
          mkdir dist
          tar -czf "dist/certes-$TARGET.tar.gz" -C staged/bin .
      # On Linux this builds in a manylinux container, so that the wheel runs on older systems.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          rust-toolchain: ${{ env.RUST }}
          target: ${{ matrix.target }}
          manylinux: auto
          args: --release --out dist
      - name: Try both
        run: |
          staged/bin/certes mines explain examples/mines/endgame.txt
          pip install dist/*.whl
          python -c "import certes; assert certes.guess.solve('mastermind').total == 5625"
      - uses: actions/upload-artifact@v4
        with:
          name: certes-${{ matrix.target }}
          path: dist

  web:
    name: npm package and static page
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - run: rustup default "$RUST" && npm run build
      - uses: actions/upload-artifact@v4
        with:
          name: certes-web
          path: |
            target/web/*.tgz
            target/web/page
