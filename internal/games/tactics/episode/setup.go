// Package episode is the card game as bots and learners meet it.
package episode

import (
	"cmp"
	"fmt"
	"sync"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/bots/rating"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/hall/record"
	"gamehall/tactics"
)

// Game is the card game. The gaps between the yardsticks' ratings come from how often each
// bot beats the one below it, which docs/performance.md gives.
var Game = &bots.Game{
	Name: play.Name, Title: "Tactics", Page: "game", Seats: 2,
	Yardsticks: []bots.Yardstick{{Name: "random", Rating: 550}, {Name: "easy", Rating: 1200}, {Name: "normal", Rating: 1500}, {Name: "hard", Rating: 1950}},
}

// A Choice is what some games are played with.
type Choice struct {
	Cards *tactics.CardSet
	// Content holds the cards. It is made from them if it is empty.
	Content record.Content
	// Rules is 0 for the newest.
	Rules int
	// Decks are two or more ids, every two of which meet.
	Decks      []string
	Unshuffled bool
	// Position, if there is one, is a file at which each game starts instead.
	Position []byte

	// quickSteps is set for a learner whose opponent takes no time to think.
	quickSteps bool
	// hasNoStoredCards is set once Content has been made from cards that came from a file.
	hasNoStoredCards bool
}

// A plan is what all the episodes of a setup share.
type plan struct {
	Choice
	// deals are the two decks of each round. After the last they begin again.
	deals []tactics.Setup
}

// Setup checks a choice.
func (c Choice) Setup() (setup *bots.Setup, err error) {
	c.Rules = cmp.Or(c.Rules, tactics.RulesVersion)
	if c.Content.Hash == "" || c.hasNoStoredCards {
		c.hasNoStoredCards = true
		c.Cards = c.Cards.AsUnder(c.Rules)
		c.Content, err = record.NewContent(c.Cards)
		if err != nil {
			return nil, err
		}
	}
	p := &plan{Choice: c}
	for _, pair := range rating.Pairs(len(c.Decks)) {
		// Two bots swap seats every game. So these give each bot each deck, in each seat.
		a, b := c.Decks[pair[0]], c.Decks[pair[1]]
		if err := cmp.Or(p.addDeal(a, b), p.addDeal(b, a), p.addDeal(b, a), p.addDeal(a, b)); err != nil {
			return nil, err
		}
	}
	if _, err := p.open(chance.Seed{}, 0); err != nil {
		return nil, err
	}

	setup = &bots.Setup{Game: Game, Content: c.Content, Fingerprint: fmt.Sprint(play.Name, c.Rules, c.Content.Hash, c.Decks)}
	setup.Under = func(rules int) (*bots.Setup, error) {
		other := c
		other.Rules = rules
		return other.Setup()
	}
	setup.OwnRules = sync.OnceValue(c.ownRules)
	setup.NewEpisode = func() bots.Episode { return &Episode{plan: p} }
	for _, deal := range p.deals {
		setup.RoundFlags = append(setup.RoundFlags, []string{"--decks", deal.Decks[0].ID + "," + deal.Decks[1].ID})
	}
	return setup, nil
}

func (p *plan) addDeal(first, second string) error {
	deal, err := tactics.NewSetup(p.Cards, first, second)
	deal.Unshuffled = p.Unshuffled
	p.deals = append(p.deals, deal)
	return err
}

func (p *plan) deal(round int) tactics.Setup { return p.deals[round%len(p.deals)] }

// open returns the state in which a round begins.
func (p *plan) open(seed chance.Seed, round int) (tactics.State, error) {
	if p.Position != nil {
		return tactics.StartFrom(p.Rules, p.Cards, p.Position, seed)
	}
	return tactics.StartUnder(p.Rules, p.deal(round), seed)
}
