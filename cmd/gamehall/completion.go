package main

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"gamehall/pacman"
	"gamehall/pacman/autopilot"
	"gamehall/tactics"
	"gamehall/tactics/ai"
)

// completeFlags tells the shell what may follow each flag of a command and those under it.
func completeFlags(command *cobra.Command) {
	command.Flags().VisitAll(func(flag *pflag.Flag) {
		offer := func(*cobra.Command, []string, string) ([]cobra.Completion, cobra.ShellCompDirective) {
			kind, _ := pflag.UnquoteUsage(flag)
			switch kind {
			case "file":
				return nil, cobra.ShellCompDirectiveDefault
			case "folder":
				return nil, cobra.ShellCompDirectiveFilterDirs
			default:
				return choices(command.Name(), flag.Name), cobra.ShellCompDirectiveNoFileComp
			}
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, offer) // fails only for a flag that has one
	})
	for _, under := range command.Commands() {
		completeFlags(under)
	}
}

func choices(command, flag string) (names []string) {
	switch {
	case flag == "maze":
		return pacman.SampleNames()
	case flag == "bot" && command == "pacman":
		return autopilot.Names()
	case flag == "bot", flag == "against":
		return ai.Names()
	case flag == "decks":
		for _, deck := range tactics.Builtin().Decks() {
			names = append(names, deck.ID)
		}
	}
	return names
}
