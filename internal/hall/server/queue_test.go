package server_test

import (
	"context"
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

func TestAQueueRunsSomeHoldsSomeAndRefusesTheRestAtOnce(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, began := server.NewQueue("jobs", 1, 2), time.Now()
		outcomes := make(chan string, 1)
		enter := func(ctx context.Context) {
			go func() {
				_, err := q.Enter(ctx)
				outcomes <- fmt.Sprintf("%v: %.18v", time.Since(began), fmt.Sprint(err))
			}()
			synctest.Wait()
		}
		leave, err := q.Enter(t.Context())
		expect.NoError(t, err)
		unwanted, giveUp := context.WithCancel(t.Context())
		enter(unwanted)
		enter(t.Context())
		enter(t.Context())
		expect.Equal(t, "one too many", <-outcomes, "0s: the server is busy")
		giveUp()
		expect.Equal(t, "one that is given up", <-outcomes, "0s: context canceled")
		enter(t.Context())
		halltest.Pass(time.Second)
		leave()
		expect.Equal(t, "the next in line", <-outcomes, "1s: <nil>")
		expect.Equal(t, "one that waits too long", <-outcomes, "10s: the server is busy")
	})
}
