package routes

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"gamehall/internal/bots"
	"gamehall/internal/games/pacman/episode"
	"gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/source"
)

// createRequest is Pac-Man's fields of POST /api/matches.
type createRequest struct {
	// Maze is the name of one on offer, or the hash of any that is stored.
	Maze string `json:"maze"`
	// Like is a match whose config and map are to be played again.
	Like     string `json:"like"`
	Bot      string `json:"bot"`
	Title    string `json:"title"`
	Practice bool   `json:"practice"`
	// Replay and Frame start a game of practice in the middle of a replay.
	Replay string `json:"replay"`
	Frame  int    `json:"frame"`
}

// Plan implements [server.Game].
func (h *site) Plan(ctx context.Context, request server.CreateRequest) (match.Plan, error) {
	var wanted createRequest
	if err := request.Decode(&wanted); err != nil {
		return match.Plan{}, err
	}
	if wanted.Bot != "" {
		if _, err := autopilot.New(wanted.Bot); err != nil {
			return match.Plan{}, server.BadRequest("%v", err)
		}
	}
	options := play.Options{Bot: wanted.Bot, Practice: wanted.Practice, Title: tidyTitle(wanted.Title)}
	if wanted.Replay != "" {
		return h.planFromReplay(ctx, wanted.Replay, wanted.Frame, options)
	}
	if wanted.Like != "" {
		visit, err := h.server.VisitGame(ctx, play.Name, wanted.Like, "")
		if err != nil {
			return match.Plan{}, err
		}
		defer visit.End()
		wanted.Maze = visit.Match.Header.Content
		var like play.Options
		_ = json.Unmarshal([]byte(visit.Match.Header.Options), &like) // the match has loaded, so they can be read
		options.Title = cmp.Or(options.Title, like.Title)
	}
	maze, err := h.findMaze(ctx, wanted.Maze)
	if err != nil {
		return match.Plan{}, err
	}
	return h.plan(maze.Content, options)
}

func tidyTitle(title string) string {
	return fmt.Sprintf("%.40s", source.Printable(strings.TrimSpace(title)))
}

func (h *site) plan(content record.Content, options play.Options) (match.Plan, error) {
	return match.Plan{Game: play.Name, Rules: pacman.RulesVersion, Content: content, Options: options}, h.CheckRoom()
}

// planFromReplay plans a game whose log starts as a replay's does, up to a frame.
func (h *site) planFromReplay(ctx context.Context, id string, frame int, options play.Options) (match.Plan, error) {
	// This is over an hour of a person's keys.
	const mostKeys = 20_000
	found, err := h.server.Replay(ctx, play.Name, id)
	if err != nil {
		return match.Plan{}, err
	}
	replay := found.(*play.Replay)
	if frame < 0 || frame >= replay.Length() {
		return match.Plan{}, server.BadRequest("frame must be from 0 to %d, as the game ends after that", replay.Length()-1)
	}
	keys := replay.KeysUpTo(frame)
	if len(keys) > mostKeys {
		return match.Plan{}, server.BadRequest("that frame comes after %d keys, over the limit of %d", len(keys), mostKeys)
	}
	reached := replay.At(frame)
	var content record.Content
	err = h.server.WorkOn(ctx, reached.Setup().Size(), func() (err error) {
		content, err = record.NewContent(reached.Setup())
		return err
	})
	if err != nil {
		return match.Plan{}, err
	}
	options.Practice = true
	plan, err := h.plan(content, options)
	plan.Rules = reached.RulesVersion()
	plan.Seed = &replay.Seed
	plan.Records = options.Records(keys, &reached)
	plan.FromVisitor = true
	return plan, err
}

// chooseForBots is Pac-Man's [hosted.Game.Choose].
func (h *site) chooseForBots(ctx context.Context, request server.CreateRequest) (*bots.Setup, string, error) {
	var wanted struct {
		Maze  string `json:"maze"`
		Title string `json:"title"`
	}
	if err := request.Decode(&wanted); err != nil {
		return nil, "", err
	}
	maze, err := h.findMaze(ctx, wanted.Maze)
	if err != nil {
		return nil, "", err
	}
	name := "the owner's own"
	if offered, err := h.offeredMaze(wanted.Maze); err == nil {
		name = offered.Name
	}
	setup, err := episode.Choice{Maze: maze.Value, Content: maze.Content}.Setup()
	return setup, "Maze: " + cmp.Or(tidyTitle(wanted.Title), name), err
}
