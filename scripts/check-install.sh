#!/bin/sh
# Installs the program in every way, outside the checkout, and tries each: a release
# archive, a wheel, and `go install` of the last commit through a local git URL.
# It needs Go, git, tar and curl, on Linux or macOS; and for the wheel a python3 with pip, hatchling and gymnasium.
set -eu

root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
server=
cleanup() {
	[ -z "$server" ] || kill "$server"
	chmod -R u+w "$work" # Go makes its module cache read-only
	rm -rf "$work"
}
trap cleanup EXIT
cd "$work"

# try PROGRAM VERSION trains, evaluates and serves.
try() {
	"$1" --version | grep "version $2\$"
	"$1" train quick --set train.time=2s --set validation.games=100 >train.txt
	grep '^random ' train.txt
	"$1" eval default --games 100 | grep '^default '
	: >play.txt
	"$1" play --addr 127.0.0.1:0 >play.txt 2>&1 &
	server=$!
	until url=$(grep -o -m 1 'http://127.0.0.1:[0-9]*' play.txt); do
		kill -0 "$server"
		sleep 1
	done
	curl -fsS --noproxy '*' "$url/" | grep -i '<title>'
	kill "$server"
	wait "$server" || true
	server=
}

echo '== release archive'
version=v0.0.1-check
archive=$(DIST=$work VERSION=$version "$root/scripts/release.sh" "$(go env GOOS)/$(go env GOARCH)")
tar -xzf "$archive"
try "${archive%.tar.gz}/rl2048" $version

echo '== wheel'
if python3 -c 'import gymnasium, hatchling, pip' 2>/dev/null; then
	python3 -m venv --system-site-packages --without-pip venv
	venv/bin/python -m pip install -q --no-index rl2048-*.whl
	try venv/bin/rl2048 $version
	# With nothing on PATH, there is no Go and no other rl2048 to fall back on.
	PATH='' venv/bin/python -c 'import rl2048; print(rl2048.evaluate(lambda boards, masks: masks, games=10)["agents"][0]["mean_score"])'
else
	echo 'skipped: python3 lacks pip, hatchling or gymnasium'
fi

echo '== go install'
module=github.com/rl2048/rl2048
git -c advice.detachedHead=false clone -q "$root" repository
git -C repository tag $version
git config --file gitconfig "url.file://$work/repository.insteadOf" https://$module
# A module cache of its own keeps this made-up version out of the real one, which serves the dependencies.
GOPROXY=file://$(go env GOMODCACHE)/cache/download,$(go env GOPROXY) GOMODCACHE=$work/modules GOPRIVATE=$module GONOPROXY=$module \
	GIT_CONFIG_GLOBAL=$work/gitconfig GOBIN=$work/bin CGO_ENABLED=0 go install -trimpath $module/cmd/rl2048@$version
try bin/rl2048 $version
