package episode

import (
	"encoding/binary"

	"gamehall/pacman/entity"
)

// AppendKey implements [gym.Episode].
func (e *Episode) AppendKey(key []byte) []byte {
	key = e.appendFingerprint(key)
	key = append(key, byte(e.Turn()))
	if e.choice.Ghosts {
		key = append(key, 'g')
	}
	if e.question != nil { // the frame is played again from its start, with the keys that it has so far
		key = append(key, 'q', byte(e.Ghost()), byte(e.state.Wanted()))
		for _, waiting := range e.waitingKeys() {
			key = append(key, waiting.Text()...)
		}
	}
	key = append(key, '.')
	return e.state.AppendKey(key)
}

// appendFingerprint appends 16 bytes that differ between two configs.
func (e *Episode) appendFingerprint(bytes []byte) []byte {
	return append(bytes, e.choice.Content.Hash[:16]...)
}

// AppendFacts implements [gym.Board]. The Python package's pacman.py reads them.
func (e *Episode) AppendFacts(facts []byte) []byte {
	s := e.now()
	facts = e.appendFingerprint(facts)
	facts = binary.BigEndian.AppendUint32(facts, uint32(s.LevelNumber()))
	facts = binary.BigEndian.AppendUint64(facts, uint64(s.Score()))
	facts = append(facts, byte(s.Lives()), byte(e.Ghost()), byte(s.GhostCount()))
	facts = appendCell(facts, s.PacMan().Next)
	for i := range s.GhostCount() {
		ghost, mode := s.Ghost(i)
		facts = appendCell(facts, ghost.Cell())
		facts = append(facts, byte(mode))
	}
	return s.AppendPellets(facts)
}

func appendCell(facts []byte, c entity.Cell) []byte {
	return append(facts, byte(c.Row()), byte(c.Column()))
}

// Fixtures implements [gym.Board]. Each cell is its index.
func (e *Episode) Fixtures() any {
	maze := e.now().Maze()
	walls, power := []int{}, []int{}
	for index, cell := range fullCells(maze) {
		switch cell {
		case wallBit:
			walls = append(walls, index)
		case powerBit:
			power = append(power, index)
		}
	}
	return map[string]any{"columns": maze.Screen().Columns(), "walls": walls, "power": power}
}
