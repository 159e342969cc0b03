#!/bin/sh
# Builds release archives, Python wheels and their checksums in dist/, or in $DIST.
#
#   scripts/release.sh                     Linux, macOS and Windows, on amd64 and arm64
#   scripts/release.sh linux/amd64 ...     only these
#
# The version is $VERSION, or else what git describes. It needs Go, tar and, for Windows, zip.
# The wheels need a python3 with hatchling, and are left out without one.
set -eu

mkdir -p "${DIST:=$(dirname "$0")/../dist}"
dist=$(cd "$DIST" && pwd)
cd "$(dirname "$0")/.."
version=${VERSION:-$(git describe --tags --always --dirty)}
[ $# -gt 0 ] || set -- linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT

mkdir "$stage/wheels"
wheels=yes
python3 -c 'import hatchling' 2>/dev/null || {
	wheels=
	echo "python3 has no hatchling, so no wheels are built" >&2
}

# notices prints the licences of Go and of the modules that the program links.
notices() {
	{
		echo "Go $(go env GOROOT)"
		go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' ./cmd/rl2048 | sort -u
	} | while read -r module folder; do
		find "$folder/" -maxdepth 1 -type f \( -iname '*licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) | sort | while read -r file; do
			printf '\n==== %s: %s ====\n\n' "$module" "${file##*/}"
			cat "$file"
		done
	done
}

for target; do
	export CGO_ENABLED=0 GOOS="${target%/*}" GOARCH="${target#*/}"
	name=rl2048-$version-$GOOS-$GOARCH
	mkdir "$stage/$name"
	go build -trimpath -ldflags "-s -w -X github.com/rl2048/rl2048/internal/cli.version=$version" -o "$stage/$name/" ./cmd/rl2048
	notices >"$stage/$name/THIRD-PARTY-LICENSES"
	git ls-files -z README.md CHANGELOG.md CITATION.cff LICENSE docs 'configs/*.yaml' 'models/*.md' | tar --null -T - -cf - | tar -C "$stage/$name" -xf -
	if [ "$GOOS" = windows ]; then
		archive=$name.zip
		(cd "$stage" && zip -qr "$archive" "$name")
	else
		archive=$name.tar.gz
		tar -C "$stage" -czf "$stage/$archive" "$name"
	fi
	mv "$stage/$archive" "$dist/"
	echo "$dist/$archive"
	if [ -n "$wheels" ]; then
		(cd clients/python && RL2048_BUILT=$stage/$name RL2048_VERSION=$version python3 -B -m hatchling build -t wheel -d "$stage/wheels") >"$stage/log" 2>&1 ||
			{ cat "$stage/log" >&2 && exit 1; }
	fi
done

cd "$dist"
set -- "rl2048-$version"-*.tar.gz "rl2048-$version"-*.zip
for archive; do
	shift
	[ ! -f "$archive" ] || set -- "$@" "$archive"
done
for wheel in ${wheels:+"$stage"/wheels/*}; do
	mv "$wheel" .
	echo "$dist/${wheel##*/}" >&2
	set -- "$@" "${wheel##*/}"
done
if command -v sha256sum >/dev/null; then
	sha256sum "$@" >SHA256SUMS
else
	shasum -a 256 "$@" >SHA256SUMS
fi
