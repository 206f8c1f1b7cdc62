package freeport

import (
	"fmt"
	"net"
	"testing"

	"gamehall/internal/testkit/expect"
)

func TestAPortIsLowNewAndNotInUse(t *testing.T) {
	first, err := Next(t.Context())
	expect.NoError(t, err)
	second, err := Next(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "the same port twice", first == second, false)
	expect.Equal(t, "both being below those that the system assigns", max(first, second) < 32768, true)

	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", fmt.Sprint("127.0.0.1:", first))
	expect.NoError(t, err)
	defer listener.Close()
	tried.Store(0) // so that the first comes round again
	again, err := Next(t.Context())
	expect.NoError(t, err)
	expect.Equal(t, "getting the one in use", again == first, false)
}
