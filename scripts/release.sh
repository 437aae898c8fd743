#!/usr/bin/env bash
# Builds a release's files into dist/release. The chart's default image is the repository named.
set -euo pipefail
cd "$(dirname "$0")/.."
image=${1:?name the repository of the image, such as registry.example.net/usher}
version=$(node --print 'require("./package.json").version')
out=dist/release
stage=$(mktemp -d)
# A jar that stayed in the checkout would be used in place of its sources.
trap 'rm -rf "$stage" velocity-plugin/usher-agent.jar' EXIT
rm -rf "$out"
mkdir -p "$out"

gradle --project-dir velocity-plugin :velocity:shadowJar :api:assemble :server-sdk:assemble
cp velocity-plugin/{api,server-sdk}/build/libs/*-"$version"*.jar "$out"
cp velocity-plugin/velocity/build/libs/usher-agent.jar "$out/usher-agent-$version.jar"

# With the jar in the package, `usher up` needs no Gradle.
cp "$out/usher-agent-$version.jar" velocity-plugin/usher-agent.jar
npm run package -- "$out"

cp -r deploy/chart "$stage/chart"
sed -e "s|^  repository: usher$|  repository: $image|" -e '/^# No image is published/d' \
  deploy/chart/values.yaml >"$stage/chart/values.yaml"
helm package "$stage/chart" --version "$version" --app-version "$version" --destination "$stage"
mv "$stage/usher-$version.tgz" "$out/usher-chart-$version.tgz"

(cd "$out" && sha256sum -- * >"$stage/SHA256SUMS")
mv "$stage/SHA256SUMS" "$out"
