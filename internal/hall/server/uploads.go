package server

import (
	"context"
	"net/http"
	"runtime"

	"gamehall/internal/hall/match"
)

// uploads bound the memory and the time that visitors' files take.
type uploads struct {
	// large are being read into memory. A small one is in no queue until it has
	// arrived, so a slow sender of large files cannot keep it waiting.
	large *Queue
	// checking is for small files, and leaves a core to the matches.
	checking *Queue
}

func newUploads() uploads {
	const most = 4 // more cores bring no more memory
	spareCores := int64(min(max(runtime.GOMAXPROCS(0)-1, 1), most))
	return uploads{large: NewQueue("large uploads", 2, 6), checking: NewQueue("uploads", spareCores, 63)}
}

// largeUpload is a key that the context of a large upload has.
type largeUpload struct{}

// HandleUpload adds a route that takes a file. Its handler reads the body, and then
// parses it inside [Server.CheckUpload].
func (s *Server) HandleUpload(pattern string, serve Handler) {
	s.Handle(pattern, func(w http.ResponseWriter, r *http.Request) error {
		if err := s.limits.admit(w, r); err != nil {
			return err
		}
		return s.TakingFile(serve)(w, r)
	})
}

// TakingFile is what [Server.HandleUpload] does about a large body, for a route that does not count as an upload.
func (s *Server) TakingFile(serve Handler) Handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		sizeIsUnknown := r.ContentLength < 0
		if !sizeIsUnknown && r.ContentLength <= match.LargeFile {
			return serve(w, r)
		}
		return s.uploads.large.Run(r.Context(), func() error {
			return serve(w, r.WithContext(context.WithValue(r.Context(), largeUpload{}, true)))
		})
	}
}

// CheckUpload runs the costly part of an upload when its turn comes.
func (s *Server) CheckUpload(ctx context.Context, check func() error) error {
	if ctx.Value(largeUpload{}) != nil {
		return s.Hall.HandleLarge(ctx, check)
	}
	return s.uploads.checking.Run(ctx, check)
}

// WorkOn is [Server.CheckUpload] for work on content that is here already, and takes so much memory.
func (s *Server) WorkOn(ctx context.Context, size int, work func() error) error {
	if size > match.LargeFile {
		return s.Hall.HandleLarge(ctx, work)
	}
	return s.uploads.checking.Run(ctx, work)
}
