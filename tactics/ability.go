package tactics

// An Ability is something that a unit does by itself.
type Ability struct {
	Trigger Trigger `json:"trigger"`
	// Target, on an OpeningGambit, is what the player chooses from. The effects know it as [Chosen].
	Target  *Target  `json:"target,omitempty"`
	Effects []Effect `json:"effects"`
}

// A Trigger is the moment at which an ability happens. Some involve another
// unit, which targets know as [Other].
type Trigger uint8

// The triggers.
const (
	OpeningGambit Trigger = iota
	Deathwatch            // Other died
	Dies
	Strikes // it dealt Other a blow, attacking or countering
	Damaged // and survived
	YourAvatarDamaged
	YourSpell
	EnemySpell
	FriendSummoned // Other arrived
	EnemySummoned  // Other arrived
	TurnStart
	TurnEnd
)

var triggerNames = []string{
	"opening-gambit", "deathwatch", "dies", "strikes", "damaged", "your-avatar-damaged",
	"your-spell", "enemy-spell", "friend-summoned", "enemy-summoned", "turn-start", "turn-end",
}

func (t Trigger) String() string { return triggerNames[t] }

// MarshalText implements [encoding.TextMarshaler].
func (t Trigger) MarshalText() ([]byte, error) { return []byte(t.String()), nil }

// isInOwnTurn reports whether a trigger comes only in the turn of its unit's owner.
func (t Trigger) isInOwnTurn() bool {
	return t == OpeningGambit || t == YourSpell || t == TurnStart || t == TurnEnd
}

type triggerSet uint16

func (s triggerSet) has(t Trigger) bool { return s>>t&1 != 0 }

const spellTriggers triggerSet = 1<<YourSpell | 1<<EnemySpell

func triggersOf(abilities []Ability) (s triggerSet) {
	for i := range abilities {
		s |= 1 << abilities[i].Trigger
	}
	return s
}

// An Effect is one step of a spell or an ability.
type Effect struct {
	Kind   EffectKind `json:"effect"`
	Target Target     `json:"target"`

	Amount    int       `json:"amount,omitzero"`     // Damage, Heal, Draw, GainMana
	Attack    int       `json:"attack,omitzero"`     // Buff, where it may be negative; Equip
	Health    int       `json:"health,omitzero"`     // Buff; may be negative
	Card      string    `json:"card,omitempty"`      // Summon, Transform, AddCard
	Keywords  Keywords  `json:"keywords,omitzero"`   // Grant
	Charges   int       `json:"charges,omitzero"`    // Equip
	Abilities []Ability `json:"abilities,omitempty"` // Equip
	To        *Target   `json:"to,omitempty"`        // Teleport
	// Until is empty, or [UntilTurnEnd] for a Grant or a Buff of attack.
	Until string `json:"until,omitempty"`

	card     cardIndex
	artifact artifactIndex
}

// UntilTurnEnd makes an effect last only for the present turn.
const UntilTurnEnd = "turn-end"

// An EffectKind is what an effect does to each tile of its target. Summon acts
// on the empty ones and the rest on the units there; Draw, GainMana and AddCard go to
// those units' owners.
type EffectKind uint8

// The effects.
const (
	Damage EffectKind = iota
	Heal
	Buff
	Destroy
	Stun
	Grant
	Equip
	Summon
	Draw
	GainMana
	Teleport
	Dispel
	Transform
	AddCard
)

var effectNames = []string{
	"damage", "heal", "buff", "destroy", "stun", "grant", "equip", "summon", "draw", "gain-mana",
	"teleport", "dispel", "transform", "add-card",
}

// isForAPlayer reports whether an effect goes to its target's owner, and leaves the board alone.
func (k EffectKind) isForAPlayer() bool { return k == Draw || k == GainMana || k == AddCard }

func (k EffectKind) String() string { return effectNames[k] }

// MarshalText implements [encoding.TextMarshaler].
func (k EffectKind) MarshalText() ([]byte, error) { return []byte(k.String()), nil }
