package cli

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path"
	"strings"

	"tallow/core/advice"
	"tallow/core/bundle"
	"tallow/core/solve/moves"
)

// `tallow run` searches in a second process. An edit ends that at once, wherever it is, and its
// memory is never the collector's work while an author waits.

// searchArgument makes the program that process. It is no command, and may change.
const searchArgument = "--search-for-run"

// begun is the process's first line of output. Its findings follow.
const begun = "begun\n"

// A searchOrder is its input, which stays open for as long as the findings are wanted.
type searchOrder struct {
	Game, Library, Language string
	// Digest makes sure that it finds in those folders the version that is in play.
	Digest [sha256.Size]byte
}

// digestOf covers the names of all files, and the text of scripts. A folder may be nil.
func digestOf(folders ...*bundle.Files) [sha256.Size]byte {
	hash := sha256.New()
	for _, files := range folders {
		if fmt.Fprintln(hash); files == nil {
			continue
		}
		for _, name := range files.Names() {
			var text []byte
			if strings.EqualFold(path.Ext(name), ".lua") {
				text, _ = files.Read(name) // Loading refuses one that cannot be read.
			}
			fmt.Fprintf(hash, "%q %d %s", name, len(text), text)
		}
	}
	return [sha256.Size]byte(hash.Sum(nil))
}

// searchApart is an advice.Searcher.
func (a *app) searchApart(ctx context.Context, version advice.Version) (found *advice.Findings, err error) {
	order := searchOrder{Game: version.Files.Dir(), Language: version.Language, Digest: digestOf(version.Files, version.Library)}
	if version.Library != nil {
		order.Library = version.Library.Dir()
	}
	var output, complaints bytes.Buffer
	search := exec.CommandContext(ctx, a.Program, searchArgument)
	search.Stdout, search.Stderr = &output, &complaints
	input, err := search.StdinPipe()
	if err != nil || startHumbly(search) != nil {
		return nil, advice.ErrNotSearched
	}
	_ = json.NewEncoder(input).Encode(order) // If it has not come, the search does not begin.
	err = search.Wait()
	findings, hasBegun := bytes.CutPrefix(output.Bytes(), []byte(begun))
	if !hasBegun {
		return nil, advice.ErrNotSearched
	}
	if cause, _, _ := strings.Cut(complaints.String(), "\n"); err != nil && cause != "" {
		return nil, errors.New(cause)
	}
	err = cmp.Or(err, json.Unmarshal(findings, &found))
	return found, err
}

// searchForRun is the second process.
func (a *app) searchForRun() error {
	var order searchOrder
	if err := json.NewDecoder(a.in).Decode(&order); err != nil {
		return err
	}
	ctx, unwanted := context.WithCancel(context.Background())
	defer unwanted()
	go func() {
		_, _ = io.Copy(io.Discard, a.in) // It ends with the first process, however that does.
		unwanted()
	}()
	files, err := bundle.Open(order.Game)
	var library *bundle.Files
	if err == nil && order.Library != "" {
		library, err = bundle.OpenFolder(order.Library)
	}
	if err != nil || digestOf(files, library) != order.Digest {
		return cmp.Or(err, advice.ErrNotSearched)
	}
	game, err := a.loadQuietly(files, library)
	if err != nil {
		return err
	}
	defer game.Close()
	_ = game.SetLanguage(order.Language) // The game in play has taken it.
	fmt.Fprint(a.out, begun)
	return json.NewEncoder(a.out).Encode(advice.Search(ctx, game.(moves.Game)))
}
