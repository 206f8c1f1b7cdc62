//go:build linux

package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"gamehall/pacman"
)

const (
	frameTime = pacman.FrameMillis * time.Millisecond
	// keyEvery is how many frames pass between a player's keys.
	keyEvery = 15
)

// The start events of a queued client. Our page asks for lean batches.
const (
	startLean = `{"messagetype":"initialize","queued":true,"lean":true}`
	startFull = `{"messagetype":"initialize","queued":true}`
)

// sitAtGamehall starts a match between two people, who connect with a start event.
func sitAtGamehall(ctx context.Context, at site, start string) (players pair, err error) {
	var host, guest struct{ ID, Token, Invite string }
	if err := post(ctx, at[0]+"/api/matches", `{"game":"tactics","opponent":"human"}`, &host); err != nil {
		return players, err
	}
	if err := post(ctx, at[1]+"/api/matches/"+host.ID+"/join", `{"invite":"`+host.Invite+`"}`, &guest); err != nil {
		return players, err
	}
	for seat, token := range []string{host.Token, guest.Token} {
		w := dial(ctx, at[seat]+"/gamews?client=own&match="+host.ID+"&token="+token)
		w.read()
		w.sendText("%s", start)
		w.read()
		players[seat] = w
	}
	return players, players.err()
}

func playLeanCards(ctx context.Context, at site, m *meter) error {
	return playCards(ctx, at, startLean, m)
}

func playFullCards(ctx context.Context, at site, m *meter) error {
	return playCards(ctx, at, startFull, m)
}

// playCards counts an action once both players have been shown it.
func playCards(ctx context.Context, at site, start string, m *meter) error {
	players, err := sitAtGamehall(ctx, at, start)
	if err != nil {
		return err
	}
	defer players.close()
	for seq, turn := 0, 0; ; seq++ {
		action := anyLegal(players[turn].message.Bytes())
		if len(action) == 0 {
			turn = 1 - turn
			action = anyLegal(players[turn].message.Bytes())
		}
		if len(action) == 0 {
			return nil
		}
		sent := time.Now()
		players[turn].sendText(`{"messagetype":"action","seq":%d,"action":%s}`, seq, action)
		for _, w := range players {
			if batch := w.read(); w.err != nil || number(batch, `"seq":`) != seq+1 {
				return fmt.Errorf("action %d got %.200s: %w", seq+1, batch, w.err)
			}
		}
		m.count(time.Since(sent))
	}
}

// playGamehallPacMan counts each frame that comes, with how much later it is than the game's most punctual one.
func playGamehallPacMan(ctx context.Context, at site, m *meter) error {
	var ticket struct{ ID, Token string }
	if err := post(ctx, at[0]+"/api/matches", `{"game":"pacman"}`, &ticket); err != nil {
		return err
	}
	w := dial(ctx, at[0]+"/pacmanws?client=own&match="+ticket.ID+"&token="+ticket.Token)
	defer w.close()
	var began time.Time
	for shown := 0; ; {
		message := w.read()
		if w.err != nil || has(message, `"over":true`) {
			return w.err
		}
		frame := number(message, `"frame":`)
		if has(message, `"trouble"`) && frame == 0 {
			return errFull
		}
		if has(message, `"trouble"`) || has(message, `"ERR"`) {
			return fmt.Errorf("the game stopped with %.300s", message)
		}
		if frame <= shown {
			continue
		}
		implied := time.Now().Add(-time.Duration(frame) * frameTime)
		if shown == 0 || implied.Before(began) {
			began = implied
		}
		m.count(implied.Sub(began))
		shown = frame
		if rand.IntN(keyEvery) == 0 {
			// The key is for a frame that has passed, as over a network, so the server must rewind.
			w.sendText(`{"messagetype":"key","key":%q,"frame":%d}`, []string{"up", "left", "down", "right"}[rand.IntN(4)], frame-2)
		}
	}
}
