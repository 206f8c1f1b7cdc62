package cli

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"gamehall/internal/hall/store"
)

func addDataFlag(command *cobra.Command, folder *string) {
	command.Flags().StringVar(folder, "data", filepath.Join(xdg.DataHome, "gamehall"), "`folder` that keeps the matches")
}

func backupCommand() *cobra.Command {
	var folder string
	command := &cobra.Command{
		Use: "backup FILE", Short: "Copy the matches to a new file, even while they are being served", Args: cobra.ExactArgs(1),
		RunE: AsFailure(func(command *cobra.Command, args []string) error {
			// Catching Ctrl-C lets the unfinished file be removed.
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			if err := store.Backup(ctx, folder, args[0]); err != nil {
				return err
			}
			fmt.Printf("wrote %s; to restore it, put it in an empty data folder as %s\n", args[0], store.FileName)
			return nil
		}),
	}
	addDataFlag(command, &folder)
	return command
}
