package arena

import (
	"bytes"
	"compress/zlib"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"os"

	"gamehall/internal/bots/rating"
)

//go:embed *.html
var pageFiles embed.FS

var pages = template.Must(template.ParseFS(pageFiles, "*.html"))

// A pageBot is a row of the standings, and of the grid.
type pageBot struct {
	rating.Row
	// Log is the link to its standard error, or empty for a built-in bot.
	Log   string
	Cells []gridCell
}

// A gridCell is how one bot did against another. Game is the number of their first.
type gridCell struct {
	Wins, Losses, Game int
}

func (c *contest) writePage(w io.Writer, places []*place, wins rating.Wins) error {
	var games []gameRow
	firstGames := map[[2]*entry]int{}
	for i, g := range c.games {
		games = append(games, g.row(i+1))
		if g.round == 0 && len(g.entries) == 2 {
			firstGames[[2]*entry{g.entries[0], g.entries[1]}] = i + 1
			firstGames[[2]*entry{g.entries[1], g.entries[0]}] = i + 1
		}
	}
	var rows []pageBot
	for _, p := range places {
		row := pageBot{Row: p.Row}
		if p.bot.BuiltIn == nil {
			row.Log = fmt.Sprintf("%s/%s.log", logsFolder, fileName(p.Name))
		}
		for _, other := range places {
			a, b := p.bot, other.bot
			row.Cells = append(row.Cells, gridCell{wins[a.index][b.index], wins[b.index][a.index], firstGames[[2]*entry{a, b}]})
		}
		rows = append(rows, row)
	}
	return pages.ExecuteTemplate(w, "index.html", map[string]any{"Bots": rows, "Games": games, "Duel": c.Setup.Seats == 2, "Viewer": c.Viewer})
}

func (g *game) watchLink() string { return watchFolder + "/" + g.name + ".html" }

// writeWatchPages gives each game a small page that leads to the viewer, with the whole replay in
// the link. A viewer could not fetch the file itself, from a disk or from another site.
func (c *contest) writeWatchPages() error {
	packer := zlib.NewWriter(nil)
	for _, g := range c.games {
		replay, err := os.ReadFile(c.replayPath(g))
		if err != nil {
			return err
		}
		var packed bytes.Buffer
		packer.Reset(&packed)
		_, _ = packer.Write(replay) // a buffer takes everything
		_ = packer.Close()
		link := c.Viewer + "/matches#replay=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
		if err := c.write(g.watchLink(), func(w io.Writer) error { return pages.ExecuteTemplate(w, "watch.html", link) }); err != nil {
			return err
		}
	}
	return nil
}
