package tactics

// A Seat is one of the two players' places.
type Seat uint8

// The seats. Player 1 starts on the left and goes first.
const (
	// Nobody is a spectator's seat, and the winner of an unfinished game.
	Nobody Seat = iota
	Player1
	Player2
)

// Seats are both players, in order.
var Seats = [2]Seat{Player1, Player2}

// Opponent returns the other player.
func (s Seat) Opponent() Seat { return s ^ 3 }

// Index returns 0 for player 1 and 1 for player 2.
func (s Seat) Index() int { return int(s >> 1 & 1) }
