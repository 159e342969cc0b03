//go:build !linux

package external

// claimOrphans can do nothing here: only Linux hands a process its orphaned descendants.
func claimOrphans() (killAll func()) { return func() {} }
