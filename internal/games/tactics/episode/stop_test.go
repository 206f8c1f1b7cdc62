package episode

import (
	"fmt"
	"testing"

	"gamehall/chance"
	"gamehall/internal/bots"
	"gamehall/internal/games/tactics/play"
	"gamehall/internal/testkit/expect"
	"gamehall/tactics"
)

func TestAForfeitAndACalledOffGameAreNoConcession(t *testing.T) {
	setup, err := Choice{Cards: tactics.Builtin(), Decks: DefaultDecks()}.Setup()
	expect.NoError(t, err)
	crash := &bots.Fault{Cause: "it crashed"}
	for want, end := range map[string]func(*bots.Table){
		"forfeit 1":    func(table *bots.Table) { table.Forfeit(2, crash) },
		"forfeit 0":    func(table *bots.Table) { table.Forfeit(1, crash); table.Forfeit(2, crash) },
		"called-off 0": func(table *bots.Table) { table.CallOff("It was called off.") },
	} {
		newTable := func() *bots.Table {
			table := bots.NewTable(setup)
			table.Start(chance.Number(1), 0)
			end(table)
			expect.NoError(t, table.Play(t.Context()))
			return table
		}
		file, err := newTable().File([2]string{"a", "b"})
		expect.NoError(t, err)
		replay, err := play.NewReplay(t.Context(), file)
		expect.NoError(t, err)
		view := replay.Final().(tactics.View)
		expect.Equal(t, "the replay's end and inputs", fmt.Sprint(view.Ending, " ", view.Winner, file.Inputs), want+" []")

		follower := bots.NewTable(setup)
		follower.Start(chance.Number(1), 0)
		expect.NoError(t, follower.Follow(newTable().Unlogged()))
		expect.Equal(t, "another node's view", follower.Episode.View(1).(tactics.View).Ending, view.Ending)
	}
}

func TestGamesUnderEarlierRulesHaveTheBuiltInCardsOfThatTime(t *testing.T) {
	setup, err := Choice{Cards: tactics.Builtin(), Decks: DefaultDecks(), Rules: 2}.Setup()
	expect.NoError(t, err)
	// Folders of results name their cards by this hash. Never remake it.
	expect.Equal(t, "the hash", setup.Content.Hash, "290444fb31ea5f0c1f6785cdc5e6ce59c66bf5c2e5fc1c77dfe2fc7affb6bd8f")
}
