package schemas

import (
	"bytes"
	"io/fs"
	"regexp"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"

	"gamehall/chance"
	"gamehall/pacman"
	"gamehall/source"
	"gamehall/tactics"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func validate(schema string, file []byte) error {
	compiler := jsonschema.NewCompiler()
	if err := compiler.AddResource(schema, must(jsonschema.UnmarshalJSON(must(Files.Open(schema))))); err != nil {
		return err
	}
	return compiler.MustCompile(schema).Validate(must(jsonschema.UnmarshalJSON(bytes.NewReader(file))))
}

type format struct {
	schema string
	sample []byte
	parse  func([]byte) source.Problems
}

func formats() []format {
	all := []format{
		{"cards.schema.json", tactics.BuiltinFile(), func(file []byte) source.Problems {
			_, problems := tactics.Builtin().Extend("f", file)
			return problems
		}},
		{"position.schema.json", []byte(`{"turn": 1, "round": 3, "players": [{"mana": 4, "hand": ["truestrike"]}], "units": [
			{"at": "b3", "owner": 1, "card": "avatar"}, {"at": "h3", "owner": 2, "card": "avatar", "attack": 3, "health": 2}]}`),
			func(file []byte) source.Problems {
				_, problems := tactics.ParsePosition("f", file, tactics.Builtin(), chance.Number(1))
				return problems
			}},
	}
	for _, name := range pacman.SampleNames() {
		all = append(all, format{"pacman.schema.json", must(fs.ReadFile(pacman.Samples(), name+".json")), func(file []byte) source.Problems {
			_, problems := pacman.ParseSetup("f", file, func(path string) (string, []byte, error) {
				return path, must(fs.ReadFile(pacman.Samples(), path)), nil
			})
			return problems
		}})
	}
	return all
}

func TestTheBuiltInFilesFitTheirSchemas(t *testing.T) {
	for _, f := range formats() {
		if err := validate(f.schema, f.sample); err != nil {
			t.Error(err)
		}
	}
}

func TestSchemasAndReadersAgreeOnRanges(t *testing.T) {
	number := regexp.MustCompile(`"(\w+)": ([\d.]+)`)
	for _, f := range formats() {
		tried := map[string]bool{"levelNo": true, "owner": true, "copies": true} // their limits depend on the rest
		for _, at := range number.FindAllSubmatchIndex(f.sample, -1) {
			key := string(f.sample[at[2]:at[3]])
			if tried[key] {
				continue
			}
			tried[key] = true
			for value := range strings.FieldsSeq("-1 0 1 2.5 9 10 20 21 64 65 99 100") {
				file := []byte(string(f.sample[:at[4]]) + value + string(f.sample[at[5]:]))
				if bySchema, byReader := validate(f.schema, file), f.parse(file).Err(); (bySchema == nil) != (byReader == nil) {
					t.Errorf("%s with %s %s: the schema says %v, and the reader %v", f.schema, key, value, bySchema, byReader)
				}
			}
		}
	}
}

// The reader lists its choices when it meets a word like none of them.
func TestTheCardSchemaHasTheReadersWords(t *testing.T) {
	schema := string(must(Files.ReadFile("cards.schema.json")))
	_, problems := tactics.Builtin().Extend("f", []byte(strings.ReplaceAll(`{"cards": [{"name": "X", "kind": ?, "cost": 1, "attack": 1, "health": 1,
		"keywords": [?], "abilities": [{"trigger": ?, "effects": [{"effect": ?},
		{"effect": "stun", "target": {"what": ?, "side": ?, "where": ?, "pick": ?}}]}]}]}`, "?", `"zzzzzzzzzzzzzzzzzzzz"`)))
	if len(problems) != 8 {
		t.Fatal(problems)
	}
	for _, p := range problems {
		_, words, _ := strings.Cut(p.Message, "the choices are ")
		if enum := `["` + strings.ReplaceAll(words, ", ", `", "`) + `"]`; !strings.Contains(schema, enum) {
			t.Errorf("the schema lacks %s", enum)
		}
	}
}
