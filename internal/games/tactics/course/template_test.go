package course

import "testing"

func TestEachTraitIsReadByItself(t *testing.T) {
	for script, want := range map[string]Traits{
		"player1Notification.width = 400;":               {Defers: true, RowFirst: true, NoticeWidth: 16},
		"m.yfirst; player1Notification.width = 400;":     {Defers: true, NoticeWidth: 16},
		"m.yfirst; player1Notification.width=800;":       {Defers: true, NoticeWidth: 38},
		"player1Notification.width = 800; // no columns": {Defers: true, RowFirst: true, NoticeWidth: 38},
	} {
		if got := traitsOf([]byte(script)); got != want {
			t.Errorf("%s gives %+v, want %+v", script, got, want)
		}
	}
}
