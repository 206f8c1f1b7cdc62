package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"gamehall/internal/hall/store"
)

// checkDatabase refuses a --database that is no URL, such as an unset variable. It does not quote it, as it may hold a password.
func checkDatabase(command *cobra.Command) error {
	flag := command.Flag("database")
	scheme, _, _ := strings.Cut(flag.Value.String(), "://")
	if flag.Changed && scheme != "postgres" && scheme != "postgresql" {
		return errors.New("--database must be a URL like postgres://user@host/name")
	}
	return nil
}

func copyCommand() *cobra.Command {
	var folder, url string
	command := &cobra.Command{
		Use: "copy --database URL", Short: "Copy a data folder's matches and players into PostgreSQL", Args: cobra.NoArgs,
		PreRunE: func(command *cobra.Command, _ []string) error { return checkDatabase(command) },
		RunE: AsFailure(func(command *cobra.Command, _ []string) error {
			to, err := store.OpenPostgres(command.Context(), url)
			if err != nil {
				return err
			}
			copied, skipped, err := to.CopyFolder(command.Context(), folder)
			if err == nil {
				fmt.Printf("matches copied: %d; there already, and left alone: %d\n", copied, skipped)
			}
			return errors.Join(err, to.Close())
		}),
	}
	addDataFlag(command, &folder)
	command.Flags().StringVar(&url, "database", "", "postgres:// `URL` of the database to add them to")
	_ = command.MarkFlagRequired("database") // fails only for a flag that does not exist
	return command
}
