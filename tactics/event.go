package tactics

// An Event is one thing that happened. A [Unit] in it is as it stood just
// afterwards, unless the event says otherwise.
type Event interface{ event() }

// The events that everyone may see.
type (
	// Moved is a unit, as it stood before, going To a tile. It walks through
	// Via, which is To itself for one step or a straight flight.
	Moved struct {
		Unit    Unit
		Via, To Tile
	}
	// Struck is a blow about to land.
	Struck struct {
		Attacker, Defender Unit
		Counter            bool
	}
	// Played is a card leaving a hand.
	Played struct {
		Seat Seat
		Card *Card
		At   Tile
	}
	// Cast is a spell about to take effect on a tile.
	Cast struct {
		Seat  Seat
		Spell *Card
		At    Tile
	}
	// Triggered is an ability about to take effect. Its unit may have died.
	Triggered struct {
		Unit    UnitID
		At      Tile
		Trigger Trigger
	}
	// Summoned is a unit arriving.
	Summoned struct{ Unit Unit }
	// Hurt is damage, which may be more than the health that was left.
	Hurt struct {
		Unit   Unit
		Amount int
	}
	// Healed is health regained, which may be none.
	Healed struct {
		Unit   Unit
		Amount int
	}
	// Buffed is a change of attack and health.
	Buffed struct {
		Unit           Unit
		Attack, Health int
	}
	// Stunned is a unit losing its next turn.
	Stunned struct{ Unit Unit }
	// Recovered is the end of the turn that a stunned unit lost.
	Recovered struct{ Unit Unit }
	// Granted is a unit gaining keywords.
	Granted struct {
		Unit     Unit
		Keywords Keywords
	}
	// Equipped is a unit gaining an artifact.
	Equipped struct{ Unit Unit }
	// ArtifactSpent is an artifact losing its last charge. Card is the one that gave it.
	ArtifactSpent struct {
		Unit Unit
		Card *Card
	}
	// Teleported is a unit that has jumped From a tile.
	Teleported struct {
		Unit Unit
		From Tile
	}
	// Dispelled is a unit losing all but its card's numbers.
	Dispelled struct{ Unit Unit }
	// Transformed is a new unit in the place of one that Was there.
	Transformed struct{ Unit, Was Unit }
	// Expired is a unit losing what it had only for the turn.
	Expired struct{ Unit Unit }
	// Added is a card that an effect puts into a hand. If that is full, it is lost.
	Added struct {
		Seat     Seat
		Card     *Card
		HandFull bool
	}
	// Died is a unit about to leave the board; an avatar stays on it.
	Died struct {
		Unit      Unit
		Destroyed bool // by an effect, rather than by damage
	}
	// Drew is a card leaving a deck.
	Drew struct {
		Seat     Seat
		HandFull bool
	}
	// ManaChanged gives a player's new mana.
	ManaChanged struct {
		Seat Seat
		Mana int
	}
	// TurnBegan is the turn passing to a player.
	TurnBegan struct {
		Seat  Seat
		Round int
	}
	// TriggersDropped is an action passing [MaxTriggers].
	TriggersDropped struct{}
	// Ended is the last event of a game.
	Ended struct {
		Winner Seat
		Ending Ending
	}
)

// The events that only their Seat may see.
type (
	// HandChanged gives a player's new hand.
	HandChanged struct {
		Seat Seat
		Hand []*Card
	}
	// Burned is the card that was drawn into a full hand.
	Burned struct {
		Seat Seat
		Card *Card
	}
)

type secret interface{ holder() Seat }

func (e HandChanged) holder() Seat { return e.Seat }
func (e Burned) holder() Seat      { return e.Seat }

// SeenBy returns the events that a seat may know of.
func SeenBy(seat Seat, events []Event) []Event {
	seen := make([]Event, 0, len(events))
	for _, e := range events {
		if s, isSecret := e.(secret); !isSecret || s.holder() == seat {
			seen = append(seen, e)
		}
	}
	return seen
}

func (Moved) event()           {}
func (Struck) event()          {}
func (Played) event()          {}
func (Cast) event()            {}
func (Triggered) event()       {}
func (Summoned) event()        {}
func (Hurt) event()            {}
func (Healed) event()          {}
func (Buffed) event()          {}
func (Stunned) event()         {}
func (Recovered) event()       {}
func (ArtifactSpent) event()   {}
func (Granted) event()         {}
func (Equipped) event()        {}
func (Teleported) event()      {}
func (Dispelled) event()       {}
func (Transformed) event()     {}
func (Expired) event()         {}
func (Added) event()           {}
func (Died) event()            {}
func (Drew) event()            {}
func (ManaChanged) event()     {}
func (TurnBegan) event()       {}
func (TriggersDropped) event() {}
func (Ended) event()           {}
func (HandChanged) event()     {}
func (Burned) event()          {}
