package web

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/render/web/internal/layout"
)

// keptEditions is how many versions can still be fetched. A page plays on with an old one while edits do not load.
const keptEditions = 16

// A Sitting says how an author's page begins.
type Sitting struct {
	Language, Resume string
	Seed             *uint64
	// Opening has commands to play first.
	Opening []string
}

// A Server is an http.Handler that gives a game to its author's browser, and tells the page of edits.
// It has only what it was given, by digest, so no path can reach another file.
type Server struct {
	site    Site
	player  layout.Piece
	plan    plan
	sitting layout.Sitting

	mutex sync.Mutex
	// editions end with the newest.
	editions []*edition
	trouble  string
	// edited is closed and replaced at each edit.
	edited chan struct{}
}

// Server returns a server of files.
func (s Site) Server(files *bundle.Files, sitting Sitting) (*Server, error) {
	sounds, err := builtInSounds(s.Library)
	if err != nil {
		return nil, err
	}
	server := &Server{
		site: s, player: pieceName(s.Player.Program), plan: plan{sounds: sounds, lenient: true}, edited: make(chan struct{}),
		sitting: layout.Sitting{Developing: true, Language: sitting.Language, Resume: sitting.Resume, Opening: sitting.Opening},
	}
	if sitting.Seed != nil {
		server.sitting.Seed = fmt.Sprint(*sitting.Seed)
	}
	first, err := server.plan.cut(files, nil)
	server.editions = []*edition{first}
	return server, err
}

// Edit sends a new version of the files to every open page.
func (s *Server) Edit(files *bundle.Files) {
	before, _, _ := s.latest()
	next, err := s.plan.cut(files, before)
	s.announce(next, err)
}

// Fail tells every open page why there is no new version.
func (s *Server) Fail(err error) { s.announce(nil, err) }

func (s *Server) announce(next *edition, err error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if err != nil {
		s.trouble = diag.Detail(err)
	} else {
		s.trouble, s.editions = "", append(slices.Clone(s.editions[max(len(s.editions)+1-keptEditions, 0):]), next)
	}
	close(s.edited)
	s.edited = make(chan struct{})
}

func (s *Server) latest() (newest *edition, trouble string, edited <-chan struct{}) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.editions[len(s.editions)-1], s.trouble, s.edited
}

func (s *Server) find(name layout.Piece) piece {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, e := range slices.Backward(s.editions) {
		if found := e.pieces[name]; found != nil {
			return found
		}
	}
	return nil
}

// isOwn tells the page's own requests from those of another site. That site may also have pointed a
// name of its own at the loopback address, which the Host shows.
func isOwn(r *http.Request) bool {
	name, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		name = r.Host
	}
	if name != "127.0.0.1" && !strings.EqualFold(name, "localhost") {
		return false
	}
	if origin := r.Header.Get("Origin"); origin != "" && origin != "http://"+r.Host {
		return false
	}
	from, followedLink := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Sec-Fetch-Dest") == "document"
	return from == "" || from == "none" || from == "same-origin" || followedLink
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	header := w.Header()
	header.Set("Cache-Control", "no-store")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Content-Security-Policy", "frame-ancestors 'none'")
	header.Set("Content-Type", "application/octet-stream")
	switch name := layout.Piece(strings.TrimPrefix(r.URL.Path, "/")); {
	case !isOwn(r):
		http.Error(w, "This game is served only to its own page, at 127.0.0.1 or localhost.", http.StatusForbidden)
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD")
		http.Error(w, "Nothing here can be changed.", http.StatusMethodNotAllowed)
	case name == "" || name == "index.html":
		newest, _, _ := s.latest()
		header.Set("Content-Type", "text/html; charset=utf-8")
		index, err := s.site.page(newest, s.sitting)
		reply(w, index, err)
	case name == "edits":
		s.sendEdits(w, r)
	case name == s.player:
		header.Set("Cache-Control", "max-age=31536000, immutable")
		reply(w, s.site.Player.Program, nil)
	default:
		found := s.find(name)
		if found == nil {
			http.NotFound(w, r)
			return
		}
		var packed bytes.Buffer
		err := found.writeTo(&packed)
		reply(w, packed.Bytes(), err)
	}
}

func reply(w http.ResponseWriter, body []byte, err error) {
	if err != nil {
		http.Error(w, diag.Detail(err), http.StatusInternalServerError)
		return
	}
	_, _ = w.Write(body) // A browser that has gone needs no answer.
}

// sendEdits is a stream of server-sent events, the first of which is the present state.
func (s *Server) sendEdits(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		newest, trouble, edited := s.latest()
		text, _ := json.Marshal(layout.Edit{Version: newest.Version, Error: trouble}) // It has only strings.
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", text)
		if http.NewResponseController(w).Flush() != nil || r.Method == http.MethodHead {
			return
		}
		select {
		case <-edited:
		case <-r.Context().Done():
			return
		}
	}
}
