package web

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/pack"
	"tallow/core/phrase"
	"tallow/core/session"
	"tallow/render/web/internal/layout"
)

var site = Site{
	Player:  pack.WebPlayer{Program: []byte("program"), Runtime: []byte("class Go {}")},
	Library: fstest.MapFS{"sounds/click.wav": {Data: []byte("click")}},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func gunzip(data []byte) []byte { return must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(data))))) }

// listingOf follows a page to its listing, as the player does.
func listingOf(get func(name string) []byte) (setup layout.Setup, listing layout.Listing) {
	text := regexp.MustCompile(`type="application/json">(.*?)</script>`).FindSubmatch(get("index.html"))[1]
	must(0, json.Unmarshal(text, &setup))
	listing = must(layout.DecodeListing(gunzip(get(string(setup.Version.Listing)))))
	return setup, listing
}

type idleGame struct{ session.Game }

func (idleGame) Close() {}

func TestThousandsOfFilesFitAHostAndOnlyWhatLoadingReadsComesFirst(t *testing.T) {
	game := fstest.MapFS{"game.lua": {Data: []byte("game")}, "hero.png": {Data: []byte("hero")}, "a/#?% é.png": {}, "twin.ogg": {Data: []byte("line 7")}}
	for i := range 3000 {
		game[fmt.Sprintf("voice/%d.ogg", i)] = &fstest.MapFile{Data: fmt.Append(nil, "line ", i)}
	}
	hosted := map[string][]byte{}
	for _, file := range must(site.Files(must(bundle.FromFS(game)), func(files, _ *bundle.Files) (session.Game, error) {
		_, err := files.Read("hero.png")
		return idleGame{}, err
	})) {
		var data bytes.Buffer
		must(0, file.WriteTo(&data))
		if hosted[file.Name] = data.Bytes(); !regexp.MustCompile(`^(index\.html|data/[0-9a-f]+\.bin)$`).MatchString(file.Name) {
			t.Errorf("a host is given %q", file.Name)
		}
	}
	setup, listing := listingOf(func(name string) []byte { return hosted[name] })
	if len(hosted) >= pack.MostWebFiles || len(listing.Game) != len(game) || len(listing.Sounds) != 1 {
		t.Errorf("%d files hold %d of the game's and %d sounds", len(hosted), len(listing.Game), len(listing.Sounds))
	}
	for _, file := range listing.Game {
		got := gunzip(hosted[string(file.Piece)])[file.Offset:][:file.Size]
		if first := file.Piece == setup.Version.Start; !bytes.Equal(got, game[file.Name].Data) || first != (file.Name == "game.lua" || file.Name == "hero.png") {
			t.Errorf("%s holds %q; it comes first: %v", file.Name, got, first)
		}
	}
}

func TestThePagesModulesShareNoTopLevelName(t *testing.T) {
	declared := regexp.MustCompile(`(?m)^(?:async function|function|class|const|let) (\w+|\[[^\]]*\])`)
	joined := map[string]bool{}
	for _, entry := range []string{"main.js", "worker.js"} {
		source, seen := script(entry, joined), map[string]bool{}
		for _, found := range declared.FindAllStringSubmatch(source, -1) {
			for _, name := range regexp.MustCompile(`\w+`).FindAllString(found[1], -1) {
				if seen[name] {
					t.Errorf("%s is declared twice", name)
				}
				seen[name] = true
			}
		}
		if left := regexp.MustCompile(`(?m)^import |</script`).FindString(source); left != "" || len(seen) == 0 {
			t.Errorf("%s has %d names, and holds %q", entry, len(seen), left)
		}
	}
	if all := must(fs.Glob(pageFiles, "page/*.js")); len(all) != len(joined) {
		t.Errorf("of %q, only %v are used", all, joined)
	}
}

func ask(server *Server, method, target string, headers ...string) *httptest.ResponseRecorder {
	request, answer := httptest.NewRequest(method, target, nil), httptest.NewRecorder()
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	server.ServeHTTP(answer, request)
	return answer
}

func TestTheServerHasOnlyTheGameAndOnlyForItsOwnPage(t *testing.T) {
	dir := t.TempDir()
	for _, name := range []string{"secret.txt", "game/game.lua", "game/.env"} {
		must(0, os.MkdirAll(filepath.Join(dir, "game"), 0o755))
		must(0, os.WriteFile(filepath.Join(dir, name), []byte(name), 0o644))
	}
	must(0, os.Symlink(filepath.Join(dir, "secret.txt"), filepath.Join(dir, "game", "link.txt")))
	server := must(site.Server(must(bundle.Open(filepath.Join(dir, "game"))), Sitting{}))
	const own = "http://127.0.0.1:7411"
	setup, listing := listingOf(func(name string) []byte { return ask(server, http.MethodGet, own+"/"+name).Body.Bytes() })
	if len(listing.Game) != 1 || listing.Game[0].Name != "game.lua" {
		t.Errorf("it lists %v", listing.Game)
	}
	start := "/" + string(setup.Version.Start)
	for _, c := range []struct {
		request string
		want    int
	}{
		{"GET " + own + start, 200},
		{"GET http://localhost:7411" + start + " Origin http://localhost:7411 Sec-Fetch-Site same-origin", 200},
		{"GET " + own + "/ Sec-Fetch-Site cross-site Sec-Fetch-Dest document", 200},
		{"GET " + own + "/ Sec-Fetch-Site cross-site Sec-Fetch-Dest iframe", 403},
		{"GET " + own + start + " Sec-Fetch-Site same-site Sec-Fetch-Dest script", 403},
		{"GET " + own + start + " Origin http://127.0.0.1:7412", 403},
		{"GET " + own + "/edits Origin null", 403},
		{"GET http://rebound.example:7411" + start, 403},
		{"GET http://127.0.0.1.example:7411/", 403},
		{"POST " + own + start, 405},
		{"GET " + own + "/.env", 404},
		{"GET " + own + "/link.txt", 404},
		{"GET " + own + "/../secret.txt", 404},
		{"GET " + own + "/data/%2e%2e/%2e%2e/secret.txt", 404},
	} {
		words := strings.Fields(c.request)
		if got := ask(server, words[0], words[1], words[2:]...).Code; got != c.want {
			t.Errorf("%s gives %d, not %d", c.request, got, c.want)
		}
	}
}

func TestEveryWordOfThePageIsInTheCatalogue(t *testing.T) {
	var found []phrase.Phrase
	scripts, _ := filepath.Glob("page/*.js")
	for _, name := range scripts {
		script, _ := os.ReadFile(name)
		for _, call := range regexp.MustCompile(`\btr\("([^"]*)"`).FindAllSubmatch(script, -1) {
			found = append(found, phrase.Phrase(call[1]))
		}
	}
	page, _ := os.ReadFile("page/index.html")
	for _, tag := range regexp.MustCompile(`data-words="([^"]*)"([^>]*)>([^<]*)`).FindAllStringSubmatch(string(page), -1) {
		for part := range strings.FieldsSeq(tag[1]) {
			text := tag[3]
			if part != "text" {
				text = regexp.MustCompile(part + `="([^"]*)"`).FindStringSubmatch(tag[2])[1]
			}
			found = append(found, phrase.Phrase(text))
		}
	}
	slices.Sort(found)
	if listed := slices.Sorted(slices.Values(phrase.Page)); !slices.Equal(slices.Compact(found), listed) {
		t.Errorf("the page has\n%q\nbut catalogues get\n%q", found, listed)
	}
}
