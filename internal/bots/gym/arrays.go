package gym

// An array tells Python where one list is in the shared memory.
type array struct {
	Name   string     `json:"name"`
	Type   NumberType `json:"type"`
	Shape  []int      `json:"shape"`
	Offset int        `json:"offset"`
	size   int
}

// A layout tells Python what the shared memory holds.
type layout struct {
	Size   int     `json:"size"`
	Arrays []array `json:"arrays"`
}

// arrays are the memory that a batch shares with Python. Each has a row for each game.
// Python writes the actions, and the batch writes the rest.
type arrays struct {
	layout                         layout
	actions, randomActions         []int64
	rewards                        []float64
	terminated, truncated, illegal []bool
	observations, masks            []byte
}

// shareArrays lays out the arrays for some games, in the memory that has a name.
func shareArrays(name string, games int, spaces Spaces) (arrays, error) {
	// The largest types come first, so that each number lies at a multiple of its size.
	list := []array{
		{Name: "actions", Type: Int64},
		{Name: "random_actions", Type: Int64},
		{Name: "rewards", Type: Float64},
		{Name: "observations", Type: spaces.Type, Shape: []int{len(spaces.Highest)}},
		{Name: "masks", Type: Int8, Shape: []int{spaces.Actions}},
		{Name: "terminated", Type: Bool},
		{Name: "truncated", Type: Bool},
		{Name: "illegal", Type: Bool},
	}
	total := 0
	for i := range list {
		a := &list[i]
		a.Shape = append([]int{games}, a.Shape...)
		a.Offset = total
		a.size = a.Type.size()
		for _, length := range a.Shape {
			a.size *= length
		}
		total += a.size
	}
	memory, err := shareMemory(name, total)
	if err != nil {
		return arrays{}, err
	}
	parts := map[string][]byte{}
	for _, a := range list {
		parts[a.Name] = memory[a.Offset:][:a.size]
	}
	return arrays{
		layout:        layout{total, list},
		actions:       Numbers[int64](parts["actions"]),
		randomActions: Numbers[int64](parts["random_actions"]),
		rewards:       Numbers[float64](parts["rewards"]),
		observations:  parts["observations"],
		masks:         parts["masks"],
		terminated:    Numbers[bool](parts["terminated"]),
		truncated:     Numbers[bool](parts["truncated"]),
		illegal:       Numbers[bool](parts["illegal"]),
	}, nil
}
