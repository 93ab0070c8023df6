name: Release

# A run started by hand builds and tests every target, and publishes nothing.
on:
  push:
    tags: ['v*']
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: aarch64-apple-darwin, runner: macos-15 }
          - { target: aarch64-pc-windows-msvc, runner: windows-11-arm }
          - { target: aarch64-unknown-linux-gnu, runner: ubuntu-24.04-arm }
          - { target: aarch64-unknown-linux-musl, runner: ubuntu-24.04-arm }
          - { target: x86_64-apple-darwin, runner: macos-15-intel }
          - { target: x86_64-pc-windows-msvc, runner: windows-2025 }
          - { target: x86_64-unknown-linux-gnu, runner: ubuntu-24.04 }
          - { target: x86_64-unknown-linux-musl, runner: ubuntu-24.04 }
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    env:
      MACOSX_DEPLOYMENT_TARGET: '11.0'
      TARGET: ${{ matrix.target }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 22
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - run: node scripts/release-build.mjs "$TARGET"
      - name: Put the addon where the loader finds it
        run: cp .cache/addons/*.node npm/plugin/
      - name: Test the addon
        if: ${{ !endsWith(matrix.target, 'musl') }}
        run: node --test __test__/addon.test.mjs
      - name: Test the addon on Alpine
        if: ${{ endsWith(matrix.target, 'musl') }}
        run: docker run --rm --volume "$PWD:/source" --workdir /source node:22-alpine node --test __test__/addon.test.mjs
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: npm/plugin/*.node
          if-no-files-found: error

  publish:
    if: ${{ github.event_name == 'push' }}
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: read
      id-token: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - uses: dtolnay/rust-toolchain@stable
      - uses: actions/download-artifact@v5
        with:
          path: .cache/addons
          merge-multiple: true
      - run: node scripts/make-notices.mjs --check
      - name: Publish
        run: |
          registry=$(npm config get registry)
          npm config set "${registry#https:}:_authToken" "$NODE_AUTH_TOKEN"
          node scripts/release-publish.mjs --tag "$GITHUB_REF_NAME" -- --provenance --access public
        env:
          NODE_AUTH_TOKEN: ${{ secrets.NPM_TOKEN }}
