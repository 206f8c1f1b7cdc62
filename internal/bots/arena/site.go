package arena

import (
	"bytes"
	"compress/zlib"
	"context"
	"embed"
	"encoding/base64"
	"encoding/json"
	"errors"
	"html/template"
	"io"
	"os"
	"path"
	"path/filepath"
	"sync"

	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
	"gamehall/internal/hall/record"
)

// The site is the part of the results that can be published. It is built from names, numbers,
// legal moves and words of our own, and never from anything that a bot has printed.

//go:embed *.html
var pageFiles embed.FS

var pages = template.Must(template.ParseFS(pageFiles, "*.html"))

// publicOutcome keeps only the kind of each fault.
func publicOutcome(outcome bots.Outcome) bots.Outcome {
	for i, fault := range outcome.Faults {
		if fault != nil {
			outcome.Faults[i] = &bots.Fault{Cause: string(fault.Kind)}
		}
	}
	return outcome
}

func (g *game) publicRow() gameRow {
	return newGameRow(g.publicName, g.names(func(e *entry) string { return e.publicName }), publicOutcome(g.outcome))
}

func (p *place) publicRow() rating.Row {
	row := p.Row
	row.Name = p.bot.publicName
	if p.fault != nil {
		row.Problem = string(p.fault.Kind)
	}
	return row
}

func watchLink(game string) string { return watchFolder + "/" + game + ".html" }

func (c *contest) writeSite(ctx context.Context, s standings) error {
	// The games of a student who has been taken out must not stay published.
	for _, folder := range []string{replaysFolder, watchFolder} {
		if err := os.RemoveAll(filepath.Join(c.Out, siteFolder, folder)); err != nil {
			return err
		}
	}
	games := c.gameRows((*game).publicRow)
	table := [][]string{rating.Heading()}
	for _, p := range s.places {
		table = append(table, p.publicRow().Cells())
	}
	return errors.Join(
		c.writeCSV(path.Join(siteFolder, standingsName), table),
		c.writeCSV(path.Join(siteFolder, gamesName), gamesTable(games)),
		c.write(path.Join(siteFolder, pageName), func(w io.Writer) error { return c.writePage(w, s, games) }),
		c.share(ctx, c.Options, "publishing", len(c.games), func(_ context.Context, number int, table *bots.Table) error {
			return c.publishGame(c.games[number], table)
		}),
	)
}

// A pageBot is a row of the standings, and of the grid.
type pageBot struct {
	rating.Row
	IsBarred bool
	Grid     []gridCell
}

// A gridCell is how one bot did against another. Game is the number of their first.
type gridCell struct {
	Wins, Losses, Game int
}

func (c *contest) writePage(w io.Writer, s standings, games []gameRow) error {
	firstGames := map[[2]*entry]int{}
	for i, g := range c.games {
		if g.round == 0 && len(g.entries) == 2 {
			firstGames[[2]*entry{g.entries[0], g.entries[1]}] = i + 1
			firstGames[[2]*entry{g.entries[1], g.entries[0]}] = i + 1
		}
	}
	columns := c.opponents
	for _, p := range s.places {
		if c.opponents == nil && p.bot.barred == nil && c.Setup.Seats == 2 {
			columns = append(columns, p.bot)
		}
	}
	var headings []string
	for _, other := range columns {
		headings = append(headings, other.publicName)
	}
	var rows []pageBot
	for _, p := range s.places {
		row := pageBot{Row: p.publicRow(), IsBarred: p.bot.barred != nil}
		for _, other := range columns {
			row.Grid = append(row.Grid, gridCell{s.winsOver(p.bot, other), s.winsOver(other, p.bot), firstGames[[2]*entry{p.bot, other}]})
		}
		rows = append(rows, row)
	}
	return pages.ExecuteTemplate(w, "index.html", map[string]any{"Bots": rows, "Columns": headings, "Games": games, "Duel": c.Setup.Seats == 2, "Viewer": c.Viewer})
}

// publishGame gives a game its replay, and a small page that leads to the viewer with the whole
// replay in the link. A viewer could not fetch the file itself, from a disk or from another site.
func (c *contest) publishGame(g *game, table *bots.Table) error {
	replay, err := c.publicReplay(g, table)
	if err != nil {
		return err
	}
	link := c.Viewer + "/matches#replay=" + base64.RawURLEncoding.EncodeToString(pack(replay))
	return errors.Join(
		c.write(path.Join(siteFolder, replayLink(g.publicName)), func(w io.Writer) error {
			_, err := w.Write(replay)
			return err
		}),
		c.write(path.Join(siteFolder, watchLink(g.publicName)), func(w io.Writer) error { return pages.ExecuteTemplate(w, "watch.html", link) }),
	)
}

// publicReplay takes only the inputs and the result from the marker's own replay.
func (c *contest) publicReplay(g *game, table *bots.Table) ([]byte, error) {
	private, err := c.readReplay(g)
	if err != nil {
		return nil, err
	}
	var names [2]string
	copy(names[:], g.names(func(e *entry) string { return Shorten(e.publicName) }))
	table.Start(g.seed, g.round)
	public, err := table.File(names)
	if err != nil {
		return nil, err
	}
	public.Inputs = private.Inputs
	public.Result = private.Result
	for i, forfeit := range private.Forfeits {
		cause := string(g.outcome.Faults[forfeit.Seat-1].Kind)
		public.Forfeits = append(public.Forfeits, record.SeatForfeit{Seat: forfeit.Seat, Cause: cause})
		public.Remarks = append(public.Remarks, record.InputRemark{Input: private.Remarks[i].Input, Text: record.ForfeitRemark(names[forfeit.Seat-1], cause)})
	}
	return json.Marshal(public)
}

// packers are kept, as making one costs more than packing a replay does.
var packers = sync.Pool{New: func() any { return zlib.NewWriter(nil) }}

func pack(data []byte) []byte {
	packer := packers.Get().(*zlib.Writer)
	defer packers.Put(packer)
	var packed bytes.Buffer
	packer.Reset(&packed)
	_, _ = packer.Write(data) // a buffer takes everything
	_ = packer.Close()
	return packed.Bytes()
}
