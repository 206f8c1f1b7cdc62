package main

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"gamehall/internal/cli"
	"gamehall/internal/files"
	"gamehall/pacman"
	"gamehall/schemas"
	"gamehall/tactics"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use: "init DIR", Short: "Write the sample config, maps and cards to a folder, to edit", Args: cobra.ExactArgs(1),
		RunE: cli.AsFailure(func(_ *cobra.Command, args []string) error { return writeSamples(args[0]) }),
	}
}

// samples returns the files to write, by name.
func samples() (map[string][]byte, error) {
	all := map[string][]byte{"cards.json": withSchema(tactics.BuiltinFile(), "cards")}
	for folder, set := range map[string]fs.FS{"": pacman.Samples(), "schemas": schemas.Files} {
		entries, err := fs.ReadDir(set, ".")
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := entry.Name()
			data, err := fs.ReadFile(set, name)
			if err != nil {
				return nil, err
			}
			if folder == "" && filepath.Ext(name) == ".json" {
				data = withSchema(data, "pacman")
			}
			if name == pacman.DefaultSample+".json" {
				name = "config.json" // as the brief calls it
			}
			all[filepath.Join(folder, name)] = data
		}
	}
	return all, nil
}

// withSchema points editors to a file's schema.
func withSchema(file []byte, schema string) []byte {
	return bytes.Replace(file, []byte("{\n"), []byte("{\n  \"$schema\": \"./schemas/"+schema+".schema.json\",\n"), 1)
}

func writeSamples(folder string) error {
	all, err := samples()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		path := filepath.Join(folder, name)
		err := files.WriteNew(path, all[name])
		switch {
		case errors.Is(err, fs.ErrExist):
			fmt.Println("kept", path, "(it is there already)")
		case err != nil:
			return err
		default:
			fmt.Println("wrote", path)
		}
	}
	fmt.Printf("Play them with: gamehall serve --config %q --cards %q\n", filepath.Join(folder, "config.json"), filepath.Join(folder, "cards.json"))
	return nil
}
