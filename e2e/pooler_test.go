package e2e

import (
	"fmt"
	"net/http"
	"os/exec"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"
)

func TestTwoNodesPlayThroughPgBouncerInEitherMode(t *testing.T) {
	t.Parallel()
	server := pgtest.Start(t)
	direct := server.NewDatabase()
	pooled := server.Pooled(direct, "transaction", 4)
	said, err := exec.CommandContext(t.Context(), program(), "serve", "--addr", "127.0.0.1:0", "--database", pooled).CombinedOutput()
	expect.Contains(t, "a node that would lose its notices", fmt.Sprint(err, string(said)), "exit status 1", "transaction mode", "--database-direct")

	for _, flags := range [][]string{{"--database", pooled, "--database-direct", direct}, {"--database", server.Pooled(direct, "session", 40)}} {
		var urls [2]string
		for i := range urls {
			urls[i], _ = startServer(t, append([]string{"--addr", "127.0.0.1:0"}, flags...)...)
		}
		made := call(t.Context(), urls[0]+"/api/matches", "", `{"game":"tactics","opponent":"human"}`)
		path := "/api/matches/" + made.ID
		tokens := [2]string{made.Token, call(t.Context(), urls[1]+path+"/join", "", fmt.Sprintf(`{"invite":%q}`, made.Invite)).Token}
		for seq := range 10 {
			acted := call(t.Context(), urls[seq%2]+path+"/actions", tokens[seq%2], fmt.Sprintf(`{"seq":%d,"action":"end"}`, seq))
			seen := call(t.Context(), fmt.Sprint(urls[1-seq%2], path, "?after=", seq), "", "")
			expect.Equal(t, "the action's status, and the other node's seq", [2]int{acted.status, seen.Seq}, [2]int{http.StatusOK, seq + 1})
		}
	}
}
