package join

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"gamehall/internal/files"
	"gamehall/source"
)

// Secret returns the content of a key file, and first makes the file if there is none.
func Secret(path string) (string, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := makeKey(path); err != nil {
			return "", fmt.Errorf("cannot make the key file: %w", err)
		}
	}
	secret, problems := files.Parse(path, func(name string, data []byte) (string, source.Problems) {
		file := source.Decode(name, data)
		return strings.TrimSpace(file.Text()), file.Problems()
	})
	if err := problems.Err(); err != nil {
		return "", err
	}
	const shortest = 16
	if len(secret) < shortest {
		return "", fmt.Errorf("%s is not a key file: it has under %d characters", path, shortest)
	}
	return secret, nil
}

// makeKey writes a file that only its owner can read. The file gets its name once it is whole,
// so two bots that start together end up with the same key.
func makeKey(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".key-*")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	_, err = fmt.Fprintln(file, rand.Text())
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	if err := os.Link(file.Name(), path); !errors.Is(err, fs.ErrExist) {
		return err
	}
	return nil
}
