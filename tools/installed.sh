#!/bin/sh
# Runs the main job far from the checkout: with the binary in this machine's archive, and with one that Go installs
# from a git URL. That leads to a clone of the last commit, so that nothing need be published.
set -eu
cd "$(dirname "$0")/.."
module=$(go list -m) name=dendra-$(go env GOHOSTOS)-$(go env GOHOSTARCH)
away=$(mktemp -d)
trap 'chmod -R u+w "$away"; rm -rf "$away"' EXIT
tar -C "$away" -xzf "dist/$name.tar.gz"
git init -q --bare -b main "$away/origin"
git -C "$away/origin" config receive.shallowUpdate true
git push -q "$away/origin" HEAD:refs/heads/main
go mod download
downloads=$(go env GOMODCACHE)/cache/download

cd "$away"
export DENDRA_CACHE="$away/cache"
GIT_ALLOW_PROTOCOL=file GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0="url.file://$away/origin.insteadOf" GIT_CONFIG_VALUE_0="https://$module" \
  GOMODCACHE="$away/modules" GOPROXY="file://$downloads" GONOPROXY="$module" GOSUMDB=off GOBIN="$away/installed" CGO_ENABLED=0 \
  go install -trimpath "$module/cmd/dendra@main"

for dendra in "$away/$name/dendra" "$away/installed/dendra"; do
  cd "$(mktemp -d "$away/job.XXXXXX")"
  "$dendra" --version
  "$dendra" examples sequence >net.yaml
  "$dendra" examples sequence --input >input.csv
  "$dendra" compile net.yaml -o net.design
  "$dendra" run net.design input.csv | grep ',abc'
  "$dendra" verify net.yaml input.csv --on ref,emu,icarus,verilator
  "$dendra" rtl net.yaml -o rtl
  "$dendra" verify net.yaml input.csv --rtl rtl --on icarus
done
