package pacman

import "unsafe"

// Size returns about how many bytes of memory the setup takes, for a server that holds many.
func (s *Setup) Size() int {
	size := bytesOf(s.levels) + bytesOf(s.mazes)
	counted := map[*Maze]bool{}
	for _, m := range s.mazes {
		if !counted[m] {
			counted[m] = true
			size += int(unsafe.Sizeof(*m)) + bytesOf(m.characters) + bytesOf(m.exits) + bytesOf(m.ghostExits)
			size += bytesOf(m.layout.Walls) + bytesOf(m.layout.Pellets) + bytesOf(m.layout.Doors)
		}
	}
	return size
}

func bytesOf[T any](items []T) int { return cap(items) * int(unsafe.Sizeof(*new(T))) }
