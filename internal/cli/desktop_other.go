//go:build !windows

package cli

// doubleClicked is false, because other systems give a double-clicked program a terminal.
func doubleClicked() (desktop, bool) { return nil, false }
