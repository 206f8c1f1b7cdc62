package server

import (
	"net/http"

	"gamehall/internal/hall/match"
)

// A joinRequest is the body of the two routes that take an invite.
type joinRequest struct {
	Invite string `json:"invite"`
	Name   string `json:"name"`
	// Key is a secret of the guest's choosing. With it, a request whose answer was lost can be repeated.
	Key string `json:"key"`
}

func readJoinRequest(w http.ResponseWriter, r *http.Request) (joinRequest, error) {
	// The host knows the invite, so only the key keeps them out of the guest's seat.
	const shortestKey = 16
	var request joinRequest
	if _, err := ReadJSON(w, r, &request); err != nil {
		return request, err
	}
	if request.Invite == "" {
		return request, BadRequest("invite is missing")
	}
	if request.Key != "" && len(request.Key) < shortestKey {
		return request, BadRequest("key must be %d or more random characters", shortestKey)
	}
	return request, nil
}

func join(w http.ResponseWriter, r *http.Request, v Visit) error {
	request, err := readJoinRequest(w, r)
	if err != nil {
		return err
	}
	name, err := PlayerName(request.Name)
	if err != nil {
		return err
	}
	token, err := v.Match.Join(r.Context(), match.Guest{Invite: request.Invite, Key: request.Key, Name: name})
	if err != nil {
		return err
	}
	return WriteJSON(w, http.StatusOK, map[string]string{"token": token})
}

// checkInvite says what joining would do. It is a POST to keep the invite out of proxies' logs.
func checkInvite(w http.ResponseWriter, r *http.Request, v Visit) error {
	request, err := readJoinRequest(w, r)
	if err != nil {
		return err
	}
	state := v.Match.CheckInvite(match.Guest{Invite: request.Invite, Key: request.Key})
	return WriteJSON(w, http.StatusOK, map[string]any{"invite": state})
}
