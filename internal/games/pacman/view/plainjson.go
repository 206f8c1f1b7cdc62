package view

import (
	"fmt"
	"strconv"
)

// PlainJSON writes the usual frame, in which only the actors and the steering have changed, and reports
// false for any other. The text is what a JSON library would give, and lasts until the
// message is next changed.
//
// This is the only JSON that is written by hand. A library needs reflection for each
// [sprite, x, y], and docs/performance.md has what that costs.
func (m *FrameMessage) PlainJSON() (text []byte, isPlain bool) {
	if m.Cut || m.Over || m.Eaten != nil || m.Laid != nil || m.Overlay != nil || m.Status != nil || m.Scenery != nil {
		return nil, false
	}
	text = m.text[:0]
	text = append(text, `{"messagetype":"frame","frame":`...)
	text = strconv.AppendInt(text, int64(m.Frame), 10)
	text = append(text, `,"actors":[`...)
	for i, actor := range m.actors {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, `["`...)
		text = append(text, actor.Sprite...) // no sprite's name needs escaping
		text = append(text, `",`...)
		text = appendNumber(text, actor.X)
		text = append(text, ',')
		text = appendNumber(text, actor.Y)
		text = append(text, ']')
	}
	text = append(text, ']')
	if s := m.Steering; s != nil {
		text = fmt.Appendf(text, `,"steering":{"facing":"%s","wanted":"%s","keyFrame":%d}`, s.Facing, s.Wanted, s.KeyFrame)
	}
	text = append(text, '}')
	m.text = text
	return text, true
}

func appendNumber(text []byte, n float64) []byte {
	if whole := int64(n); float64(whole) == n {
		return strconv.AppendInt(text, whole, 10)
	}
	return strconv.AppendFloat(text, n, 'f', -1, 64)
}
