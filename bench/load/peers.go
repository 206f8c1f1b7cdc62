//go:build linux

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/coder/websocket"
)

// A boardgameMatch speaks boardgame.io's messages as Socket.IO frames them.
type boardgameMatch struct {
	pair
	id          string
	credentials [2]string
}

func sitAtBoardgame(ctx context.Context, url string) (match boardgameMatch, err error) {
	var reply struct{ MatchID, PlayerCredentials string }
	if err := post(ctx, url+"/games/tactics/create", `{"numPlayers":2}`, &reply); err != nil {
		return match, err
	}
	match.id = reply.MatchID
	for seat := range match.pair {
		if err := post(ctx, url+"/games/tactics/"+match.id+"/join", fmt.Sprintf(`{"playerID":"%d","playerName":"P"}`, seat), &reply); err != nil {
			return match, err
		}
		w := dial(ctx, url+"/socket.io/?EIO=4&transport=websocket")
		w.read()
		w.sendText("40/tactics,")
		w.read()
		w.sendText(`42/tactics,["sync",%q,"%d",%q,2]`, match.id, seat, reply.PlayerCredentials)
		awaitEvent(w, `["sync"`)
		match.pair[seat] = w
		match.credentials[seat] = reply.PlayerCredentials
	}
	return match, match.err()
}

func awaitEvent(w *socket, event string) {
	const ping, pong = "2", "3"
	for message := w.read(); w.err == nil && !has(message, event); message = w.read() {
		if string(message) == ping {
			w.sendText(pong)
		}
	}
}

// A move is one of a script's.
type move struct {
	Type     string `json:"type"`
	Args     []int  `json:"args"`
	PlayerID int    `json:"playerID,string"`
}

func boardgameClient(ctx context.Context) (client, error) {
	var scripts [][]move
	printed, err := node(ctx, "boardgame.js", "scripts").Output()
	if err != nil {
		return nil, fmt.Errorf(`boardgame.js failed; has "npm ci --prefix bench" been run? %w`, err)
	}
	return func(ctx context.Context, at site, m *meter) error {
		url := at[0]
		match, err := sitAtBoardgame(ctx, url)
		if err != nil {
			return err
		}
		defer match.close()
		for state, move := range scripts[rand.IntN(len(scripts))] {
			payload, _ := json.Marshal(move) // text and numbers always marshal
			sent := time.Now()
			match.pair[move.PlayerID].sendText(`42/tactics,["update",{"type":"MAKE_MOVE","payload":%s,"credentials":%q}},%d,%q,"%d"]`,
				payload[:len(payload)-1], match.credentials[move.PlayerID], state, match.id, move.PlayerID)
			for _, w := range match.pair {
				awaitEvent(w, `["update"`)
				if w.err != nil || !has(w.message.Bytes(), fmt.Sprintf(`"_stateID":%d`, state+1)) {
					return fmt.Errorf("move %d got %.200s: %w", state+1, &w.message, w.err)
				}
			}
			m.count(time.Since(sent))
		}
		return nil
	}, json.Unmarshal(printed, &scripts)
}

// playColyseus counts each patch that comes. They carry no time, so it measures no delay.
func playColyseus(ctx context.Context, at site, m *meter) error {
	url := at[0]
	// The first byte of a message says what it is.
	const joinRoom, roomData, patch = 10, 13, 15
	var seat struct{ ProcessID, RoomID, SessionID string }
	if err := post(ctx, url+"/matchmake/create/maze", `{}`, &seat); err != nil {
		return err
	}
	w := dial(ctx, url+"/"+seat.ProcessID+"/"+seat.RoomID+"?sessionId="+seat.SessionID)
	defer w.close()
	// Its game has no end, so the player leaves after as long as one of ours lasts with these keys.
	frames := 600 + rand.IntN(600)
	for message := w.read(); w.err == nil && frames > 0; message = w.read() {
		switch message[0] {
		case joinRoom:
			w.send(websocket.MessageBinary, []byte{joinRoom})
		case patch:
			frames--
			m.count(0)
			if rand.IntN(keyEvery) == 0 {
				w.send(websocket.MessageBinary, []byte{roomData, 0xa3, 'k', 'e', 'y', byte(rand.IntN(4))}) // "key" and a way, in MessagePack
			}
		}
	}
	return w.err
}
