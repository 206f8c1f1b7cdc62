package record

// MaxNotes is how many bytes of bots' notes one game keeps.
const MaxNotes = 1 << 20

// Notes gather what bots printed in one game.
type Notes struct {
	List []InputRemark
	size int
}

// Add keeps a note on an input, unless it is empty or there is no room.
func (n *Notes) Add(input int, note string) {
	if kept := n.fit(note); kept != "" {
		n.List = append(n.List, InputRemark{Input: input, Text: kept})
	}
}

// Records is [Notes.Add] for a live match. It returns what to log before the input.
func (n *Notes) Records(note string) []Record {
	if kept := n.fit(note); kept != "" {
		return []Record{{Kind: Note, Text: kept}}
	}
	return nil
}

// fit counts a note against the limit, and returns what may be kept of it.
func (n *Notes) fit(note string) string {
	if n.size > MaxNotes {
		return ""
	}
	n.size += len(note)
	if n.size > MaxNotes {
		return "The notes have passed their limit of 1 MiB, so no more are kept."
	}
	return note
}
