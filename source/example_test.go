package source_test

import (
	"fmt"

	"gamehall/source"
)

// A reader goes straight through a file, and asks for the problems at the end.
func Example() {
	file := source.Decode("pet.json", []byte(`{"Name": "Rex", "legs": 40, "colur": "red",}`))
	pet := file.JSON().Object("name", "legs", "colour")
	fmt.Println(pet.Required("name").Text())
	pet.Required("legs").Int(0, 8)
	fmt.Println(file.Problems())
	// Output:
	// Rex
	// pet.json:1:25: legs must be a whole number from 0 to 8, not 40
	// pet.json:1:29: warning: unknown key "colur" is ignored; did you mean "colour"?
}
