package cli

import (
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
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
				return flag.Annotations[offered], cobra.ShellCompDirectiveNoFileComp
			}
		}
		_ = command.RegisterFlagCompletionFunc(flag.Name, offer) // fails only for a flag that has one
	})
	for _, under := range command.Commands() {
		completeFlags(under)
	}
}

// offered is the key under which a flag keeps the words that may follow it.
const offered = "offered"

// Offer has the shell suggest some words after a command's flag.
func Offer(command *cobra.Command, flag string, words []string) {
	_ = command.Flags().SetAnnotation(flag, offered, words) // fails only for a flag that does not exist
}
