name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  release:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      # The same Rust as scripts/lib/rust.js installs, so that a newer Clippy cannot stop a release.
      - run: rustup toolchain install 1.96.0 -c clippy,rustfmt -t wasm32-unknown-unknown && rustup default 1.96.0
      - run: .ci/run
      - run: npm run dist -- --repository "$GITHUB_SERVER_URL/$GITHUB_REPOSITORY" --tag "$GITHUB_REF_NAME"
      - run: gh release create "$GITHUB_REF_NAME" dist/centuria.zip dist/centuria/module.json --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
