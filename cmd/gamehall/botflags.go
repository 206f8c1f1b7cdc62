package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	pacmanplay "gamehall/internal/games/pacman/play"
	"gamehall/internal/hall/program"
	"gamehall/pacman"
)

func addTimeoutFlags(command *cobra.Command, o *program.Options) {
	command.Flags().DurationVar(&o.Timeout, "bot-timeout", program.DefaultTimeout, "time that an outside bot has for each answer")
	command.Flags().DurationVar(&o.StartTimeout, "start-timeout", program.DefaultStartTimeout, "time that an outside bot has for its first answer in a game")
}

func checkTimeouts(command *cobra.Command, o *program.Options) error {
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

// loadForBots is load, with a warning if a bot cannot steer at every centre.
func (f *setupFlag) loadForBots() (*pacman.Setup, error) {
	setup, err := f.load()
	if err != nil {
		return nil, err
	}
	if warning := pacmanplay.SpeedWarning(setup); warning != "" {
		fmt.Fprintln(os.Stderr, "warning:", warning)
	}
	return setup, nil
}
