//go:build unix

package process

import "os"

// makeLink makes a second path to a file or a folder.
func makeLink(target, link string) error { return os.Symlink(target, link) }
