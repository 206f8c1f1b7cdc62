package tactics_test

import (
	"fmt"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestWhatCanNeverWorkGetsAWarning(t *testing.T) {
	spell := func(target, effects string) string {
		return fmt.Sprintf(`"cost":0,"target":%s,"effects":[%s]`, target, effects)
	}
	unit := func(kind, trigger, effects string) string {
		return fmt.Sprintf(`"kind":%q,"cost":0,"attack":1,"health":1,"abilities":[{"trigger":%q,"effects":[%s]}]`, kind, trigger, effects)
	}
	const (
		enemy     = `{"what":"creature","side":"enemy"}`
		transform = `{"effect":"transform","card":"serpenti"}`
		summon    = `{"effect":"summon","card":"wraithling"}`
		destroy   = `{"effect":"destroy"}`
		stun      = `{"effect":"stun"}`
	)
	const dead, notPlayed = "its unit has died by then", "an opening-gambit is only for a creature that is played from the hand"
	for _, c := range []struct{ card, want string }{
		{spell(`{"what":"avatar"}`, transform), "an avatar cannot be transformed"},
		{spell(enemy, `{"effect":"transform","card":"serpenti","target":{"what":"avatar"}}`), "an avatar cannot be transformed"},
		{spell(enemy, destroy+","+stun), dead},
		{spell(enemy, summon), "the tile that it summons on is never empty"},
		{spell(enemy, `{"effect":"teleport","to":"your-avatar"}`), "the tile that it teleports to is never empty"},
		{spell(enemy, `{"effect":"gain-mana","target":"chosen"}`), "the opponent cannot gain mana in your turn"},
		{spell(enemy, `{"effect":"stun","target":{"where":"at","side":"friendly"}}`), "what it names never fits its target"},
		{spell(`{"what":"empty-tile"}`, stun), "its tile has no unit"},
		{spell(enemy, `{"effect":"equip","charges":1,"abilities":[{"trigger":"opening-gambit","effects":[`+stun+`]}]}`), notPlayed},
		{unit("creature", "deathwatch", `{"effect":"heal","amount":2,"target":"other"}`), dead},
		{unit("creature", "dies", stun), dead},
		{unit("avatar", "turn-end", transform), "an avatar cannot be transformed"},
		{unit("avatar", "opening-gambit", stun), notPlayed},
		{unit("avatar", "dies", `{"effect":"draw"}`), "the game ends when an avatar dies"},

		// These look alike, and can work.
		{spell(`{"what":"unit"}`, transform), ""},
		{spell(enemy, destroy+","+summon+","+stun), ""},
		{spell(enemy, `{"effect":"damage","amount":1},`+stun+","+summon), ""},
		{spell(enemy, `{"effect":"destroy","target":{"where":"at","damaged":true}},`+stun), ""},
		{spell(`{"what":"empty-tile"}`, `{"effect":"teleport","target":"your-avatar","to":"chosen"},`+stun), ""},
		{unit("creature", "deathwatch", `{"effect":"draw","target":"other"},`+stun), ""},
		{unit("creature", "dies", summon+`,{"effect":"stun","target":"other"}`), ""},
		{unit("creature", "damaged", `{"effect":"gain-mana","target":"enemy-avatar"}`), ""},
	} {
		set, problems := tactics.Builtin().Extend("f", []byte(`{"cards":[{"name":"X",`+c.card+`}]}`))
		if set == nil {
			t.Fatal(problems)
		}
		var reasons []string
		for _, problem := range problems {
			text := problem.String()
			reasons = append(reasons, text[strings.LastIndex(text, ": ")+2:])
		}
		expect.Equal(t, c.card, strings.Join(reasons, "; "), c.want)
	}
}
