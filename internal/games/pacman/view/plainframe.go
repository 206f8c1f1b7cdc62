package view

import "strconv"

func (m *FrameMessage) Plain() []byte {
	if m.Cut || m.Over || m.Overlay != nil || m.Status != nil || m.Eaten != nil || m.Laid != nil {
		return nil
	}
	text := append(m.text[:0], `{"messagetype":"frame","frame":`...)
	text = strconv.AppendInt(text, int64(m.Frame), 10)
	text = append(text, `,"actors":[`...)
	for i, a := range m.actors {
		if i > 0 {
			text = append(text, ',')
		}
		text = append(text, `["`...)
		text = append(text, a.Sprite...)
		text = append(text, `",`...)
		text = num(text, a.X)
		text = append(text, ',')
		text = num(text, a.Y)
		text = append(text, ']')
	}
	m.text = append(text, "]}"...)
	return m.text
}
func num(t []byte, x float64) []byte {
	if w := int64(x); float64(w) == x {
		return strconv.AppendInt(t, w, 10)
	}
	return strconv.AppendFloat(t, x, 'f', -1, 64)
}
