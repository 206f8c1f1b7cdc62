package backend

import (
	"errors"

	"gamehall/backend/protocol"
	"gamehall/internal/games/tactics/view"
)

// A Recorder stands in for a browser in a unit test. It takes no time, and its
// [Screen] is what the player would see.
type Recorder struct {
	*Screen
	// Commands are all that the actor has issued, as they would be sent.
	Commands []protocol.Command

	actor   Actor
	waiting []Event
	wrong   []error
}

// Record makes an actor and sends it [Initialize]. The error is as for [Recorder.Send].
func Record(newActor func(*Browser) Actor) (*Recorder, error) {
	r := new(Recorder)
	browser := newBrowser(view.NewOwnArt(""), r.keep, func(err error) { r.wrong = append(r.wrong, err) })
	r.Screen = &browser.screen
	if crashed := catch(func() { r.actor = newActor(browser) }); crashed != nil {
		return r, crashed
	}
	return r, r.Send(Initialize{})
}

// Send gives the actor some events. As a browser does, it answers each move with [UnitMoving]
// and [UnitStopped]. The error names each wrong command, and any panic, which ends the game.
func (r *Recorder) Send(events ...Event) error {
	for _, event := range events {
		r.waiting = append(r.waiting, event)
		for ; len(r.waiting) > 0; r.waiting = r.waiting[1:] {
			r.process(r.waiting[0])
		}
	}
	err := errors.Join(r.wrong...)
	r.wrong = nil
	return err
}

func (r *Recorder) process(event Event) {
	if r.actor == nil {
		r.wrong = append(r.wrong, errors.New("the game has ended in a panic"))
	} else if crashed := catch(func() { r.actor.ProcessMessage(event) }); crashed != nil {
		r.wrong = append(r.wrong, crashed)
		r.actor = nil
	}
}

func (r *Recorder) keep(command protocol.Command) {
	r.Commands = append(r.Commands, command)
	r.waiting = append(r.waiting, reportsOf(command)...)
}
