name: CI

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        node: [20, 22, 24, 26]
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
          # A test builds the released commit.
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - uses: mamba-org/setup-micromamba@v3
        with:
          init-shell: none
      # A test makes a read-only mount in a user namespace, which Ubuntu restricts.
      - run: sudo sysctl --ignore kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # With changesets pending this opens a pull request that applies them. Merging that one publishes.
  release:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-latest
    timeout-minutes: 20
    concurrency: release
    permissions:
      contents: write
      pull-requests: write
      # npm trusts this workflow by its file's name, so there is no token. See docs/releasing.md.
      id-token: write
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0
      - uses: actions/setup-node@v7
        with:
          node-version: 24
      - run: npm run setup
      # Version 2 of this action is for version 3 of changesets.
      - uses: changesets/action@v1
        with:
          version: npm run release:version
          publish: npm run release:publish -- --provenance
          title: Release
          commit: Release
        env:
          GITHUB_TOKEN: ${{ secrets.GITHUB_TOKEN }}
