package cli

import "runtime/debug"

// sourceVersion is the version of this source, as the clients' packages and CITATION.cff state it.
const sourceVersion = "0.1.0"

// version is set by the release script.
var version string

// programVersion is the release's name, or else the tag or commit that Go found. Go
// records neither for `go run` or outside a git checkout.
func programVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" && info.Main.Version != "(devel)" {
		return info.Main.Version
	}
	return "v" + sourceVersion
}
