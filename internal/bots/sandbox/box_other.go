//go:build !linux

package sandbox

import (
	"context"
	"errors"
)

// A Box is a [Runner] that isolates programs. Only Linux has one.
type Box struct{ Runner }

// New always fails on this system.
func New(context.Context, Options) (*Box, error) {
	return nil, errors.New("only Linux can isolate a program; use WSL 2 on Windows, or a virtual machine such as Lima on macOS")
}
