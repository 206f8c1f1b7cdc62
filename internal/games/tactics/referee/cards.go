package referee

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"gamehall/chance"
	"gamehall/source"
	"gamehall/tactics"
)

const (
	avatarCard = "avatar"
	tokenCard  = "wraithling"
	hornCard   = "horn-of-the-forsaken"
	stunCard   = "beamshock"
)

// courseSprites say which card has its frames in which folder, in the course's templates.
var courseSprites = map[string]string{
	"f1_3rdgeneral": avatarCard, "f3_general": avatarCard, "f4_3rdgeneral": avatarCard,
	"f1_azuritelion": "azurite-lion", "f1_ironcliffeguardian": "ironcliff-guardian", "f1_melee": "pureblade-enforcer",
	"f1_silverguardsquire": "silverguard-squire", "f1_tank": "silverguard-knight",
	"f3_pyromancer": "pyromancer", "f3_windshriek": "windshrike",
	"f4_bloodmoon": "bloodmoon-priestess", "f4_crawler": tokenCard, "f4_engulfingshadow": "shadow-watcher",
	"f4_gloomchaser": "gloom-chaser", "f4_gor": "bad-omen", "f4_nightsorrow": "nightsorrow-assassin", "f4_shadowdancer": "shadowdancer",
	"neutral_arrowwhistler": "fire-spitter", "neutral_azureherald": "azure-herald", "neutral_beastcavern": "comodo-charger",
	"neutral_beastdarkharbinger": "blaze-hound", "neutral_beastphasehound": "planar-scout", "neutral_beastswamp": "swamp-entangler",
	"neutral_golembloodshard": "bloodshard-golem", "neutral_golemice": "hailstone-golem", "neutral_golemrunesand": "skyrock-golem",
	"neutral_monster_explodingdemon": "rock-pulveriser", "neutral_monsterflamewing": "young-flamewing",
	"neutral_saberspinemk2": "saberspine-tiger", "neutral_serpenti": "serpenti", "neutral_zyx": "rock-pulveriser",
}

// A catalogue tells which card a unit or a drawn card is, and has the numbers that this course gives it.
type catalogue struct {
	set     *tactics.CardSet
	sprites map[string]string
	// parsed are the latest positions, as each is asked about many times.
	parsed map[string]*tactics.State
}

func newCatalogue() *catalogue {
	return &catalogue{tactics.Builtin(), maps.Clone(courseSprites), map[string]*tactics.State{}}
}

// parse reads a position file. It returns nil for one that is no game.
func (c *catalogue) parse(file []byte) *tactics.State {
	const mostKept = 100
	state, isKept := c.parsed[string(file)]
	if !isKept {
		if len(c.parsed) >= mostKept {
			clear(c.parsed)
		}
		state, _ = tactics.ParsePosition("the board", file, c.set, chance.Number(0))
		c.parsed[string(file)] = state
	}
	return state
}

// spriteOf names a picture: one of our drawings by its file, and one of the course's by its folder.
func spriteOf(folder string, frames []string) string {
	if len(frames) == 0 {
		return ""
	}
	if drawing, isOurs := strings.CutSuffix(path.Base(frames[0]), ".svg"); isOurs {
		return drawing
	}
	return path.Base(cmp.Or(strings.TrimSuffix(path.Dir(frames[0]), "."), folder))
}

// keyOf makes "WindShrike", "wind_shrike" and "Windshrike" the same.
func keyOf(name string) string { return strings.ReplaceAll(tactics.IDOf(name), "-", "") }

// cardsNamed returns the ids of the courses' cards with a name or an id. Two are called Sundrop Elixir.
func cardsNamed(name string) []string { return slices.Clone(cardsByKey()[keyOf(name)]) }

var cardsByKey = sync.OnceValue(func() map[string][]string {
	ids := map[string][]string{}
	for _, card := range append(slices.Clip(courseCards()), tactics.Builtin().Card(tokenCard)) {
		for _, key := range slices.Compact([]string{keyOf(card.Name), keyOf(card.ID)}) {
			ids[key] = append(ids[key], card.ID)
		}
	}
	return ids
})

// unitCard returns the id of a unit's card, or "" if it cannot be told.
func (c *catalogue) unitCard(sprite, name string) string {
	if id, known := c.sprites[sprite]; known {
		return id
	}
	if strings.HasPrefix(sprite, avatarCard) {
		return avatarCard
	}
	for _, id := range slices.Concat(cardsNamed(sprite), cardsNamed(name)) {
		if c.set.Card(id).Kind != tactics.SpellCard {
			return id
		}
	}
	return ""
}

// nameOf returns what a drawn card is called. One of the brief has only a picture.
func nameOf(card *sentCard) string {
	return cmp.Or(card.Cardname, spriteOf("", card.MiniCard.AnimationFrames), spriteOf("", card.CardTextures))
}

// takeNumbers believes the cost, attack and health that are printed on a card, since courses change those.
func (c *catalogue) takeNumbers(sent *sentCard) {
	for _, id := range cardsNamed(nameOf(sent)) {
		was := c.set.Card(id)
		card := *was
		if sent.Manacost.given {
			card.Cost = sent.Manacost.value
		}
		if printed := sent.BigCard; card.Kind != tactics.SpellCard && printed.Attack.given && printed.Health.value > 0 {
			card.Attack = printed.Attack.value
			card.Health = printed.Health.value
		}
		if card.Cost == was.Cost && card.Attack == was.Attack && card.Health == was.Health {
			continue
		}
		file, _ := json.Marshal(map[string]any{"cards": []tactics.Card{card}}) // a card always marshals
		// The set is nil for numbers that no card may have, and then ours stay.
		if changed, _ := c.set.Extend(id, file); changed != nil {
			c.set = changed
			clear(c.parsed)
		}
	}
}

// readTemplate learns the sprites and the numbers of a team's project.
func (c *catalogue) readTemplate(project fs.FS) error {
	const folder = "conf/gameconfs"
	if _, err := fs.Stat(project, folder); err != nil {
		return fmt.Errorf("the template is not a course project, as it lacks %s", folder)
	}
	files, _ := fs.Glob(project, folder+"/*/*.json") // fails only for a malformed pattern
	slices.Reverse(files)                            // units come before the cards that name them
	sprites := map[string]string{}
	for _, name := range files {
		var file struct {
			sentUnit
			sentCard
			UnitConfig string
		}
		data, err := fs.ReadFile(project, name)
		if err != nil {
			return err
		}
		text := []byte(source.Decode(name, data).Text())
		if !json.Valid(text) {
			return fmt.Errorf("%s in the template is not JSON", name)
		}
		_ = json.Unmarshal(text, &file) // a field of another type is the team's own
		sprite := spriteOf(file.Animations.FrameDIR, file.Animations.AllFrames)
		switch path.Base(path.Dir(name)) {
		case "avatars":
			c.learn(sprite, avatarCard)
		case "units":
			sprites[path.Base(name)] = sprite
			// A mirrored copy has a number after its name.
			c.learn(sprite, cardsNamed(strings.TrimRight(strings.TrimSuffix(path.Base(name), ".json"), "0123456789"))...)
		case "cards":
			c.takeNumbers(&file.sentCard)
			c.learn(sprites[path.Base(file.UnitConfig)], cardsNamed(file.Cardname)...)
		}
	}
	return nil
}

func (c *catalogue) learn(sprite string, ids ...string) {
	if sprite != "" && len(ids) > 0 && c.set.Card(ids[0]).Kind != tactics.SpellCard {
		c.sprites[sprite] = ids[0]
	}
}

// mayHold reports whether a player who has shown some cards could have another. With
// cards from no one deck of the courses, they could have any.
func mayHold(shown []string, id string) bool {
	fits := false
	for _, deck := range courseDecks() {
		if !slices.ContainsFunc(shown, func(card string) bool { return !slices.Contains(deck.Cards, card) }) {
			fits = true
			if slices.Contains(deck.Cards, id) {
				return true
			}
		}
	}
	return !fits
}
