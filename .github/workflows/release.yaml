# Pushing a tag such as v0.1.0 tests that commit, builds everything, and drafts a release.
name: release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 21 }
      - uses: mamba-org/setup-micromamba@v2
      - name: Check the tag against the package
        run: test "$GITHUB_REF_NAME" = "v$(jq -r .version package.json)"
      - run: npm test -- --all
      - run: npm run test:install

  image:
    needs: test
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    permissions:
      contents: read
      packages: write
    steps:
      - uses: actions/checkout@v5
      - uses: docker/setup-qemu-action@v3
      - uses: docker/setup-buildx-action@v3
      - uses: docker/login-action@v3
        with:
          registry: ghcr.io
          username: ${{ github.actor }}
          password: ${{ github.token }}
      - name: Build and push
        run: >-
          docker buildx build --file deploy/Dockerfile --platform linux/amd64,linux/arm64 --tag
          "ghcr.io/${GITHUB_REPOSITORY,,}:${GITHUB_REF_NAME#v}" --push .

  files:
    needs: image
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with: { node-version: 24 }
      - uses: actions/setup-java@v5
        with: { distribution: temurin, java-version: 21 }
      - uses: gradle/actions/setup-gradle@v5
        with: { gradle-version: "9.3.1" }
      - uses: azure/setup-helm@v4
      - name: Build the package, the jars and the chart
        run: scripts/release.sh "ghcr.io/${GITHUB_REPOSITORY,,}"
      - name: Draft the release
        env:
          GH_TOKEN: ${{ github.token }}
        run:
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/release/*
