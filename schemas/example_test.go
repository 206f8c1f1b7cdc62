package schemas_test

import (
	"fmt"
	"io/fs"
	"log"

	"gamehall/schemas"
)

func Example() {
	names, err := fs.Glob(schemas.Files, "*.json")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(names)
	// Output:
	// [cards.schema.json pacman.schema.json position.schema.json]
}
