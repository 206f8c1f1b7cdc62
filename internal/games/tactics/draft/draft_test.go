package draft

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

const (
	unfinished = `{"name":"Spark","kind":"token","attack":1}`
	summoner   = `{"name":"Nest","cost":1,"effects":[{"effect":"summon","card":"Spark","target":{"where":"beside"}}]}`
	sound      = `{"name":"Imp","cost":1,"attack":1,"health":1}`
)

func deckOf(name, card string) string {
	return fmt.Sprintf(`{"name":%q,"cards":[%[2]q,%[2]q,%[2]q]}`, name, card)
}

func fileOf(cards []string, decks ...string) []byte {
	return fmt.Appendf(nil, `{"cards":[%s],"decks":[%s]}`, strings.Join(cards, ","), strings.Join(decks, ","))
}

func standings(c Checked) string {
	var lines []string
	for _, entry := range slices.Concat(c.Cards, c.Decks) {
		lines = append(lines, fmt.Sprint(entry.ID, " ", entry.Ready, entry.Needs, entry.Faults))
	}
	return strings.Join(lines, "\n")
}

func TestAFaultHoldsUpOnlyWhatNeedsIt(t *testing.T) {
	c := Check(fileOf([]string{unfinished, summoner, sound, sound}, deckOf("Nests", "nest"), deckOf("Imps", "imp"), deckOf("Lost", "zzzzzzzz")))
	expect.Equal(t, "the standings", standings(c), `spark false [] [{health this is missing false}]
nest false [0] []
imp true [] []
imp false [] [{name this has the id "imp", and so has another false}]
nests false [1] []
imps true [2] []
lost false [] [{cards unknown card "zzzzzzzz" false}]`)
	cards, decks := c.Playable.Added()
	expect.Equal(t, "what can be played", fmt.Sprint(len(cards), len(decks), decks[0].ID), "1 1imps")
}

func TestAnUnfinishedStandInIsNotPassedOverForTheBuiltInCard(t *testing.T) {
	for _, card := range []string{"wraithling", "avatar"} {
		c := Check(fileOf([]string{fmt.Sprintf(`{"id":%q,"name":"Mine"}`, card)}, deckOf("Horns", "horn-of-the-forsaken")))
		expect.Equal(t, "a deck that needs "+card+" is ready", c.Decks[0].Ready, false)
	}
}

func TestSoundCardsAreFoundAmongMoreFaultsThanOneReadingLists(t *testing.T) {
	var cards []string
	for i := range 300 {
		cards = append(cards, fmt.Sprintf(`{"name":"Card %d"}`, i))
	}
	c := Check(fileOf(append(cards, sound), deckOf("Imps", "imp")))
	expect.Equal(t, "the deck is ready", c.Decks[0].Ready, true)
}

func FuzzCheck(f *testing.F) {
	f.Add(fileOf([]string{unfinished, summoner, sound, "7"}, deckOf("Nests", "nest"), deckOf("Imps", "imp")))
	f.Add([]byte(`{"Cards":[{"name":"A"}], // a comment` + "\n}"))
	f.Add(tactics.BuiltinFile())
	f.Fuzz(func(t *testing.T, data []byte) {
		c := Check(data)
		if len(c.Cards) > 0 && c.Playable == nil {
			t.Error("it has cards, and no set")
		}
		if c.Problems.Err() == nil && c.Playable == nil {
			t.Error("it has no error, and no set")
		}
	})
}

func TestAFaultyFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	c := Check([]byte("\ufeff{“cards”: [ // mine\r\n" + `{"name":"Spark", "image":"art\spark.png","effects":[{"card":"Ember Imp"}],},],}`))
	expect.Equal(t, "the unfinished card", fmt.Sprint(c.Cards[0].Unfinished), `map[effects:[map[card:ember-imp]] image:art\spark.png name:Spark]`)
}
