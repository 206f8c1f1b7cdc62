package server

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"regexp"
	"strings"
	"time"

	"gamehall/internal/hall/match"
	"gamehall/internal/hall/record"
	"gamehall/internal/hall/store"
)

// PlayerCookie names the cookie that holds a device's key. Scripts cannot read it, and so Safari does not clear it.
const PlayerCookie = "gamehall-player"

// cookieLife is the longest that browsers allow. Each day's first visit starts it again.
const cookieLife = 400 * 24 * time.Hour

// isKey matches what [rand.Text] makes.
var isKey = regexp.MustCompile(`^[A-Z2-7]{26,64}$`).MatchString

var (
	errNoPlayer  = newError(http.StatusUnauthorized, "no-token", "this browser keeps nothing on this server")
	errWrongLink = newError(http.StatusForbidden, "wrong-token", "that link is cut short, or no longer opens anything")
)

func (s *Server) addPlayerRoutes() {
	s.Handle("GET /me", WebFile("me.html"))
	s.Handle("POST /api/me", s.greet)
	s.Handle("POST /api/me/sync", s.TakingFile(s.syncThings))
	s.Handle("GET /api/me/gamehall.zip", s.withKey(s.export))
	s.Handle("POST /api/me/link", s.withKey(s.makeLink))
	s.Handle("POST /api/me/sign-in", s.signIn)
	s.Handle("POST /api/me/sign-out", s.withKey(s.signOut))
	s.Handle("POST /api/me/sign-out-others", s.withKey(s.signOutOthers))
	s.Handle("POST /api/me/delete", s.withKey(s.deletePlayer))
}

func secretOf(r *http.Request) string {
	cookie, err := r.Cookie(PlayerCookie)
	if err != nil || !isKey(cookie.Value) {
		return ""
	}
	return cookie.Value
}

// setSecret gives the browser a key to keep, or with none takes it away.
func (s *Server) setSecret(w http.ResponseWriter, r *http.Request, secret string) {
	cookie := &http.Cookie{
		Name: PlayerCookie, Value: secret, Path: s.root + "/api/me", MaxAge: int(cookieLife.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteStrictMode, Secure: strings.HasPrefix(s.BaseURL(r), "https:"),
	}
	if secret == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(w, cookie)
}

// findKey returns the key of a secret. It has no player if the store does not know it.
func (s *Server) findKey(ctx context.Context, secret string) (store.Key, error) {
	if secret == "" {
		return store.Key{}, nil
	}
	key, err := s.Hall.Store.FindKey(ctx, record.Hash([]byte(secret)))
	if errors.Is(err, store.ErrNotFound) {
		return store.Key{}, nil
	}
	return key, err
}

func (s *Server) withKey(serve func(http.ResponseWriter, *http.Request, store.Key) error) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		key, err := s.findKey(r.Context(), secretOf(r))
		if err != nil {
			return err
		}
		if key.Player == "" {
			return errNoPlayer
		}
		return serve(w, r, key)
	}
}

// addKey stores a secret's hash, and counts that against the request's address.
func (s *Server) addKey(w http.ResponseWriter, r *http.Request, player, secret string) error {
	const rows = 400 // about the bytes that a player and a key take
	if err := s.limits.admit(w, r); err != nil {
		return err
	}
	if err := s.AdmitBytes(w, r, rows); err != nil {
		return err
	}
	return s.unsaved(s.Hall.Store.AddKey(r.Context(), player, record.Hash([]byte(secret))))
}

// unsaved logs a failed write, and tells the client that it is worth trying again.
func (s *Server) unsaved(err error) error {
	if err == nil || errors.Is(err, store.ErrDamaged) || errors.Is(err, context.Canceled) {
		return err
	}
	s.healthLog.Do(func() { s.options.Log.Error("cannot save a player's things", "cause", err) })
	return newError(http.StatusServiceUnavailable, "unsaved", "the server cannot save at the moment")
}

// greet makes a player of a visitor who has something to keep. It saves nothing else, because
// only their next request shows that the browser has kept the cookie.
func (s *Server) greet(w http.ResponseWriter, r *http.Request) error {
	// A cookie goes to every port of a host. One that this server does not know may be
	// another gamehall's, or another data folder's, so it is taken on and not replaced.
	secret := secretOf(r)
	if secret == "" {
		secret = rand.Text()
	}
	if err := s.addKey(w, r, match.NewID(), secret); err != nil {
		return err
	}
	s.setSecret(w, r, secret)
	return writeDone(w)
}

func writeDone(w http.ResponseWriter) error { return WriteJSON(w, http.StatusOK, struct{}{}) }

func (s *Server) makeLink(w http.ResponseWriter, r *http.Request, key store.Key) error {
	secret := rand.Text()
	if err := s.addKey(w, r, key.Player, secret); err != nil {
		return err
	}
	// A browser never sends the part after #, so the key stays out of every proxy's log.
	return WriteJSON(w, http.StatusCreated, map[string]string{"link": s.BaseURL(r) + "/me#key=" + secret})
}

// signIn gives a device a key of its own to a link's things, so that it can later be signed out alone.
func (s *Server) signIn(w http.ResponseWriter, r *http.Request) error {
	var body struct {
		Key string `json:"key"`
		// Bring adds what the device has kept so far.
		Bring bool `json:"bring"`
	}
	if _, err := ReadJSON(w, r, &body); err != nil {
		return err
	}
	link, err := s.findKey(r.Context(), body.Key)
	if err != nil {
		return err
	}
	if link.Player == "" {
		return errWrongLink
	}
	old, err := s.findKey(r.Context(), secretOf(r))
	if err != nil {
		return err
	}
	if old.Player == link.Player {
		return writeDone(w)
	}
	if body.Bring && old.Player != "" {
		if err := s.bringThings(w, r, old, link); err != nil {
			return err
		}
	}
	if err := s.Hall.Store.UseKey(r.Context(), link.Hash); err != nil {
		return s.unsaved(err)
	}
	secret := rand.Text()
	if err := s.addKey(w, r, link.Player, secret); err != nil {
		return err
	}
	// The old key stays in the store, as the device goes on using it if this answer is lost.
	s.setSecret(w, r, secret)
	return writeDone(w)
}

func (s *Server) signOut(w http.ResponseWriter, r *http.Request, key store.Key) error {
	if err := s.Hall.Store.RemoveKey(r.Context(), key.Hash); err != nil {
		return s.unsaved(err)
	}
	s.setSecret(w, r, "")
	return writeDone(w)
}

func (s *Server) signOutOthers(w http.ResponseWriter, r *http.Request, key store.Key) error {
	if err := s.Hall.Store.RemoveOtherKeys(r.Context(), key); err != nil {
		return s.unsaved(err)
	}
	return writeDone(w)
}

func (s *Server) deletePlayer(w http.ResponseWriter, r *http.Request, key store.Key) error {
	if err := s.Hall.Store.RemovePlayer(r.Context(), key.Player); err != nil {
		return s.unsaved(err)
	}
	s.setSecret(w, r, "")
	return writeDone(w)
}
