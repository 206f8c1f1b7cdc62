package wire

import (
	"errors"
	"io"
	"net"
	"time"

	"github.com/gobwas/ws"
	"github.com/gobwas/ws/wsutil"
)

// Listen passes on each message until the connection ends, and then frees it. It
// must be called once. Of a longer message, hear gets only the first most bytes.
func (c *Conn) Listen(most int64, hear func(message []byte)) {
	defer c.cut()
	frames := &wsutil.Reader{Source: c.source(), State: ws.StateServerSide, OnIntermediate: c.answer}
	var err error
	for err == nil {
		var header ws.Header
		if header, err = frames.NextFrame(); err != nil {
			break
		} else if header.OpCode.IsControl() {
			err = c.answer(header, frames)
		} else {
			err = c.pass(frames, header, most, hear)
		}
	}
	if fault, ok := errors.AsType[ws.ProtocolError](err); ok {
		c.Close(ws.StatusProtocolError, string(fault))
	}
	defer time.AfterFunc(farewell, c.cut).Stop()
	c.Flush()
}

func (c *Conn) pass(frames *wsutil.Reader, header ws.Header, most int64, hear func([]byte)) (err error) {
	var message []byte
	if header.Fin { // as nearly all are, and then its size is known
		message = make([]byte, min(header.Length, most))
		_, err = io.ReadFull(frames, message)
	} else {
		message, err = io.ReadAll(io.LimitReader(frames, most))
	}
	if err != nil {
		return err
	}
	c.mu.Lock()
	closing := c.closing
	if c.mu.Unlock(); !closing {
		hear(message)
	}
	if int64(len(message)) == most {
		return frames.Discard()
	}
	return nil
}

// answer replies to a ping or a close, and returns an error after a close.
func (c *Conn) answer(header ws.Header, frame io.Reader) error {
	payload := make([]byte, header.Length) // the reader has checked that it is short
	if _, err := io.ReadFull(frame, payload); err != nil {
		return err
	}
	switch header.OpCode {
	case ws.OpPing:
		c.sendControl(ws.OpPong, payload)
		c.Flush()
	case ws.OpClose:
		c.Close(ws.StatusNormalClosure, "")
		return net.ErrClosed
	default:
	}
	return nil
}
