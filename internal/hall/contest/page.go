package contest

import (
	"bytes"
	"compress/zlib"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"os"

	"gamehall/internal/hall/arena"
)

//go:embed *.html
var pageFiles embed.FS

var pages = template.Must(template.ParseFS(pageFiles, "*.html"))

// A pageBot is a row of the standings, and of the grid.
type pageBot struct {
	arena.Row
	// Log is the link to its standard error, or empty for a built-in bot.
	Log   string
	Cells []gridCell
}

// A gridCell is how one bot did against another. Game is the number of their first.
type gridCell struct {
	Wins, Losses, Game int
}

func (c *Contest) writePage(w io.Writer, places []*place, wins arena.Wins) error {
	var games []gameRow
	firstGames := map[[2]*bot]int{}
	for i, f := range c.games {
		games = append(games, f.row(i+1))
		if f.Round == 0 && len(f.bots) == 2 {
			firstGames[[2]*bot{f.bots[0], f.bots[1]}] = i + 1
			firstGames[[2]*bot{f.bots[1], f.bots[0]}] = i + 1
		}
	}
	var bots []pageBot
	for _, p := range places {
		row := pageBot{Row: p.Row}
		if p.bot.BuiltIn == "" {
			row.Log = fmt.Sprintf("%s/%s.log", logsFolder, fileName(p.Name))
		}
		for _, other := range places {
			a, b := p.bot, other.bot
			row.Cells = append(row.Cells, gridCell{wins[a.Index][b.Index], wins[b.Index][a.Index], firstGames[[2]*bot{a, b}]})
		}
		bots = append(bots, row)
	}
	return pages.ExecuteTemplate(w, "index.html", map[string]any{"Bots": bots, "Games": games, "Duel": c.game.Seats() == 2, "Viewer": c.options.Viewer})
}

func (f *fixture) watchLink() string { return watchFolder + "/" + f.name + ".html" }

// writeWatchPages gives each game a small page that leads to the viewer, with the whole replay in
// the link. A viewer could not fetch the file itself, from a disk or from another site.
func (c *Contest) writeWatchPages() error {
	packer := zlib.NewWriter(nil)
	for _, f := range c.games {
		replay, err := os.ReadFile(c.replayPath(f))
		if err != nil {
			return err
		}
		var packed bytes.Buffer
		packer.Reset(&packed)
		_, _ = packer.Write(replay) // a buffer takes everything
		_ = packer.Close()
		link := c.options.Viewer + "/matches#replay=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
		if err := c.write(f.watchLink(), func(w io.Writer) error { return pages.ExecuteTemplate(w, "watch.html", link) }); err != nil {
			return err
		}
	}
	return nil
}
