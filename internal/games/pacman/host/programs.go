package host

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/driver"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
)

// This file makes the host a [driver.Game].

// Page implements [driver.Game].
func (*Host) Page() string { return "pacman" }

// Seats implements [driver.Game].
func (*Host) Seats() int { return 1 }

// Yardsticks implements [driver.Game].
func (*Host) Yardsticks() (all []driver.Yardstick) {
	for _, name := range autopilot.Names() {
		all = append(all, driver.Yardstick{Name: name})
	}
	return all
}

// Choose implements [driver.Game].
func (h *Host) Choose(ctx context.Context, request server.CreateRequest) (driver.Choice, error) {
	var wanted struct {
		Maze  string `json:"maze"`
		Title string `json:"title"`
	}
	if err := request.Decode(&wanted); err != nil {
		return driver.Choice{}, err
	}
	maze, err := h.findMaze(ctx, wanted.Maze)
	if err != nil {
		return driver.Choice{}, err
	}
	name := "the owner's own"
	if offered, err := h.offeredMaze(wanted.Maze); err == nil {
		name = offered.Name
	}
	about := "Maze: " + cmp.Or(tidyTitle(wanted.Title), name)
	return driver.Choice{Content: maze.Content, Options: json.RawMessage("{}"), About: about, Warning: play.SpeedWarning(maze.Value)}, nil
}

// PlanForBots implements [driver.Game].
func (*Host) PlanForBots(choice driver.Choice, _ bool) (match.Plan, error) {
	return match.Plan{Game: play.Name, Rules: pacman.RulesVersion, Content: choice.Content, Options: play.Options{Bot: play.Program}}, nil
}

// Outcome implements [driver.Game]. What a game scores as it runs out after a forfeit does not count.
func (h *Host) Outcome(ctx context.Context, stored record.Match) (outcome driver.Outcome, err error) {
	setup, err := h.setups.Get(ctx, stored.Content)
	if err != nil {
		return outcome, err
	}
	if at := slices.IndexFunc(stored.Records, func(r record.Record) bool { return r.Kind == record.Remark }); at >= 0 {
		outcome.Forfeiter = 1
		outcome.Remark = stored.Records[at].Text
		stored.Records = stored.Records[:at]
	}
	end, err := play.Load(setup.Value, stored)
	outcome.Score = end.Score()
	if end.Phase() == pacman.Won {
		outcome.Winner = 1
	}
	return outcome, err
}
