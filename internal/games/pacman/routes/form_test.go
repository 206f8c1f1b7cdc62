package routes

import (
	"testing"

	"gamehall/internal/testkit/expect"
)

func TestAMapIsFoundUnderTheNameThatABrowserGaveIt(t *testing.T) {
	f := form{maps: []*formFile{{name: "map2(3).txt"}, {name: "map (1).txt"}, {name: "map3-1.txt"}, {name: "map3.txt"}}}
	for wanted, found := range map[string]string{"map.txt": "map (1).txt", "map2.txt": "map2(3).txt", "map3.txt": "map3.txt"} {
		name, _, err := f.finder()(wanted)
		expect.NoError(t, err)
		expect.Equal(t, wanted, name, found)
	}
}
