package pacman

import (
	"encoding/binary"

	"gamehall/pacman/entity"
)

// AppendKey appends bytes that stand for all that decides how the game goes on, the dice
// included. Two states with the same setup and the same key play on alike once they are
// steered alike, until one of them reaches [MaxFrames].
//
// It has each timer as the frames that are left, and not the frame's number, so a game that
// comes round to where it was has the same key again.
func (s *State) AppendKey(key []byte) []byte {
	key = append(key, s.rules, byte(s.phase), byteOf(s.interrupted))
	key = appendNumbers(key, s.levelIndex, s.score, s.lives)
	if s.phase == Ready {
		key = appendNumbers(key, s.PhaseFrames())
	}
	key, _ = s.dice.AppendBinary(key) // it never fails
	key = appendMover(key, &s.pacMan)
	key = s.AppendPellets(key)
	if s.GhostCount() == 0 { // then the modes change nothing
		return key
	}
	key = append(key, byte(s.mode), byteOf(s.inFright))
	key = appendNumbers(key, s.framesToNextMode())
	if s.inFright {
		key = appendNumbers(key, s.ghostPoints)
	}
	for i := range s.activeGhosts() {
		g := &s.ghosts[i]
		key = appendMover(key, &g.Mover)
		key = append(key, byte(g.corner), byteOf(g.underWay), byteOf(g.frightened))
		key = appendNumbers(key, max(int(g.waitsUntil)-s.frame, 0))
	}
	return key
}

// AppendPellets appends a bit for each [entity.Cell.Index] of the maze, from the lowest bit of the first byte.
func (s *State) AppendPellets(bits []byte) []byte {
	for _, word := range s.pellets[:s.maze.setWords()] {
		bits = binary.LittleEndian.AppendUint64(bits, word)
	}
	return bits
}

// framesToNextMode returns -1 if time alone will never change the mode.
func (s *State) framesToNextMode() int {
	onlyRepeats := !s.inFright && s.level.Stint(s.mode.other()).Frames == 0
	if onlyRepeats || s.modeEnds > MaxFrames {
		return -1
	}
	return s.modeEnds - s.frame
}

// appendMover leaves out where the mover is, which follows from the rest.
func appendMover(key []byte, m *entity.Mover) []byte {
	return appendNumbers(key, m.Next.Index(), int(m.Ahead), int(m.Facing))
}

func appendNumbers(key []byte, numbers ...int) []byte {
	for _, number := range numbers {
		key = binary.AppendVarint(key, int64(number))
	}
	return key
}

func byteOf(condition bool) byte {
	if condition {
		return 1
	}
	return 0
}
