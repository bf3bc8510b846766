#!/bin/sh
# Builds an archive with a static binary and the manual for each SYSTEM/PROCESSOR, and their checksums, in dist/.
set -eu
cd "$(dirname "$0")/.."
stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir "$stage/archives"
for platform; do
  system=${platform%/*} processor=${platform#*/}
  name=dendra-$system-$processor
  mkdir "$stage/$name"
  CGO_ENABLED=0 GOOS=$system GOARCH=$processor go build -trimpath -ldflags '-s -w' -o "$stage/$name/" ./cmd/dendra
  cp -R README.md docs "$stage/$name"
  case $system in
    windows) (cd "$stage" && zip -qr "archives/$name.zip" "$name") ;;
    *) tar -C "$stage" -czf "$stage/archives/$name.tar.gz" "$name" ;;
  esac
done
(cd "$stage/archives" && sha256sum dendra-* >SHA256SUMS)
mkdir -p dist
mv "$stage"/archives/* dist
cat dist/SHA256SUMS
