package scripts_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tallow/core/diag"
	"tallow/core/walkthrough"
)

func FuzzCommands(f *testing.F) {
	for _, seed := range []string{"use stone on bin on wheels", "walk -1 99999", "wait .", "give to", "look \xff", "take the ", "go to"} {
		f.Add(seed)
	}
	p := play(f, filesOf(string(must(os.ReadFile("testdata/verbs.txtar")))))
	p.do()
	f.Fuzz(func(t *testing.T, command string) {
		_ = p.Story.Do(command) // most are refused
		if events := p.Settle(); hasFault(events) {
			t.Fatal(transcript(events))
		}
		p.Restart()
		p.Settle()
	})
}

func FuzzMaps(f *testing.F) {
	for _, seed := range []string{"@", "  ###\n  #@.\r\n #", "\t#é\n\t@\u00a0.", "a.tmx", "\n\n"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, rows string) {
		var escaped strings.Builder
		for _, b := range []byte(rows) {
			fmt.Fprintf(&escaped, `\%03d`, b)
		}
		game, err := load(filesOf(`room "r" { map = "`+escaped.String()+`" }`), nil)
		if err != nil {
			if d := diag.From(err)[0]; d.File == "" || strings.Contains(d.Message, "runtime error") {
				t.Fatal(err)
			}
			return
		}
		defer game.Close()
		if stage := game.Stage(); !stage.Rooms[0].Floor.Open(stage.Start.Tile) {
			t.Fatal("the hero starts in a wall")
		}
	})
}

// Whatever a save holds, it is refused or gives a game that can be played and saved again.
func FuzzSaves(f *testing.F) {
	p := play(f, filesOf(string(must(os.ReadFile("testdata/roaming.txtar")))))
	p.do("use rope", "use dog")
	p.start("use urn")
	for range 5 {
		for range 7 {
			p.Story.Tick()
		}
		f.Add(p.moment())
	}
	f.Add(`{"world":{"places":{"hero":{"room":"hall","x":-5,"y":99999},"dog":{"held":true},"hall.out":{}},
		"variables":{"story":{"talk":7,"ending":false}},"errand":{"target":"hero","reach":"?","then":["verb"]}},"action":["step","on"]}`)
	f.Fuzz(func(t *testing.T, moment string) {
		if p.Do("/restore "+moment) != nil {
			return
		}
		for _, command := range []string{"look", "walk east", "use dog"} {
			for range 100 {
				p.Story.Tick()
			}
			_ = p.Do(command) // it may be out of sight
		}
		p.Drain()
		if err := p.Do("/restore " + p.moment()); err != nil {
			t.Fatal(err)
		}
	})
}

func FuzzWalkthroughs(f *testing.F) {
	f.Add([]byte("\xef\xbb\xbf# c\r\n>look\r\n  said\r\n? true\r\n>\r\n"))
	f.Fuzz(func(t *testing.T, data []byte) {
		script, err := walkthrough.Parse("f", data)
		if err != nil {
			return
		}
		for _, line := range script.Lines {
			again, err := walkthrough.Parse("f", []byte("# a comment first\n"+line.String()))
			if err != nil || len(again.Lines) != 1 || again.Lines[0].Kind != line.Kind || again.Lines[0].Text != line.Text {
				t.Fatalf("%q does not read back", line)
			}
		}
	})
}
