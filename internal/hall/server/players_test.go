package server_test

import (
	"archive/zip"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"gamehall/internal/hall/record"
	"gamehall/internal/hall/server"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// A device is a browser, which keeps the cookie that it is given.
type device struct {
	*halltest.Site
	secret  string
	changes int
}

func newHall(t *testing.T, changes ...func(*server.Options)) *halltest.Site {
	return halltest.NewSite(t, func(*server.Server) error { return nil }, changes...)
}

func (d *device) call(request, body string, headers ...string) halltest.Reply {
	reply := d.Call(request, body, append(headers, "Cookie", server.PlayerCookie+"="+d.secret)...)
	if cookie, err := http.ParseSetCookie(reply.Header.Get("Set-Cookie")); err == nil {
		d.secret = cookie.Value
	}
	return reply
}

func newPlayer(site *halltest.Site) *device {
	d := &device{Site: site}
	d.call("POST /api/me", "")
	return d
}

func (d *device) put(id, data string) halltest.Reply {
	d.changes++
	const change = `{"changes":[{"kind":"maze","id":%q,"stamp":{"writer":"%p","number":%d},"base":{},"data":%s}]}`
	return d.call("POST /api/me/sync", fmt.Sprintf(change, id, d, d.changes, data))
}

// things returns the data of all that the device can see, a page at a time.
func (d *device) things() string {
	var all []string
	for query := "{}"; ; {
		reply := d.call("POST /api/me/sync", query)
		for i := 0; reply.At(fmt.Sprint("things.", i)) != "<nil>"; i++ {
			all = append(all, fmt.Sprintf("%.10s", reply.At(fmt.Sprint("things.", i, ".data"))))
		}
		if reply.At("more") != "true" {
			return strings.Join(all, " ")
		}
		query = fmt.Sprintf(`{"player":%q,"since":%s}`, reply.At("player"), reply.At("since"))
	}
}

func (d *device) link() string {
	_, key, _ := strings.Cut(d.call("POST /api/me/link", "").At("link"), "/me#key=")
	return key
}

func (d *device) signIn(key string) string {
	return d.call("POST /api/me/sign-in", fmt.Sprintf(`{"key":%q,"bring":true}`, key)).Outcome()
}

func TestAVisitorGetsASecretOnlyWhenTheyKeepSomething(t *testing.T) {
	site := newHall(t)
	d := &device{Site: site}
	expect.Equal(t, "saved with no key", d.put("m", "1").At("outcomes"), "[]")
	expect.Equal(t, "the secret", d.secret, "")
	cookie := d.call("POST /api/me", "", "X-Forwarded-Proto", "https").Header.Get("Set-Cookie")
	for _, part := range []string{"HttpOnly", "Secure", "SameSite=Strict", "Path=/api/me"} {
		expect.Equal(t, part+" in "+cookie, strings.Contains(cookie, part), true)
	}
	_, err := site.Server.Hall.Store.FindKey(t.Context(), record.Hash([]byte(d.secret)))
	expect.NoError(t, err)
	expect.Equal(t, "saved with a key", d.put("m", "1").At("outcomes"), "[saved]")

	d.Site = newHall(t) // another port of the same host, which is sent the same cookie
	d.call("POST /api/me", "")
	expect.Equal(t, "things on another server", d.things(), "")
	d.Site = site
	d.call("POST /api/me", "")
	expect.Equal(t, "things back on the first", d.things(), "1")
}

func TestNobodyReadsOrChangesAnothersThings(t *testing.T) {
	site := newHall(t)
	ada, eve := newPlayer(site), newPlayer(site)
	id := ada.put("m", `"hers"`).At("player")
	expect.Equal(t, "things by her id", eve.call("POST /api/me/sync", fmt.Sprintf(`{"player":%q}`, id)).At("things"), "[]")
	eve.put("m", `"his"`)
	expect.Equal(t, "her id as a link", eve.signIn(id), "403 wrong-token")
	eve.call("POST /api/me/delete", "")
	for _, route := range []string{"", "/sync", "/link", "/sign-in", "/sign-out", "/sign-out-others", "/delete"} {
		expect.Equal(t, route+" from another site", ada.call("POST /api/me"+route, "{}", "Sec-Fetch-Site", "same-site").Outcome(), "403 cross-origin")
	}
	expect.Equal(t, "a download with no key", eve.call("GET /api/me/gamehall.zip", "").Outcome(), "401 no-token")
	expect.Equal(t, "her things", ada.things(), "hers")
}

func TestALinkCarriesEverythingAndEachDeviceSignsOutAlone(t *testing.T) {
	site := newHall(t)
	home, lab := newPlayer(site), newPlayer(site)
	home.put("same", "1")
	home.put("differs", "2")
	lab.put("same", "1")
	lab.put("differs", "3")
	link := home.link()
	lostTheAnswer := *lab
	expect.Equal(t, "signing in", lostTheAnswer.signIn(link), "200")
	expect.Equal(t, "signing in again", lab.signIn(link), "200")
	expect.Equal(t, "at home", home.things(), "1 2 3")
	expect.Equal(t, "in the lab", lab.things(), "1 2 3")

	copied := *lab
	lab.call("POST /api/me/sign-out", "")
	expect.Equal(t, "the cookie afterwards", lab.secret, "")
	expect.Equal(t, "with a copy of the cookie", copied.things(), "")
	home.call("POST /api/me/sign-out-others", "")
	expect.Equal(t, "the old link", lab.signIn(link), "403 wrong-token")

	file := home.call("GET /api/me/gamehall.zip", "").Body
	archive, err := zip.NewReader(strings.NewReader(file), int64(len(file)))
	expect.NoError(t, err)
	expect.Equal(t, "the download", archive.File[0].Name, "everything.json")
	expect.Equal(t, "a new link", lab.signIn(home.link()), "200")
	home.call("POST /api/me/delete", "")
	expect.Equal(t, "after deleting it all", lab.things(), "")
}

func TestThingsStopAtTheQuotaAndAtTheAddressesAllowance(t *testing.T) {
	site := newHall(t, func(o *server.Options) { o.MatchesPerMinute = 600 })
	large := `"` + strings.Repeat("x", 1_000_000) + `"`
	fill := func(d *device) (count int) {
		for d.put(fmt.Sprint("m", count), large).At("outcomes") == "[saved]" {
			count++
		}
		return count
	}
	first := newPlayer(site)
	expect.Equal(t, "things of 1 MB", fill(first), 8)
	expect.Equal(t, "things read back", len(strings.Fields(first.things())), 8)
	expect.Equal(t, "deleting for good", first.put("m0", "null").At("outcomes"), "[saved]")
	expect.Equal(t, "one too large", first.put("m0", `"`+strings.Repeat("x", 1<<20)+`"`).Outcome(), "413 too-large")
	expect.Equal(t, "a bad id", first.put("../x", "1").Outcome(), "400 bad-request")
	var counts []int
	for range 4 {
		counts = append(counts, fill(newPlayer(site)))
	}
	expect.Equal(t, "more players from the address", fmt.Sprint(counts), "[8 8 8 1]")
}
