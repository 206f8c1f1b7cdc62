package server

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"gamehall/chance"
	"gamehall/internal/hall/match"
	"gamehall/source"
)

// A CreateRequest is the body of POST /api/matches. These fields are common to all
// games, and each game reads its own with [CreateRequest.Decode].
type CreateRequest struct {
	Game string  `json:"game"`
	Name string  `json:"name"`
	Seed *uint64 `json:"seed"`
	body []byte
	// known gathers the fields that the hall and the game have asked for, if it is not nil.
	known *[]string
}

// with returns the request with one more field of text.
func (r CreateRequest) with(field, value string) CreateRequest {
	fields := map[string]string{field: value}
	_ = json.Unmarshal(r.body, &fields) // DefaultRequest wrote it
	return DefaultRequest(r.Game, fields)
}

// DefaultRequest returns the request for a match that a page or a socket starts
// without asking for anything. The fields are the game's own.
func DefaultRequest(game string, fields map[string]string) CreateRequest {
	if fields == nil {
		fields = map[string]string{}
	}
	body, _ := json.Marshal(fields) // text always marshals
	return CreateRequest{Game: game, body: body}
}

// Decode reads the body into a pointer to a struct of the game's own.
func (r CreateRequest) Decode(into any) error {
	if r.known != nil {
		*r.known = append(*r.known, jsonNames(into)...)
	}
	return DecodeJSON(r.body, into)
}

func jsonNames(pointer any) (names []string) {
	for field := range reflect.TypeOf(pointer).Elem().Fields() {
		tagged, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.IsExported() {
			names = append(names, cmp.Or(tagged, field.Name))
		}
	}
	return names
}

// Warnings returns a line for each field that nobody asked for, as it is likely a slip.
func (r CreateRequest) Warnings() string {
	const listed = 10
	var given map[string]json.RawMessage
	_ = json.Unmarshal(r.body, &given) // it has been read once already
	var lines []string
	for _, name := range slices.Sorted(maps.Keys(given)) {
		isKnown := slices.ContainsFunc(*r.known, func(known string) bool { return strings.EqualFold(known, name) })
		if !isKnown && len(lines) < listed {
			lines = append(lines, fmt.Sprintf("unknown field %.40q is ignored%s", name, source.Hint(name, *r.known)))
		}
	}
	return strings.Join(lines, "\n")
}

// ReadCreateRequest reads the body of a request that makes something for a game.
func ReadCreateRequest(w http.ResponseWriter, r *http.Request) (request CreateRequest, err error) {
	request.body, err = ReadJSON(w, r, &request)
	request.known = new(jsonNames(&request))
	return request, err
}

func (s *Server) createMatch(w http.ResponseWriter, r *http.Request) error {
	request, err := ReadCreateRequest(w, r)
	if err != nil {
		return err
	}
	ticket, err := s.create(w, r, request)
	if err != nil {
		return err
	}
	reply := struct {
		match.Ticket
		InviteURL string `json:"inviteUrl,omitempty"`
		Warnings  string `json:"warnings,omitempty"`
	}{Ticket: ticket, Warnings: request.Warnings()}
	if ticket.Invite != "" {
		// A browser never sends the part after #, so the invite stays out of every proxy's log.
		reply.InviteURL = s.BaseURL(r) + "/join#match=" + ticket.ID + "&invite=" + ticket.Invite
	}
	return WriteJSON(w, http.StatusCreated, reply)
}

func (s *Server) create(w http.ResponseWriter, r *http.Request, request CreateRequest) (match.Ticket, error) {
	name, err := PlayerName(request.Name)
	if err != nil {
		return match.Ticket{}, err
	}
	game := s.game(request.Game)
	if game == nil {
		return match.Ticket{}, BadRequest("game must be %s, not %.40q", s.GameChoices(), request.Game)
	}
	plan, err := game.Plan(r.Context(), request)
	if err != nil {
		return match.Ticket{}, err
	}
	plan.Game = game.Name()
	plan.Name = name
	if request.Seed != nil && plan.Seed == nil {
		plan.Seed = new(chance.Number(*request.Seed))
	}
	return s.Create(w, r, plan)
}

// Create makes a match, and counts it against the request's address.
func (s *Server) Create(w http.ResponseWriter, r *http.Request, plan match.Plan) (match.Ticket, error) {
	if err := s.limits.admit(w, r); err != nil {
		return match.Ticket{}, err
	}
	if plan.FromVisitor {
		const bytesPerRecord = 64
		if err := s.AdmitBytes(w, r, len(plan.Content.Data)+bytesPerRecord*len(plan.Records)); err != nil {
			return match.Ticket{}, err
		}
	}
	return s.Hall.Create(r.Context(), plan)
}

// GameChoices lists the games, for an error.
func (s *Server) GameChoices() string {
	var names []string
	for _, game := range s.games {
		names = append(names, strconv.Quote(game.Name()))
	}
	return strings.Join(names, " or ")
}

// PlayerName tidies a name, and refuses one that is not fit to show.
func PlayerName(name string) (string, error) {
	const longest = 32
	name = strings.TrimSpace(strings.ToValidUTF8(name, "\uFFFD"))
	if length := utf8.RuneCountInString(name); length > longest {
		return "", BadRequest("the name has %d characters, over the limit of %d", length, longest)
	}
	if strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
		return "", BadRequest("the name may not hold control characters, or those that change the direction of text")
	}
	return name, nil
}
