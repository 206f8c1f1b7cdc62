package server

import (
	"context"
	"net/http"
	"net/url"

	lru "github.com/hashicorp/golang-lru/v2"

	"gamehall/chance"
	"gamehall/internal/files"
	presenter "gamehall/internal/games/tactics/view"
	"gamehall/internal/match"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// A catalogue is the cards that new matches are played with.
type catalogue struct {
	set     *tactics.CardSet
	content match.Content
	images  map[string]files.Image
	art     presenter.OwnArt
	odds    *lru.Cache[[2]*tactics.Deck, odds]
	// simulating lets one estimate run at a time, to leave the cores to live matches.
	simulating chan struct{}
}

func newCatalogue(set *tactics.CardSet, images map[string]files.Image) (*catalogue, error) {
	const remembered = 1024
	cache, _ := lru.New[[2]*tactics.Deck, odds](remembered) // fails only for a size under 1
	content, err := match.NewContent(set)
	art := presenter.OwnArt{Pictures: map[string]string{}}
	for id := range images {
		art.Pictures[id] = "/cards/" + url.PathEscape(id) + "/image"
	}
	return &catalogue{set, content, images, art, cache, make(chan struct{}, 1)}, err
}

func (c *catalogue) serveImage(w http.ResponseWriter, r *http.Request) error {
	image, ok := c.images[r.PathValue("id")]
	if !ok {
		return fail(http.StatusNotFound, "not-found", "that card has no picture of its own")
	}
	// An SVG can hold scripts, which must not run even if it is opened by itself.
	w.Header().Set("Content-Security-Policy", "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:")
	w.Header().Set("Content-Type", image.ContentType)
	serveBytes(w, r, "image", image.Data)
	return nil
}

func (c *catalogue) list(w http.ResponseWriter, _ *http.Request) error {
	type card struct {
		*tactics.Card
		// A spell's is left out.
		Attack *int   `json:"attack,omitempty"`
		Text   string `json:"text"`
		Image  string `json:"image"`
	}
	type deck struct {
		*tactics.Deck
		Crest string `json:"crest"`
	}
	var cards []card
	for _, each := range c.set.Cards() {
		listed := card{Card: each, Text: each.Text(), Image: c.art.Portrait(each)[0]}
		if each.Kind != tactics.SpellCard {
			listed.Attack = &each.Attack
		}
		cards = append(cards, listed)
	}
	var decks []deck
	for _, each := range c.set.Decks() {
		decks = append(decks, deck{each, c.art.Crest(each)})
	}
	return writeJSON(w, http.StatusOK, map[string]any{
		"cards": cards, "decks": decks, "glossary": tactics.Glossary(), "opponents": ai.Names(), "defaultOpponent": ai.Default,
	})
}

// odds are how often player 1 won a pairing, with the default bot in both seats.
type odds struct {
	Games int `json:"games"`
	Wins  int `json:"wins"`
}

func (c *catalogue) serveOdds(w http.ResponseWriter, r *http.Request) error {
	setup, err := tactics.NewSetup(c.set, r.URL.Query().Get("deck"), r.URL.Query().Get("opponentDeck"))
	if err != nil {
		return badRequest("%v", err)
	}
	select {
	case c.simulating <- struct{}{}:
		defer func() { <-c.simulating }()
	case <-r.Context().Done():
		return r.Context().Err()
	}
	found, ok := c.odds.Get(setup.Decks)
	if !ok {
		if found, err = estimate(r.Context(), setup); err != nil {
			return err
		}
		c.odds.Add(setup.Decks, found)
	}
	return writeJSON(w, http.StatusOK, found)
}

func estimate(ctx context.Context, setup tactics.Setup) (odds, error) {
	// Users' cards can make a game endless; one that runs this long counts as no win.
	const games, longestGame = 200, 1000
	bot, err := ai.New(ai.Default)
	result := odds{Games: games}
	for game := uint64(0); game < games && err == nil; game++ {
		seed := chance.Number(game)
		s := tactics.Start(setup, seed)
		for seq := 0; seq < longestGame && !s.Over() && err == nil; seq++ {
			if err = ctx.Err(); err == nil {
				err = s.Apply(s.Turn(), bot.Choose(s.KnownTo(s.Turn()), ai.Dice(seed, s.Turn(), seq)))
			}
		}
		if s.Winner() == tactics.Player1 {
			result.Wins++
		}
	}
	return result, err
}
