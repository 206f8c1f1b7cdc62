package cli

import (
	"os"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"
	"golang.org/x/sys/windows"
)

// doubleClicked reports whether Explorer started the program with no arguments.
func doubleClicked() (desktop, bool) {
	cobra.MousetrapHelpText = "" // or it would refuse to run from a shortcut that has some
	return systemDesktop{}, len(os.Args) == 1 && mousetrap.StartedByExplorer()
}

// systemDesktop has nowhere to report its own failures, so it ignores them.
type systemDesktop struct{}

func (systemDesktop) openBrowser(url string) {
	_ = windows.ShellExecute(0, nil, windows.StringToUTF16Ptr(url), nil, nil, windows.SW_SHOWNORMAL)
}

func (systemDesktop) tell(message string) {
	_, _ = windows.MessageBox(0, windows.StringToUTF16Ptr(message), windows.StringToUTF16Ptr("gamehall"), windows.MB_OK|windows.MB_ICONINFORMATION)
}
