package protocol

import "gamehall/tactics"

// A Command is a message to a client.
type Command interface{ Header() Head }

// Head starts every command.
type Head struct {
	Type string `json:"messagetype"`
	// Millis is how long to show the command before the next.
	Millis int `json:"ms,omitempty"`
}

// Header implements [Command].
func (h Head) Header() Head { return h }

// The commands that frame the others.
type (
	// ActorReady ("actorReady") is the first message.
	ActorReady struct {
		Head
		PreloadImages []string     `json:"preloadImages"`
		Match         string       `json:"match"`
		Seat          tactics.Seat `json:"seat"`
		// Token is given only to a socket that made its own match, so that it can return.
		Token string `json:"token,omitempty"`
		// Names are by seat, and empty for a player who gave none.
		Names [2]string `json:"names"`
		// Labels are what to call the players: their names, or else a description.
		Labels [2]string `json:"labels"`
		// Opponent is the name of the bot in seat 2, or "human".
		Opponent string `json:"opponent"`
		// Length is the number of actions in a replay.
		Length int `json:"length,omitempty"`
	}
	// Presence ("presence") says which seats have a live connection, to a client that asked.
	Presence struct {
		Head
		Here [2]bool `json:"here"`
	}
	// Batch ("batch") is all that a queued client is to show for one input or click.
	Batch struct {
		Head
		Seq      int       `json:"seq"`
		Commands []Command `json:"commands"`
		// View is the game after the commands, if it has changed.
		View *tactics.View `json:"view,omitempty"`
	}
)

// The commands of the brief and of the course's client.
type (
	// DrawTile is "drawTile".
	DrawTile struct {
		Head
		Tile Tile     `json:"tile"`
		Mode TileMode `json:"mode"`
	}
	// DrawUnit is "drawUnit".
	DrawUnit struct {
		Head
		Unit Unit `json:"unit"`
		Tile Tile `json:"tile"`
	}
	// SetUnitAttack is "setUnitAttack".
	SetUnitAttack struct {
		Head
		Unit   Unit `json:"unit"`
		Attack int  `json:"attack"`
	}
	// SetUnitHealth is "setUnitHealth".
	SetUnitHealth struct {
		Head
		Unit   Unit `json:"unit"`
		Health int  `json:"health"`
	}
	// MoveUnit is "moveUnitToTile". Unit is as it stood before.
	MoveUnit struct {
		Head
		Unit   Unit           `json:"unit"`
		UnitID tactics.UnitID `json:"unitID"`
		Tile   Tile           `json:"tile"`
		// YFirst is whether the walk goes along the column before the row.
		YFirst bool `json:"yfirst"`
	}
	// PlayUnitAnimation is "playUnitAnimation"; Unit.Animation says which.
	PlayUnitAnimation struct {
		Head
		Unit       Unit `json:"unit"`
		StartFrame int  `json:"startFrame"`
		EndFrame   int  `json:"endFrame"`
		Loop       bool `json:"loop"`
		// Towards is the tile that an attack is aimed at.
		Towards *Position `json:"towards,omitempty"`
	}
	// DeleteUnit is "deleteUnit".
	DeleteUnit struct {
		Head
		Unit Unit `json:"unit"`
	}
	// SetPlayer is "setPlayer1Health", "setPlayer2Health", "setPlayer1Mana" or
	// "setPlayer2Mana". Player 1 is the viewer, whichever seat that is; for a
	// spectator it is seat 1.
	SetPlayer struct {
		Head
		Player Player       `json:"player"`
		Seat   tactics.Seat `json:"seat"`
	}
	// DrawCard is "drawCard". Mode is 1 for the selected card, and else 0.
	DrawCard struct {
		Head
		Position int  `json:"position"`
		Card     Card `json:"card"`
		Mode     int  `json:"mode"`
	}
	// DeleteCard is "deleteCard". It shifts nothing.
	DeleteCard struct {
		Head
		Position int `json:"position"`
	}
	// PlayEffect is "playEffectAnimation".
	PlayEffect struct {
		Head
		Effect EffectAnimation `json:"effect"`
		Tile   Tile            `json:"tile"`
	}
	// DrawProjectile is "drawProjectile". Mode is the frame to show.
	DrawProjectile struct {
		Head
		Effect EffectAnimation `json:"effect"`
		Mode   int             `json:"mode"`
		Tile   Tile            `json:"tile"`
		Target Tile            `json:"targetTile"`
	}
	// Notify is "addPlayer1Notification".
	Notify struct {
		Head
		Text    string `json:"text"`
		Seconds int    `json:"seconds"`
		// Code is a refusal's code, or names another kind of notice.
		Code string `json:"code"`
	}
)

// The commands that only our client knows; others ignore them.
type (
	// ResetBoard ("resetBoard") removes every unit and card, ahead of a full drawing.
	ResetBoard struct {
		Head
		// Cards are all that may appear in this match.
		Cards    []Card         `json:"cards"`
		Glossary []tactics.Term `json:"glossary"`
	}
	// UpdateUnit ("updateUnit") is a change of keywords, stun or charges.
	UpdateUnit struct {
		Head
		Unit Unit `json:"unit"`
	}
	// FloatText ("floatText") is a number or a word rising from a tile. Kind is
	// "damage", "heal", "buff" or "status".
	FloatText struct {
		Head
		Tile Position `json:"tile"`
		Text string   `json:"text"`
		Kind string   `json:"kind"`
	}
	// ShowCard ("showCard") is a card being played.
	ShowCard struct {
		Head
		Seat tactics.Seat `json:"seat"`
		Card Card         `json:"card"`
	}
	// SetTurn is "setTurn".
	SetTurn struct {
		Head
		Seat  tactics.Seat `json:"seat"`
		Round int          `json:"round"`
	}
	// SetMatch ("setMatch") is who is at a match between people, and its clock.
	SetMatch struct {
		Head
		Names  [2]string `json:"names"`
		Labels [2]string `json:"labels"`
		// Waiting is set until the invited player has come.
		Waiting     bool `json:"waiting"`
		TurnSeconds int  `json:"turnSeconds"`
		// MillisLeft is 0 while no clock runs.
		MillisLeft int `json:"millisLeft"`
	}
	// SetSelection ("setSelection") names the selected unit's tile, or none.
	SetSelection struct {
		Head
		Tile      *Position  `json:"tile"`
		Forecasts []Forecast `json:"forecasts"`
	}
	// LogLine ("logLine") is a sentence about something that Seat did or suffered.
	LogLine struct {
		Head
		Seat tactics.Seat `json:"seat"`
		Text string       `json:"text"`
	}
	// SetLog ("setLog") replaces the log with all that has happened, for a client that asked.
	SetLog struct {
		Head
		Lines []PastLine `json:"lines"`
	}
	// ShowResult is "showResult". Title is "Victory", "Defeat" or, for a
	// spectator, who won; Text says how.
	ShowResult struct {
		Head
		Winner tactics.Seat `json:"winner"`
		Title  string       `json:"title"`
		Text   string       `json:"text"`
	}
)

// A PastLine is an earlier [LogLine].
type PastLine struct {
	Seat tactics.Seat `json:"seat"`
	Text string       `json:"text"`
	// Turn is set on the line that begins a turn.
	Turn bool `json:"turn,omitempty"`
}

// A Forecast is what would come of the selected unit attacking an enemy.
type Forecast struct {
	Tile Position `json:"tile"`
	// From is where the attacker would stand.
	From Position `json:"from"`
	// AttackerHealth and DefenderHealth are as they would be afterwards; 0 is dead.
	AttackerHealth int `json:"attackerHealth"`
	DefenderHealth int `json:"defenderHealth"`
}
