package walkthrough

import (
	"bytes"
	"io"
	"path"
	"strings"

	"tallow/core/bundle"
)

// RoutesFile is where a packed game keeps the commands of its walkthroughs, for hints. It has a
// command on each line, and an empty line between two walkthroughs.
const RoutesFile = "hints.routes"

// Routes returns the commands of each walkthrough in a game's tests that can be read, or else those
// that were packed with it.
func Routes(files *bundle.Files) (routes [][]string) {
	for _, name := range files.Under("tests") {
		if !strings.EqualFold(path.Ext(name), ".play") {
			continue
		}
		if data, err := files.Read(name); err == nil {
			if script, err := Parse(name, data); err == nil {
				routes = append(routes, script.Commands())
			}
		}
	}
	if routes != nil || !files.Has(RoutesFile) {
		return routes
	}
	data, _ := files.Read(RoutesFile) // hints do without one that is damaged
	for route := range strings.SplitSeq(string(data), "\n\n") {
		if script, err := Parse(RoutesFile, []byte(route)); err == nil && script.Lines != nil {
			routes = append(routes, script.Commands())
		}
	}
	return routes
}

// WithRoutes returns a game's files with some routes for Routes to find.
func WithRoutes(files *bundle.Files, routes [][]string) (*bundle.Files, error) {
	if len(routes) == 0 {
		return files, nil
	}
	var text []byte
	for _, route := range routes {
		for _, command := range route {
			text = append(text, Line{Kind: Command, Text: command}.String()+"\n"...)
		}
		text = append(text, '\n')
	}
	return files.With(bundle.NewFile(RoutesFile, int64(len(text)), func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(text)), nil
	}))
}
