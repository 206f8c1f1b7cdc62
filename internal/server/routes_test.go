package server

import (
	"encoding/json"
	"net/http"
	"net/netip"
	"strings"
	"testing"
)

const unshuffled = `{"game":"tactics","shuffle":false,"seed":7}`

func TestAWholeCardGameOverHTTP(t *testing.T) {
	me := newSite(t).create(unshuffled)
	now := me.read("")
	equal(t, "my hand", now.at("view.players.0.hand"), "[comodo-charger pureblade-enforcer fire-spitter]")
	equal(t, "their hand", now.at("view.players.1.hand"), "<nil>")
	watched := me.with("").read("")
	equal(t, "a spectator's hand and actions", watched.at("view.players.0.hand")+watched.at("view.legal"), "<nil>[]")
	for now.at("view.status") == "playing" {
		if now.at("view.turn") == "1" {
			now = me.act(now.at("seq"), "end")
		} else {
			now = me.read("?after=" + now.at("seq"))
		}
	}
	equal(t, "the result of doing nothing", now.at("view.winner")+" "+now.at("view.ending"), "2 avatar-died")
	equal(t, "acting afterwards", me.act(now.at("seq"), "end").outcome(), "422 game-over")
	equal(t, "waiting afterwards", me.read("?after=9999").outcome(), "200")
}

func TestBadActionsChangeNothing(t *testing.T) {
	s := newSite(t)
	me := s.create(unshuffled)
	equal(t, "an action", me.act(0, "move b3 c3").at("seq"), "1")
	before := me.read("").body
	for i, c := range []struct {
		got  reply
		want string
	}{
		{me.act(0, "move b3 c3"), "200"},
		{me.act(0, "end"), "409 stale"},
		{me.act(1, "play 3 b3"), "422 no-mana"},
		{me.act(1, "fly"), "422 bad-action"},
		{me.act("null", "end"), "400 bad-request"},
		{me.act(`"1"`, "end"), "400 bad-request"},
		{me.post("actions", `{"seq":1}`), "400 bad-request"},
		{me.post("actions", `{"seq":1,"action":"end"} x`), "400 bad-request"},
		{me.post("actions", strings.Repeat(" ", 64<<10+1)), "413 too-large"},
		{me.with("").act(1, "end"), "401 no-token"},
		{me.with(s.create(unshuffled).token).act(1, "end"), "403 wrong-token"},
		{me.with("wrong").read(""), "403 wrong-token"},
		{me.read("?after=soon"), "400 bad-request"},
		{me.post("join", `{"invite":"guess"}`), "403 wrong-invite"},
		{s.call("GET /api/matches/unknown", ""), "404 not-found"},
		{s.call("GET /api/nothing", ""), "404 not-found"},
		{s.call("GET /static/web.go", ""), "404 not-found"},
		{s.call("GET /pacman?match="+me.id, ""), "404 not-found"},
		{s.call("DELETE /api/matches/"+me.id, ""), "405 wrong-method"},
		{s.call("GET /gamews", ""), "426 not-a-socket"},
		{s.call("GET /gamews", "", "Upgrade", "websocket", "Origin", "http://elsewhere.example"), "403 cross-origin"},
		{s.call("POST /api/matches", unshuffled, "Origin", "http://elsewhere.example"), "403 cross-origin"},
	} {
		if c.got.outcome() != c.want {
			t.Errorf("request %d gave %d %s, want %s", i, c.got.status, c.got.body, c.want)
		}
	}
	equal(t, "the match", me.read("").body, before)
}

func TestABadWishSaysWhy(t *testing.T) {
	s := newSite(t)
	for body, want := range map[string]string{
		``:                                  "the body is not valid JSON",
		`[]`:                                "the body must be a JSON object",
		`{"game":"chess"}`:                  `game must be "tactics" or "pacman", not "chess"`,
		`{"game":"tactics","deck":"x"}`:     `there is no deck "x"; the choices are sunguard, sandstorm, nightfall, dawnwatch`,
		`{"game":"tactics","opponent":"x"}`: `there is no opponent "x"`,
		`{"game":"pacman","maze":"x"}`:      `there is no maze "x"`,
		`{"game":"pacman","seed":-1}`:       "seed must be a whole number, 0 or more",
		`{"game":"tactics","opponent":"human","seed":0}`:             "takes no seed",
		`{"game":"tactics","opponent":"human","shuffle":false}`:      "is always shuffled",
		`{"game":"pacman","name":"` + strings.Repeat("é", 33) + `"}`: "33 characters, over the limit of 32",
	} {
		if r := s.call("POST /api/matches", body); r.status != http.StatusBadRequest || !strings.Contains(r.at("error.message"), want) {
			t.Errorf("%s gave %d %s", body, r.status, r.body)
		}
	}
}

func TestTheSeedDecidesTheDeal(t *testing.T) {
	s := newSite(t)
	deal := func(body string) string { return s.create(body).read("").at("view") }
	equal(t, "the same seed's deal", deal(`{"game":"tactics","seed":0}`), deal(`{"game":"tactics","seed":0}`))
	equal(t, "another seed's being the same", deal(`{"game":"tactics","seed":0}`) == deal(`{"game":"tactics","seed":1}`), false)
}

func TestAnInviteSeatsOnePerson(t *testing.T) {
	host := newSite(t).create(`{"game":"tactics","opponent":"human"}`)
	equal(t, "acting alone", host.act(0, "end").outcome(), "200")
	join := `{"invite":"` + host.invite + `","name":"<b>Bo"}`
	guest := host.with(host.with("").post("join", join).at("token"))
	equal(t, "a second guest", host.with("").post("join", join).outcome(), "403 wrong-invite")
	equal(t, "the host out of turn", host.act(1, "end").outcome(), "422 not-your-turn")
	equal(t, "the host's hand, to the guest", guest.act(1, "end").at("view.players.0.hand"), "<nil>")
	equal(t, "the guest's name", host.connect("/gamews").next().at("names.1"), "<b>Bo")
}

func TestAGamesPageMakesAMatchAndKeepsItsTokenOutOfTheAddress(t *testing.T) {
	s := newSite(t)
	for _, page := range []string{"/game", "/pacman"} {
		first := s.call("GET "+page, "")
		cookie, err := http.ParseSetCookie(first.header.Get("Set-Cookie"))
		must(t, err)
		address := first.header.Get("Location")
		id := strings.TrimPrefix(address, page+"?match=")
		equal(t, "the cookie", cookie.Name, seatCookie(id))
		equal(t, "its token", seat{s, id, cookie.Value, ""}.read("").outcome(), "200")
		equal(t, "the page", s.call("GET "+address, "").outcome(), "200")
		equal(t, "a second tab sharing it", s.call("GET "+page, "").header.Get("Location") == address, false)
	}
	missing := s.call("GET /game?match=gone", "", "Accept", "text/html")
	equal(t, "a page for a missing match", missing.status == 404 && strings.Contains(missing.body, "<h1>There is no such match"), true)
}

func TestNewMatchesAreLimitedForEachAddress(t *testing.T) {
	for trusted, want := range map[string]string{"127.0.0.0/8": "201", "192.0.2.0/24": "429 rate-limit"} {
		s := newSite(t, func(o *Options) {
			o.MatchesPerMinute, o.TrustedProxies = 1, []netip.Prefix{netip.MustParsePrefix(trusted)}
		})
		from := func(chain string) string {
			return s.call("POST /api/matches", unshuffled, "X-Forwarded-For", chain).outcome()
		}
		equal(t, "the first", from("198.51.100.1"), "201")
		equal(t, "the second, with a made-up hop", from("198.51.100.9, 198.51.100.1"), "429 rate-limit")
		equal(t, "another address behind "+trusted, from("198.51.100.2"), want)
	}
}

func TestAFullServerRefusesNewMatchesAndKeepsTheRest(t *testing.T) {
	s := newSite(t, func(o *Options) { o.MaxLiveMatches = 1 })
	me := s.create(unshuffled)
	me.read("")
	equal(t, "a second match", s.call("POST /api/matches", unshuffled).outcome(), "429 full")
	equal(t, "the first", me.act(0, "end").outcome(), "200")
}

func TestTheCatalogueListsCardsWhoseImagesAreServed(t *testing.T) {
	s := newSite(t)
	var listed struct {
		Cards []struct{ Image, Text string }
		Decks []struct{ Crest string }
	}
	must(t, json.Unmarshal([]byte(s.call("GET /api/cards", "").body), &listed))
	equal(t, "the cards and decks", [2]int{len(listed.Cards), len(listed.Decks)}, [2]int{37, 4})
	images := []string{listed.Decks[0].Crest, "/pacman/sprites.png", "/pacman/mazes/hall/picture.png"}
	for _, c := range listed.Cards {
		images = append(images, c.Image)
	}
	for _, image := range images {
		equal(t, image+" being an image", strings.HasPrefix(s.call("GET "+image, "").header.Get("Content-Type"), "image/"), true)
	}
}
