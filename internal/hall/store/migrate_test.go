package store

import (
	"database/sql"
	"io/fs"
	"testing"

	"github.com/pressly/goose/v3"

	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/pgtest"
)

// fillFormat1 makes a database of format 1, in which a bot's game has a score.
func fillFormat1(t *testing.T, db *sql.DB, dialect goose.Dialect, folder string) {
	files, err := fs.Sub(migrations, "migrations/"+folder)
	expect.NoError(t, err)
	provider, err := goose.NewProvider(dialect, db, files)
	expect.NoError(t, err)
	_, err = provider.UpTo(t.Context(), 1)
	expect.NoError(t, err)
	_, err = db.ExecContext(t.Context(), `INSERT INTO contents VALUES ('maze', $1)`, []byte("{}"))
	expect.NoError(t, err)
	_, err = db.ExecContext(t.Context(), `INSERT INTO matches VALUES
		('person', 'pacman', 1, 'maze', '', '{}', 1, '{"score":10}', 10),
		('bot', 'pacman', 1, 'maze', '', '{"bot":"autopilot"}', 1, '{"score":99}', 99)`)
	expect.NoError(t, err)
	expect.NoError(t, db.Close())
}

func wantOnlyThePersonRanked(t *testing.T, s Store) {
	if best, err := s.HighScores(t.Context(), "maze", 5); err != nil || len(best) != 1 || best[0].ID != "person" {
		t.Errorf("the high scores are %+v, %v", best, err)
	}
	if kept, err := s.Summaries(t.Context(), []string{"bot"}); err != nil || len(kept) != 1 || kept[0].Result != `{"score":99}` {
		t.Errorf("the bot's game is %+v, %v", kept, err)
	}
}

func TestSQLiteOfFormat1KeepsItsHighScores(t *testing.T) {
	folder := t.TempDir()
	db, err := connect(folder, "")
	expect.NoError(t, err)
	fillFormat1(t, db, goose.DialectSQLite3, "sqlite")
	s, err := OpenSQLite(t.Context(), folder)
	expect.NoError(t, err)
	defer s.Close()
	wantOnlyThePersonRanked(t, s)
}

func testPostgresOfFormat1KeepsItsHighScores(t *testing.T, server *pgtest.Server) {
	url := server.NewDatabase()
	db, err := sql.Open("pgx", url)
	expect.NoError(t, err)
	fillFormat1(t, db, goose.DialectPostgres, "postgres")
	wantOnlyThePersonRanked(t, node(t, url))
}
