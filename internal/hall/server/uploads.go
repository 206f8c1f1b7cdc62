package server

import (
	"context"
	"net/http"
	"runtime"
)

// smallUpload is a size that nearly every real maze, card file and replay is under.
const smallUpload = 256 << 10

// uploads bound the memory and the time that visitors' files take.
type uploads struct {
	// large are being read into memory. A small one is in no queue until it has
	// arrived, so a slow sender of large files cannot keep it waiting.
	large *Queue
	// checking leaves a core to the matches.
	checking *Queue
}

func newUploads() uploads {
	spareCores := int64(max(runtime.GOMAXPROCS(0)-1, 1))
	return uploads{large: NewQueue("large uploads", 2, 6), checking: NewQueue("uploads", spareCores, 63)}
}

// HandleUpload adds a route that takes a file. Its handler reads the body, and then
// parses it inside [Server.CheckUpload].
func (s *Server) HandleUpload(pattern string, serve Handler) {
	s.Handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		if err := s.limits.admit(w, r); err != nil {
			return err
		}
		sizeIsUnknown := r.ContentLength < 0
		if sizeIsUnknown || r.ContentLength > smallUpload {
			leave, err := s.uploads.large.Enter(r.Context())
			if err != nil {
				return err
			}
			defer leave()
		}
		return serve(w, r)
	})
}

// CheckUpload runs the costly part of an upload when its turn comes.
func (s *Server) CheckUpload(ctx context.Context, check func() error) error {
	leave, err := s.uploads.checking.Enter(ctx)
	if err != nil {
		return err
	}
	defer leave()
	return check()
}
