package server

import (
	"net/http"
	"net/url"
	"strings"
)

// splitPublicURL returns the scheme and host of a public URL, and its path.
func splitPublicURL(public string) (origin, root string) {
	u, err := url.Parse(public)
	if err != nil || u.Host == "" {
		return "", ""
	}
	return u.Scheme + "://" + u.Host, u.Path
}

// Root returns the path that this server is under, such as "/games", or nothing. A path
// that is sent to a client must start with it.
func (s *Server) Root() string { return s.root }

// underRoot serves the routes below the root. They answer without it too, for a
// proxy that removes it and for a health check that goes past the proxy.
func (s *Server) underRoot(routes http.Handler) http.Handler {
	if s.root == "" {
		return routes
	}
	belowRoot := http.StripPrefix(s.root, routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == s.root: // the pages' links are relative, so they need the slash
			http.Redirect(w, r, s.root+"/", http.StatusFound)
		case strings.HasPrefix(r.URL.Path, s.root+"/"):
			belowRoot.ServeHTTP(w, r)
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

// BaseURL returns what links to this server start with.
func (s *Server) BaseURL(r *http.Request) string {
	switch {
	case s.options.PublicURL != "":
		return s.options.PublicURL
	case r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https":
		return "https://" + r.Host
	default:
		return "http://" + r.Host
	}
}

func (s *Server) serveSite(w http.ResponseWriter, r *http.Request) error {
	return WriteJSON(w, http.StatusOK, map[string]string{"url": s.BaseURL(r)})
}
