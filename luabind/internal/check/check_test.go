package check_test

import (
	"fmt"
	"io/fs"
	"os"
	"strings"
	"testing"
	"testing/fstest"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/scene"
	"tallow/luabind"
)

// checkedWorld is sound. The line under test follows it, in another file.
const checkedWorld = `game { start = "hall", hero = { name = "Ada" } }
state { open = false, coins = 0 }
item "key" {}
timer "bell" { run = function() return state.open and state.coins end }
room "hall" {
  map = "@.d.m.x",
  thing "door" { at = "d", data = { weight = 3 } },
  actor "monk" { at = "m" },
  exit "out" { at = "x", to = "yard" },
}
room "yard" { map = "@.w", thing "well" { at = "w" } }`

func scriptFiles(t testing.TB, texts map[string]string) *bundle.Files {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range texts {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	files, err := bundle.FromFS(folder)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func lacksKanji(_ []*scene.Font, text string) (missing []rune) {
	for _, r := range text {
		if r > 0x3000 && !strings.ContainsRune(string(missing), r) {
			missing = append(missing, r)
		}
	}
	return missing
}

// checked returns a line for each diagnostic: its place, its message and its hint.
func checked(files *bundle.Files) string {
	var lines []string
	for _, d := range luabind.Check(files, luabind.Options{}, lacksKanji) {
		lines = append(lines, strings.TrimSuffix(d.Error()+" | "+d.Hint, " | "))
	}
	return strings.Join(lines, "\n")
}

// inShed puts declarations on line 1, and body on line 2 in the handler of a thing in a third room.
func inShed(t *testing.T, declarations, body string) *bundle.Files {
	t.Helper()
	return scriptFiles(t, map[string]string{
		"game.lua": checkedWorld + "\ntimer 'trip' { run = function() go 'shed' end }",
		"more.lua": declarations + "\nroom 'shed' { map = '@.b.s', thing 'box' { at = 'b', data = { lid = {} }, use = function(self) " + body + " end } }",
	})
}

func TestCheckFindsMistakesInHandlersThatNeverRan(t *testing.T) {
	const unsaved = ": the change would not be saved | declare it with state "
	for _, c := range []struct{ declarations, body, want string }{
		{"", `sya "x"`, `2: unknown global "sya" | did you mean "say"?`},
		{"local lantern = 1", `print(lantren)`, `2: unknown global "lantren" | did you mean "lantern"?`},
		{"", `if opne then end`, `2: unknown global "opne"`},
		{"", `state.opne = true`, `2: state.opne is not declared | did you mean "open"?`},
		{"local s = state", `print(s["coin"])`, `2: state.coin is not declared | did you mean "coins"?`},
		{"", `hero.say "x"`, `2: say is a method, and was called without its object | write :say, with a colon`},
		{"", `gain "kye"`, `2: gain: there is no item "kye" | did you mean "key"?`},
		{"", `consume("key", "monk")`, `2: consume: there is no item "monk" | "monk" is declared with actor`},
		{"", `if has(state.open and "key" or "kee") then end`, `2: has: there is no item "kee" | did you mean "key"?`},
		{`local KEY = "kye"`, `gain(KEY)`, `1: gain: there is no item "kye" | did you mean "key"?`},
		{`local function give(id) gain(id) end`, `give "kye"`, `2: gain: there is no item "kye" | did you mean "key"?`},
		{"", `cutscene(function() go "yrad" end)`, `2: go: there is no room "yrad" | did you mean "yard"?`},
		{"", `go("yard", "wlel")`, `2: go: there is no place "wlel" in room "yard" | did you mean "well"?`},
		{"", `go("yard", { 9, 1 })`, `2: go: 9,1 is off the map of room "yard", which is 3x1 | tiles count from 1,1 at the top left`},
		{"", `walk "w"`, `2: walk: there is no place "w" in room "shed"`},
		{"", `actors.monk:walk "dor"`, `2: walk: there is no place "dor" | did you mean "door"?`},
		{"", `items.key:move("w", "yrad")`, `2: move: there is no room "yrad" | did you mean "yard"?`},
		{"", `actors.mnok:say "x"`, `2: there is no actor "mnok" | did you mean "monk"?`},
		{"", `timers.bel:start(1)`, `2: there is no timer "bel" | did you mean "bell"?`},
		{"", `things.door:say "x"`, `2: there is no thing "door" in room "shed" | write things["hall.door"]`},
		{"", `things.key:say "x"`, `2: there is no thing "key" in room "shed" | write items.key`},
		{"", `self:sya "x"`, `2: thing "box" has no field "sya" | did you mean "say"?`},
		{"", `local monk = actors.monk print(monk.nmae)`, `2: actor "monk" has no field "nmae" | did you mean "name"?`},
		{"", `self.solid = false`, `2: cannot change "solid" of thing "box" | keep what changes in state, and declare the field as a function of it`},
		{"", `print(self.data.ldi.x)`, `2: self.data has no field "ldi" | did you mean "lid"?`},
		{"", `print(math.flor(1))`, `2: math has no field "flor" | did you mean "floor"?`},
		{"", `camera.shaek(1)`, `2: camera has no field "shaek" | did you mean "shake"?`},
		{"", `wordle.play { answer = "a", treis = 1 }`, `2: wordle.play: unknown field "treis" | did you mean "tries"?`},
		{"", `set_hero "monk"`, `2: set_hero: actor "monk" is not playable | give it playable = true; or false, if only a script is to switch to it`},
		{"", `actors.monk:gain "kye"`, `2: gain: there is no item "kye" | did you mean "key"?`},
		{"", `stop_sound "clik"`, `2: stop_sound: there is no sound "clik" | did you mean "click"?`},
		{"", `play_sound("click", { lop = true })`, `2: play_sound: unknown field "lop" | did you mean "loop"?`},
		{"", `say "{i}a{/i}"`, `2: warning: {/i} is markup, and will be shown as it is written | turn it on: game { markup = true }`},
		{"game.markup = true", `say "{i}a"`, `2: {i} is never closed | end it with {/i}`},
		{`actor "a" { portrait = "hero" }`, `actors.a:say("x", { mood = "raech" })`,
			`2: mood: the portrait "hero" has no animation "raech" | did you mean "reach"?`},
		{`actor "a" { schedule = function() return "yrad", "w" end }`, "", `1: actor "a": there is no room "yrad" | did you mean "yard"?`},
		{`room "r" { map = "@", weather = function() return "rian" end }`, `go "r"`, `1: room "r": there is no sprite "rian" | did you mean "rain"?`},
		{`room "r" { map = "@", ambience = function() return { "clik" } end }`, `go "r"`, `1: room "r": there is no sound "clik" | did you mean "click"?`},
		{`room "r" { map = "@", background = function() return "a.png" end }`, `go "r"`, `1: room "r": there is no file "a.png"`},
		{`item "a" { use = function() things["shed.box"]:move { 1, 1 } end }`, `walk "w"`, `2: walk: there is no place "w" in room "shed"`},
		{"", `play_sound "clik"`, `2: play_sound: there is no sound "clik" | did you mean "click"?`},
		{"local n = 0", `n = n + 1`, `2: a handler cannot change the file-level local "n"` + unsaved + "{ n = 0 } and use state.n"},
		{"seen = true", `seen = false`, `2: a handler cannot change the global "seen"` + unsaved + "{ seen = true } and use state.seen"},
		{"local n = 0 local function bump() n = 1 end", `bump()`, `1: a handler cannot change the file-level local "n"` + unsaved + "{ n = 0 } and use state.n"},
		{"local n = 0 local t = { a = function() n = 1 end }", `t[state.coins]()`, `1: a handler cannot change the file-level local "n"` + unsaved + "{ n = 0 } and use state.n"},
		{"local log = {}", `table.insert(log, 1)`, `2: a handler cannot change "log", a table made at load` + unsaved + "{ log = {} } and use state.log"},
		{"", `self.data.lid.open = true`, `2: a handler cannot change "self.data.lid", a table made at load` + unsaved + "{ lid = {} } and use state.lid"},
		{`item "a" { sprite = function() return state.open and "gate" or "gate_opne" end }`, "", `1: item "a": there is no sprite "gate_opne" | did you mean "gate_open"?`},
		{`function open_box() end item "a" { use = opne_box }`, "", `1: unknown global "opne_box" | did you mean "open_box"?`},
		{"item 'a' { use = later }\nfunction later() end", "", `1: "later" is still nil here: it is defined at line 2 | move the definition above this line`},
		{"item 'a' { use = function() later() end }\nlocal function later() end", "",
			`1: unknown global "later" | the local at line 2 is not declared yet here; move it up, or write 'local function'`},
		{`local function unused() gain "kye" end`, "", `1: warning: gain: there is no item "kye" | did you mean "key"?`},
		{`state { spare = 1 }`, "state.spare = 2", "1: warning: state.spare is never read | use it in a handler or a condition, or remove it"},
		{`room "attic" { map = "@x", exit "x1" { at = "x", to = "hall" } }`, "",
			`1: warning: nothing leads to room "attic" | add an exit with to = "attic" to a room that the hero can reach`},
		{"", `say "暗い"`, `2: no font has a glyph for "暗" (U+6697), nor for い | add a font that has it: game { fonts = { "fonts/name.ttf" } }`},
	} {
		if got := checked(inShed(t, c.declarations, c.body)); got != "more.lua:"+c.want {
			t.Errorf("%s %s\n got %s\nwant more.lua:%s", c.declarations, c.body, got, c.want)
		}
	}
}

func TestCheckIsSilentOnSoundCode(t *testing.T) {
	for _, c := range []struct{ declarations, body string }{
		{`item "a" { use = function() things["shed.box"]:move("w", "yard") end }`, `walk "w" things.well:say "x"`},
		{`item "a" { use = function() things["shed.box"]:move(things["yard.well"]) end }`, `camera.pan "w"`},
		{`item "a" { with = function(_, other) other:move({ 1, 1 }, "yard") end }`, `walk "w"`},
		{`room "attic" { map = "@p", actor "pike" { at = "p", playable = true } }`, `set_hero "pike" walk "p"`},
		{`game.markup = true`, `say("{i} of {b}{b2}{/b}", { i = 1, b2 = 2 }) card "{color=#fff}a{/color}{pause=1}"`},
		{`inventory = inventory or { n = 1 } verb "stand" {} item "a" { stand = "Up." }`, `print(inventory.n)`},
		{"local n = 0 local function count() n = n + 1 total = n end count()", "print(n, total)"},
		{"", "local n, t = 0, {} local function add() n = n + 1 t[n] = n end add() table.sort(t)"},
		{"local n = 0", "local n = 1 n = 2 for n = 1, 2 do n = 3 end"},
		{"local cache = {} local function get() if not cache then cache = {} end return cache end", "get()"},
		{"if DEBUG then print(DEBUG.level) end Lib = Lib or {} cheat = nil", "print(cheat) if _G.extra then extra() end"},
		{"function has(x) return x end", `has "anything"`},
		{"", `local function go(x) return x end go "anywhere" local state = { x = 1 } print(state.x)`},
		{"local opts = { sounds = 1 }", `if opts.sound then opts.sound() end print(opts.sound and opts.sound.x, opts.sond)`},
		{"local function act(kind, id) if kind == 'room' then go(id) else gain(id) end end", `act("room", "yard") act("item", "key")`},
		{"local function act(id) if id ~= 'none' then gain(id) end end", `act(state.open and "key" or "none")`},
		{"local function act(id) if id == 'none' then return end gain(id) end", `act(state.open and "key" or "none")`},
		{"local prizes = { 'key', 'nothing' }", `local id = prizes[state.coins] if id ~= "nothing" then gain(id) end`},
		{"", `local id = "none" if state.open then id = "key" end if id ~= "none" then gain(id) end`},
		{"", `go "yard" walk "w" things.well:say "x"`},
		{"local function travel() go 'yard' end", `travel() walk "well"`},
		{"", `walk "s" walk "box" walk "monk" walk "hall.door" walk { 5, 1 } walk(self) hero:face "north" print(hero.x, self.id, hero.room)`},
		{"local Path = {} function Path:walk(x) return x end", `Path:walk "nowhere" local p = id or Path p:walk "x"`},
		{"local proxy = setmetatable({}, { __index = function() return print end, __newindex = print })", `proxy.a() proxy.b = 1`},
		{"function string.shout(s) return s end", `print(("a"):shout(), string.shout "b", table.move or 1)`},
		{"state { a1 = 1, a2 = 2 }", `print(state["a" .. state.coins])`},
		{"state { a1 = 1 }", `for name in pairs(state) do print(name) end`},
		{"state { list = {} }", `local list = state.list list[1] = 1 table.insert(state.list, 2)`},
		{"room 'r1' { map = '@' }", `go("r" .. state.coins)`},
		{"room 'r1' { map = '@' } local to = { 'r1', 'hall' }", `go(to[state.coins])`},
		{"room 'r1' { map = '@.' }", `hero:move({ 1, 1 }, "r1")`},
		{"local function count(n) if n > 0 then return count(n - 1) end end local function grow(s) grow(s .. 'x') grow(s .. 'y') end", `count(3) grow ""`},
		{"local function clear(t) t.x = nil end local T = { x = 1 } clear(T)", `clear {}`},
		{"local T = {}", `local t = T if state.open then t = {} t.x = 1 end`},
	} {
		if got := checked(inShed(t, c.declarations+" id = false", c.body)); got != "" {
			t.Errorf("%s %s\n%s", c.declarations, c.body, got)
		}
	}
}

func TestCheckGoesOnPastFilesThatDoNotLoad(t *testing.T) {
	got := checked(scriptFiles(t, map[string]string{
		"game.lua": `local n = 0
			room "hall" { map = "@xy", exit "a" { at = "x", to = "attic" }, exit "b" { at = "y", to = "moon" }, nmae = "",
			  on_enter = function() gain "rope" gain "nothing" helper() state.tied = true end }`,
		"attic.lua": `room "attic" { map = "@" } item "rope" {} state { tied = false } function helper() if then end`,
		"late.lua":  "local count = 0\nitme 'x' {}\nitem 'y' { use = function() count = 1 sya 'x' end }",
	}))
	want := `attic.lua:1: expected a value, found 'then'
game.lua:2: room "hall": unknown field "nmae" | did you mean "name"?
game.lua:2: exit "b": there is no room "moon"
game.lua:3: gain: there is no item "nothing"
late.lua:2: attempt to call global 'itme' (a nil value) | did you mean "item"?
late.lua:3: a handler cannot change the file-level local "count": the change would not be saved | declare it with state { count = 0 } and use state.count
late.lua:3: unknown global "sya" | did you mean "say"?`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestCheckFindsGlyphsThatATranslationNeeds(t *testing.T) {
	got := checked(scriptFiles(t, map[string]string{"game.lua": checkedWorld, "lang/ja.po": "msgid \"door\"\nmsgstr \"扉\"\n"}))
	if want := `lang/ja.po:2: no font has a glyph for "扉" (U+6249) | add a font`; !strings.HasPrefix(got, want) {
		t.Errorf("got %s", got)
	}
}

func TestTheShippedGamesAreSound(t *testing.T) {
	entries, _ := fs.Glob(os.DirFS("../../../games"), "*/game.lua")
	if len(entries) < 3 {
		t.Fatalf("found only %v", entries)
	}
	for _, entry := range entries {
		files, err := bundle.Open("../../../games/" + entry)
		if err != nil {
			t.Fatal(err)
		}
		if found := luabind.Check(files, luabind.Options{}, func([]*scene.Font, string) []rune { return nil }); len(found) > 0 {
			t.Errorf("%s:\n%s", entry, diag.Detail(found))
		}
	}
}

func TestTextsAreFoundWithSpeakerAndPlace(t *testing.T) {
	game, err := luabind.Load(inShed(t, `local LINES = { "One.", "Two." } local bored = vary { "Hm.", "Ho." } local function chant(line) actors.monk:say(line) end`, `
		say(LINES[state.coins]) chant "Amen." bored()
		say({ "{n} coin", "{n} coins", context = "money" }, { n = state.coins })
		local options = { "Stay" } if state.open then table.insert(options, "Go") end choose(options)
		card("The " .. "end") say("You have " .. state.coins)`), luabind.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer game.Close()
	messages, warnings := game.Texts()
	var own []string
	engines := map[string]bool{}
	for _, m := range messages {
		if engines[m.ID] = len(m.Places) == 0; !engines[m.ID] && strings.HasPrefix(m.Places[0], "more.lua") {
			note, _, _ := strings.Cut(m.Notes[0], " (")
			own = append(own, strings.Join(strings.Fields(fmt.Sprint(m.Places[0][9:], " ", m.ID, " ", m.Plural, " ", m.Context, " / ", note)), " "))
		}
	}
	want := `1 One. / Said by Ada
1 Two. / Said by Ada
1 Hm. / Said by Ada
1 Ho. / Said by Ada
2 shed / A name
2 box / A name
3 Amen. / Said by monk
4 {n} coin {n} coins money / Said by Ada
5 Stay / An option in a menu
5 Go / An option in a menu
6 The end / A narrator's card`
	if got := strings.Join(own, "\n"); got != want {
		t.Errorf("got:\n%s", got)
	}
	if got := warnings.Error(); got != "more.lua:6: warning: a text joined with .. cannot be translated" {
		t.Errorf("got %s", got)
	}
	for _, id := range []string{"Goodbye", "Taken: {item}.", "The word has {n} letter.", "There are no exits.", "Look"} {
		if !engines[id] {
			t.Errorf("the library's %q is missing", id)
		}
	}
}

func BenchmarkCheck200Rooms(b *testing.B) {
	const room = `state { seen%[1]d = false }
room "r%[1]d" { map = "@.abcde.x", exit "on" { at = "x", to = "r%[2]d" }, item "i%[1]d" { at = "a", look = "Item %[1]d." },
  actor "a%[1]d" { at = "b", topics = { topic "t" { ask = "Hello?", reply = function(self) self:say "Hello." self:walk "c" end } } },
` + `%[3]s }`
	const thing = `thing "t%d" { at = "%c", use = function()
    if state.seen%d and has "i%[3]d" then say "Again." else state.seen%[3]d = true things.on:say "First." walk "a" end
  end },
`
	for version := 0; b.Loop(); version++ {
		texts := map[string]string{"game.lua": `game { start = "r0" }`}
		for i := range 200 {
			things := fmt.Sprintf(thing, 1, 'c', i) + fmt.Sprintf(thing, 2, 'd', i) + fmt.Sprintf(thing, 3, 'e', i)
			texts[fmt.Sprintf("r%d.lua", i)] = fmt.Sprintf(room, i, (i+1)%200, things) + fmt.Sprint("--", version)
		}
		if got := checked(scriptFiles(b, texts)); got != "" {
			b.Fatal(got)
		}
	}
}
