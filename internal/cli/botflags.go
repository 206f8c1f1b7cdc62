package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gamehall/internal/bots/process"
)

// forEach returns a command for each game.
func forEach(games []*Game, commandFor func(*Game) *cobra.Command) (commands []*cobra.Command) {
	for _, game := range games {
		commands = append(commands, commandFor(game))
	}
	return commands
}

// addBotFlags gives the game's own flags to a command that has none yet, and returns their names.
func (g *Game) addBotFlags(command *cobra.Command, isArena bool) (names []string) {
	if g.BotFlags != nil {
		g.BotFlags(command, isArena)
	}
	command.Flags().VisitAll(func(flag *pflag.Flag) { names = append(names, flag.Name) })
	return names
}

var timeoutFlags = []string{"bot-timeout", "start-timeout"}

func addTimeoutFlags(command *cobra.Command, o *process.Options) {
	command.Flags().DurationVar(&o.Timeout, "bot-timeout", process.DefaultTimeout, "time that an outside bot has for each answer")
	command.Flags().DurationVar(&o.StartTimeout, "start-timeout", process.DefaultStartTimeout, "time that an outside bot has for its first answer in a game")
}

func checkTimeouts(command *cobra.Command, o *process.Options) error {
	if o.Timeout <= 0 || o.StartTimeout <= 0 {
		return errors.New("--bot-timeout and --start-timeout must be more than 0")
	}
	if !command.Flags().Changed("start-timeout") { // a first answer never gets less time than the others unasked
		o.StartTimeout = max(o.StartTimeout, o.Timeout)
	}
	return nil
}

// givenFlags returns those of some flags that the user gave, with their values.
func givenFlags(command *cobra.Command, names ...string) (words []string) {
	for _, name := range names {
		if flag := command.Flag(name); flag != nil && flag.Changed {
			value := flag.Value.String()
			if list, isList := flag.Value.(pflag.SliceValue); isList {
				value = strings.Join(list.GetSlice(), ",")
			}
			words = append(words, "--"+name, value)
		}
	}
	return words
}

// untilInterrupted is for a command that runs outside bots. They are in process groups of
// their own, which a terminal's signals miss, so the command must stop them itself.
func untilInterrupted(ctx context.Context) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}
