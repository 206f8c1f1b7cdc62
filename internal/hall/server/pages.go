package server

import (
	"net/http"
	"slices"
	"strings"
	"time"

	"gamehall/internal/hall/match"
	"gamehall/web"
)

// SeatCookie names the cookie that carries a token to a match's page. The token
// cannot go in the address, because people share addresses.
func SeatCookie(matchID string) string { return seatCookiePrefix + matchID }

const seatCookiePrefix = "gamehall-seat-"

// A MatchPage is the page that shows a game's matches and replays.
type MatchPage struct {
	// NewMatch is what to make for a visitor who names no match.
	NewMatch CreateRequest
	// Fields are those of the request that the page's address may give, as in ?maze=ID.
	Fields []string
	Serve  Handler
	// KeepSeat is for a page that cannot read its cookie and keep the token itself.
	// The cookie then lasts this long, and is hidden from scripts.
	KeepSeat time.Duration
}

// HandlePage adds the route of a game's page. With no match in the address, it makes
// one and redirects there, so that a reload resumes and a new tab starts afresh.
func (s *Server) HandlePage(pattern string, page MatchPage) {
	game := page.NewMatch.Game
	s.Handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		if id := r.URL.Query().Get("replay"); id != "" {
			if _, err := s.replay(r.Context(), game, id); err != nil {
				return err
			}
			return page.Serve(w, r)
		}
		if id := r.URL.Query().Get("match"); id != "" {
			v, err := s.VisitGame(r.Context(), game, id, "")
			if err != nil {
				return err
			}
			v.End()
			return page.Serve(w, r)
		}
		request := page.NewMatch
		for _, field := range page.Fields {
			if value := r.URL.Query().Get(field); value != "" {
				request = request.with(field, value)
			}
		}
		ticket, err := s.create(w, r, request)
		if err != nil {
			return err
		}
		s.expireOldSeats(w, r)
		http.SetCookie(w, page.cookie(ticket, s.root))
		w.Header().Set("Cache-Control", "no-store")
		http.Redirect(w, r, s.root+r.URL.Path+"?match="+ticket.ID, http.StatusFound)
		return nil
	})
}

// GiveSeat hands a ticket's token to one of our pages, which the browser is about to be sent to.
func (s *Server) GiveSeat(w http.ResponseWriter, ticket match.Ticket) {
	http.SetCookie(w, MatchPage{}.cookie(ticket, s.root))
}

// expireOldSeats keeps a browser's cookies under proxies' limits on a header.
func (s *Server) expireOldSeats(w http.ResponseWriter, r *http.Request) {
	const kept = 7
	// Browsers list the oldest first.
	seats := slices.DeleteFunc(r.Cookies(), func(c *http.Cookie) bool { return !strings.HasPrefix(c.Name, seatCookiePrefix) })
	old := seats[:max(len(seats)-kept, 0)]
	// The answer's own header has a limit too, so a long list is cut down over several visits.
	const atOnce = 20
	for _, cookie := range old[:min(len(old), atOnce)] {
		http.SetCookie(w, &http.Cookie{Name: cookie.Name, Path: s.root + "/", MaxAge: -1})
	}
}

func (p MatchPage) cookie(ticket match.Ticket, root string) *http.Cookie {
	cookie := &http.Cookie{Name: SeatCookie(ticket.ID), Value: ticket.Token, Path: root + "/", MaxAge: 60, SameSite: http.SameSiteLaxMode}
	if p.KeepSeat > 0 {
		cookie.HttpOnly = true
		cookie.MaxAge = int(p.KeepSeat.Seconds())
	}
	return cookie
}

func (s *Server) writeErrorPage(w http.ResponseWriter, e *Error) {
	SetContentType(w, "error.html")
	w.WriteHeader(e.status)
	sentence := strings.ToUpper(e.Message[:1]) + e.Message[1:]
	_ = web.Pages.ExecuteTemplate(w, "error.html", map[string]string{"Root": s.root, "Message": sentence}) // a client that has gone needs no answer
}
