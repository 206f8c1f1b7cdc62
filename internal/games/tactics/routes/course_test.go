package routes

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"gamehall/internal/games/tactics/cardfiles"
	"gamehall/internal/testkit/expect"
	"gamehall/internal/testkit/halltest"
)

// tinyTemplate is a course project with art for one unit, in the layout of 2024
// or, with no frameDIR, of 2021.
func tinyTemplate(t *testing.T, cardname, frameDIR string) string {
	frame := func(name string) string {
		if frameDIR == "" {
			return "assets/u/" + name
		}
		return name
	}
	unit := fmt.Sprintf(`{"unknown":1,"correction":{"scale":1.5},"animations":{"frameDIR":%q,"allFrames":[%q,%q,%q,%q,%q],
		"idle":{"frameStartEndIndices":[0,0],"fps":8},"channel":{"frameStartEndIndices":[3,2]}}}`,
		frameDIR, frame("u_attack_0.png"), frame("u_breathing_0.png"), frame("u_hurt_0.png"), frame("u_idle_0.png"), frame("u_idle_lost.png"))
	project := fstest.MapFS{}
	for name, content := range map[string]string{
		"app/views/gamescreen.scala.html": "\ufeff@(request: X)\r\n<script src=\"@routes.Assets.at(\"js/cardgame.js\")\"></script>" +
			`<body wsdata="@routes.GameScreenController.socket.webSocketURL(request)">`,
		"app/assets/js/cardgame.js":           `sprite("assets/back.png"); sprite("assets/0.png")`,
		"conf/application.conf":               "secret",
		"conf/gameconfs/tile.json":            `{"tileTextures":["assets/0.png","assets/1.png","assets/2.png"]}`,
		"conf/gameconfs/avatars/avatar1.json": unit,
		"conf/gameconfs/avatars/avatar2.json": unit,
		"conf/gameconfs/units/other.json":     strings.Replace(unit, "1.5", "2.5", 1),
		"conf/gameconfs/cards/1_c_u_x.json": `{"cardname":"` + cardname + `","manacost":9,"unitConfig":"conf/gameconfs/units/other.json",
			"miniCard":{"cardTextures":["assets/0.png","assets/1.png"],"animationFrames":[]},"bigCard":{"cardTextures":["assets/2.png"]}}`,
	} {
		project[name] = &fstest.MapFile{Data: []byte(content)}
	}
	for image := range strings.FieldsSeq("0 1 2 back u/u_attack_0 u/u_breathing_0 u/u_hurt_0 u/u_idle_0") {
		project["app/assets/"+image+".png"] = &fstest.MapFile{Data: []byte("\x89PNG\r\n\x1a\n")}
	}
	folder := t.TempDir()
	expect.NoError(t, os.CopyFS(folder, project))
	return folder
}

func siteWithCourse(t *testing.T, folder string) *halltest.Site {
	course, err := OpenCourse(folder)
	expect.NoError(t, err)
	return halltest.NewSite(t, mountWith(Options{Course: course}))
}

func TestATemplatesPageIsServedWithItsSeatInACookie(t *testing.T) {
	s := siteWithCourse(t, tinyTemplate(t, "Azure Herald", ""))
	first := s.Call("GET /game", "")
	cookie, err := http.ParseSetCookie(first.Header.Get("Set-Cookie"))
	expect.NoError(t, err)
	address := first.Header.Get("Location")
	page := s.Call("GET "+address, "", "Cookie", cookie.Name+"="+cookie.Value)
	expect.Equal(t, "the page", page.Body, `<script src="assets/js/cardgame.js"></script><body wsdata="ws`+strings.TrimPrefix(s.URL, "http")+
		"/gamews?client=course&amp;"+strings.TrimPrefix(address, "/game?")+`">`)
	expect.Equal(t, "the page for anyone else being ours", strings.Contains(s.Call("GET "+address, "").Body, "tactics/main.js"), true)
	expect.Equal(t, "our page's art", strings.Contains(s.Dial("/gamews?client=own").Next().Body, "assets/"), false)
}

func TestATemplateGivesItsArtAndItsDecksButNoRules(t *testing.T) {
	for deck, folder := range map[string]string{
		"sunguard":  tinyTemplate(t, "Comodo charger'", ""),
		"nightfall": tinyTemplate(t, "Bad Omen", "assets/u/"),
	} {
		s := siteWithCourse(t, folder)
		ready, board := s.Dial("/gamews").Greet(queued)
		images := strings.Fields(strings.Trim(ready.At("preloadImages"), "[]"))
		expect.Equal(t, "the images", strings.Join(images, " "),
			"assets/0.png assets/1.png assets/2.png assets/back.png assets/u/u_attack_0.png assets/u/u_hurt_0.png assets/u/u_idle_0.png")
		for _, image := range images {
			expect.Equal(t, image, s.Call("GET /"+image, "").Outcome(), "200")
		}
		expect.Equal(t, "playing "+deck, slices.Contains([]string{board.At("view.players.0.deckId"), board.At("view.players.1.deckId")}, deck), true)

		w := s.Create(`{"game":"tactics","shuffle":false,"deck":"` + deck + `"}`).Connect("/gamews")
		w.Greet(queued)
		w.Send(`{"messagetype":"action","action":"play 1 c3"}`)
		summoned := w.Next().Body
		for _, want := range []string{
			`"allFrames":["assets/u/u_idle_0.png","assets/u/u_attack_0.png","assets/u/u_hurt_0.png"]`, `"scale":2.5`,
			`"channel":{"frameStartEndIndices":[0,0]`, `"hit":{"frameStartEndIndices":[2,2]`, `"animationFrames":["assets/u/u_idle_0.png"]`,
		} {
			expect.Equal(t, "having "+want, strings.Contains(summoned, want), true)
		}
	}
}

func TestNothingOutsideATemplatesAssetsIsServed(t *testing.T) {
	folder := tinyTemplate(t, "Bad Omen", "")
	_ = os.Symlink(filepath.Join(folder, "conf", "application.conf"), filepath.Join(folder, "app", "assets", "link")) // where the system allows it
	s := siteWithCourse(t, folder)
	for _, path := range []string{"link", "..%2f..%2fconf/application.conf", "js", "js/", "css/uikit.css"} {
		expect.Equal(t, path, s.Call("GET /assets/"+path, "").Outcome(), "404 not-found")
	}
}

func TestAFolderThatIsNoTemplateIsToldWhatItLacks(t *testing.T) {
	for lost, want := range map[string]string{
		"app/views":                 "it lacks app/views/gamescreen.scala.html",
		"conf/gameconfs/avatars":    "it lacks conf/gameconfs/avatars/avatar1.json, conf/gameconfs/avatars/avatar2.json",
		"app/assets/u/u_idle_0.png": "avatar1.json names no idle frame that is in app/assets",
	} {
		folder := tinyTemplate(t, "Bad Omen", "")
		expect.NoError(t, os.RemoveAll(filepath.Join(folder, lost)))
		if _, err := OpenCourse(folder); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("without %s the error is %v", lost, err)
		}
	}
}

func TestACardsOwnImageIsServedAndABadOneFallsBack(t *testing.T) {
	folder := t.TempDir()
	card := func(name, image string) string {
		return fmt.Sprintf("{\"name\":%q,\"cost\":1,\"attack\":1,\"health\":1,\"image\":\"%s\"},\n", name, image)
	}
	expect.NoError(t, os.CopyFS(folder, fstest.MapFS{
		"set/cards.json":   {Data: []byte(`{"cards":[` + card("Mulé", `art\mule.svg`) + card("B", "../out.svg") + card("C", "cards.json") + card("D", "no.png") + "]}")},
		"set/art/mule.svg": {Data: []byte("<svg/>")}, "out.svg": {Data: []byte("<svg/>")},
	}))
	name := filepath.Join(folder, "set", "cards.json")
	cards, problems := cardfiles.Cards(name)
	expect.NoError(t, problems.Err())
	images, warnings := cardfiles.Images(name, cards)
	for i, want := range []string{
		`:2:52: warning: cannot use the image "../out.svg", so B gets the default: it must be in or below`, "it is not an SVG", `"no.png"`,
	} {
		expect.Equal(t, "warning of "+want, strings.Contains(warnings[i].String(), want), true)
	}
	s := halltest.NewSite(t, mountWith(Options{Cards: cards, Images: images}))
	listed := s.Call("GET /api/cards", "").Body
	expect.Equal(t, "the default pictures", strings.Count(listed, "figures/creature.svg"), 3)
	expect.Equal(t, "listing its own", strings.Contains(listed, `"/cards/mul%C3%A9/image"`), true)
	served := s.Call("GET /cards/mul%C3%A9/image", "")
	expect.Equal(t, "the picture", served.Body+served.Header.Get("Content-Type")+served.Header.Get("Content-Security-Policy")[:7], "<svg/>image/svg+xmlsandbox")
}

func TestACourseScriptIsRevalidatedByItsContent(t *testing.T) {
	folder := tinyTemplate(t, "Azure Herald", "")
	s := siteWithCourse(t, folder)
	first := s.Call("GET /assets/js/cardgame.js", "")
	expect.Equal(t, "the caching", first.Header.Get("Cache-Control")+first.Header.Get("Last-Modified"), "no-cache")
	again := func() int {
		return s.Call("GET /assets/js/cardgame.js", "", "If-None-Match", first.Header.Get("ETag")).Status
	}
	expect.Equal(t, "the same script", again(), 304)
	expect.NoError(t, os.WriteFile(filepath.Join(folder, "app/assets/js/cardgame.js"), []byte("another"), 0o600))
	expect.Equal(t, "another project's", again(), 200)
}
