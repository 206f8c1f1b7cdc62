package cli

import (
	"context"
)

// A desktop is how the program speaks to someone who double-clicked it, and so has no console.
type desktop interface {
	openBrowser(url string)
	// tell shows a message until it is dismissed.
	tell(message string)
}

// serveFromDesktop opens the lobby, and serves until a message box is dismissed.
func serveFromDesktop(d desktop, f *serveFlags) (exitStatus int) {
	ctx, stop := context.WithCancel(context.Background())
	defer stop()
	f.onOpen = func(url string) {
		go func() {
			defer stop()
			d.openBrowser(url)
			d.tell("gamehall is open at " + url + "\n\nLeave this box open while you play. Press OK to stop gamehall; your matches are kept.")
		}()
	}
	err := f.check()
	if err == nil {
		err = f.serve(ctx)
	}
	if err != nil {
		d.tell("gamehall cannot start: " + printable(err))
		return exitFailed
	}
	return exitDone
}
