// Package live is a card game in progress: its session, turn clock and bot, and the
// [GameActor] on each of its sockets.
package live

import (
	"context"

	"golang.org/x/sync/semaphore"

	"gamehall/internal/bots"
	"gamehall/internal/games/tactics/course"
	"gamehall/internal/games/tactics/episode"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/games/tactics/view"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/hall/store"
	"gamehall/tactics"
)

// A Host holds what one server's card games share.
type Host struct {
	// Sets finds stored cards by their hash.
	Sets *match.Contents[*tactics.CardSet]

	process string
	art     view.Art
	// course is nil unless a course's client is served.
	course   *course.Template
	botSlots map[botKind]*semaphore.Weighted
	// costlySlot lets one costly game at a time use a core.
	costlySlot *semaphore.Weighted
}

// NewHost returns the host of a server's card games. The template may be nil.
func NewHost(s *server.Server, art view.Art, template *course.Template) *Host {
	for _, code := range append(tactics.Codes(), view.Watching.Code, offScript.Code) {
		s.CountRefusal(string(code))
	}
	return &Host{
		Sets:       match.NewContents(s.Hall, tactics.UnmarshalCardSet, (*tactics.CardSet).Size),
		process:    s.Hall.Process,
		art:        art,
		course:     template,
		botSlots:   newBotSlots(),
		costlySlot: semaphore.NewWeighted(1),
	}
}

// Name implements [server.Game].
func (*Host) Name() string { return play.Name }

// Replay implements [server.Game].
func (h *Host) Replay(ctx context.Context, file *record.File) (record.Replay, error) {
	cards, err := h.Sets.Read(ctx, file.Content)
	if err != nil {
		return nil, err
	}
	return play.ReplayWith(ctx, file, cards)
}

// Describe implements [server.Game].
func (*Host) Describe(m store.Summary) map[string]any {
	fields := map[string]any{"cards": m.Content}
	options, _ := play.ParseOptions([]byte(m.Options)) // a damaged match is listed as best it can be
	if m.Result == "" {
		fields["turn"] = options.TurnAfter(m.LastSeat, m.LastText)
	}
	if options.Position != nil {
		options.Position = nil // it has both hands in it
		fields["options"] = options
	}
	return fields
}

// Connect starts serving one client of /gamews.
func (h *Host) Connect(socket *server.Socket) {
	if socket.Replay != nil {
		h.showReplay(socket, socket.Replay.(*play.Replay))
	} else {
		h.newGameActor(socket).Start()
	}
}

// Open is the card game's [hosted.Game.Open].
func (h *Host) Open(ctx context.Context, header record.Header) (*bots.Setup, error) {
	cards, err := h.Sets.Get(ctx, header.Content)
	if err != nil {
		return nil, err
	}
	options, err := play.ParseOptions([]byte(header.Options))
	if err != nil {
		return nil, err
	}
	setup, err := episode.Choice{
		Cards: cards.Value, Content: cards.Content, Rules: header.Rules,
		Decks: options.Decks[:], Unshuffled: options.Unshuffled, Position: options.Position,
	}.Setup()
	if err != nil {
		return nil, err
	}
	plain := setup.NewEpisode
	setup.NewEpisode = func() bots.Episode { return politeEpisode{plain().(*episode.Episode), h, ctx} }
	return setup, nil
}
