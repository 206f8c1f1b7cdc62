package main

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"gamehall/pacman"
	"gamehall/tactics"
)

func initCommand() *cobra.Command {
	return &cobra.Command{
		Use: "init DIR", Short: "Write the sample config, maps and cards to a folder, to edit", Args: cobra.ExactArgs(1),
		RunE: doing(func(_ *cobra.Command, args []string) error { return writeSamples(args[0]) }),
	}
}

func samples() (map[string][]byte, error) {
	all := map[string][]byte{"cards.json": tactics.BuiltinFile()}
	err := fs.WalkDir(pacman.Samples(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all[name], err = fs.ReadFile(pacman.Samples(), name)
		}
		return err
	})
	// The brief calls the config this.
	all["config.json"] = all[pacman.DefaultSample+".json"]
	delete(all, pacman.DefaultSample+".json")
	return all, err
}

func writeSamples(folder string) error {
	all, err := samples()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		path := filepath.Join(folder, name)
		switch err := writeNew(path, all[name]); {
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

// writeNew writes a file unless there is one, and leaves no half of it behind.
func writeNew(path string, data []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644)
	if err != nil {
		return err
	}
	_, err = f.Write(data)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}
