package league

import (
	"cmp"
	"net/http"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/server"
)

const (
	challengerSeat = 1
	// maxChallenges is how many people one bot plays at once. Each is a process on its author's machine.
	maxChallenges = 2
)

// challenge starts an unrated game between the visitor and a bot that is online.
func challenge(w http.ResponseWriter, r *http.Request, v visit) error {
	var body struct {
		Bot  string `json:"bot"`
		Name string `json:"name"`
	}
	if _, err := server.ReadJSON(w, r, &body); err != nil {
		return err
	}
	name, err := server.PlayerName(body.Name)
	if err != nil {
		return err
	}
	v.mu.Lock()
	opponent, err := v.challenged(body.Bot)
	round := v.state.started
	v.mu.Unlock()
	if err != nil {
		return err
	}
	p := paired{Match: match.NewID(), Versions: [2]int{nobody, opponent.index}, Round: round, Challenger: cmp.Or(name, "A visitor")}
	// This match is made before it is logged, as only its maker gets the person's token.
	plan, err := v.plan(&game{paired: p, players: [2]*version{nil, opponent}})
	if err != nil {
		return err
	}
	plan.Name = name
	ticket, err := v.host.server.Create(w, r, plan)
	if err != nil {
		return err
	}
	err = v.change(func(*state) ([]event, error) {
		now, err := v.challenged(body.Bot)
		if err != nil {
			return nil, err
		}
		p.Versions[1] = now.index
		return []event{{Paired: &p}}, nil
	})
	if err != nil {
		return err
	}
	return server.WriteJSON(w, http.StatusCreated, ticket)
}

// challenged returns the version that would take up a challenge to a bot. It needs mu.
func (l *League) challenged(name string) (*version, error) {
	b, err := l.state.botNamed(name)
	switch {
	case err != nil:
		return nil, err
	case l.game.Seats != 2 || b.builtIn:
		return nil, server.BadRequest("only a student's bot in a game for two takes challenges")
	case l.state.closed:
		return nil, errClosed
	case l.state.started >= maxGames:
		return nil, server.Conflict("this league is at its limit of %d games", maxGames)
	case !l.presence.online(b):
		return nil, server.Conflict("%s is not online", b.name)
	case b.challenges >= maxChallenges:
		return nil, server.Conflict("%s is playing %d people already; try again shortly", b.name, maxChallenges)
	default:
		return b.current, nil
	}
}
