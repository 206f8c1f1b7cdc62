package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/adrg/xdg"
	"github.com/spf13/cobra"

	"gamehall/internal/bots/league/join"
	"gamehall/internal/bots/process"
	"gamehall/internal/hall/record"
)

func botCommand(games []*Game) *cobra.Command {
	command := &cobra.Command{
		Use: "bot", Short: "Try your own bot, or enter it in a league", Args: cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error { return errors.New("bot takes try or join") },
	}
	command.AddCommand(tryCommand(games), joinCommand())
	return command
}

// thenCommand checks for so many arguments, and then a bot's command.
func thenCommand(before int) cobra.PositionalArgs {
	return func(command *cobra.Command, args []string) error {
		dash := command.ArgsLenAtDash()
		// PowerShell drops the dashes, so they may be left out.
		if len(args) <= before || dash != -1 && dash != before {
			return fmt.Errorf("it is used like this: %s %s", command.Parent().CommandPath(), command.Use)
		}
		return nil
	}
}

func newBotCommand(folder string, words []string) (process.Command, error) {
	command := process.NewCommand(folder, words...)
	if command.Problem != nil {
		return command, fmt.Errorf("cannot run the bot: %w", command.Problem)
	}
	return command, nil
}

func joinCommand() *cobra.Command {
	o := join.Options{Out: os.Stdout, Errors: os.Stderr}
	var keyFile, label string
	command := &cobra.Command{
		Use: "join JOIN_URL --name NAME -- COMMAND...", Short: "Play your bot in a league, until you stop it", Args: thenCommand(1),
		RunE: AsFailure(func(command *cobra.Command, args []string) (err error) {
			o.URL = args[0]
			o.Command, err = newBotCommand("", args[1:])
			if err != nil {
				return err
			}
			o.Secret, err = join.Secret(keyFile)
			if err != nil {
				return err
			}
			ctx, stop := untilInterrupted(command.Context())
			defer stop()
			sources := o.Command.Sources(keyFile)
			if sources.TooLarge != nil {
				fmt.Fprintf(os.Stderr, "warning: %.200q are too large to be part of the version; after changing them, give a new --label\n", sources.TooLarge)
			}
			o.Program, err = process.Freeze(o.Command, sources)
			if err != nil {
				return fmt.Errorf("cannot copy the bot: %w", err)
			}
			defer func() { err = errors.Join(err, o.Program.Close()) }()
			o.Version = record.Hash([]byte(label + o.Program.Version))
			return join.Run(ctx, o)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&o.Name, "name", "", "what the bot is called in the league")
	flags.StringVar(&keyFile, "key", filepath.Join(xdg.ConfigHome, "gamehall", "league.key"), "`file` that keeps the name yours; it is made on first use")
	flags.StringVar(&label, "label", "", "any text; another makes a new version, when only something outside the bot's folder has changed")
	_ = command.MarkFlagRequired("name") // fails only for a flag that does not exist
	return command
}
