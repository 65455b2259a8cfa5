package solve_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// A writer makes small random games. Each has a few features, and uses them a lot. Everyone in them
// is very quick, so that a race is over in a few ticks.
type writer struct {
	*rand.Rand
	rooms    int
	features []string
	topics   []string
	// settled is set while writing a handler that must not move the hero, lest it run for ever.
	settled bool
}

var features = []string{
	"patrol", "patrol", "follower", "follower", "guard", "timer", "timer", "clock", "dice", "light", "cast", "area", "schedule", "after",
	"counter", "list", "topics", "screen", "drop", "plate",
}

const roomWidth = 4

func (w *writer) has(feature string) bool { return slices.Contains(w.features, feature) }

func (w *writer) one(of ...string) string { return of[w.IntN(len(of))] }

// maybe returns the text that write makes, some percent of the time.
func (w *writer) maybe(percent int, format string, write ...func() string) string {
	if w.IntN(100) >= percent {
		return ""
	}
	parts := make([]any, len(write))
	for i, part := range write {
		parts[i] = part()
	}
	return fmt.Sprintf(format, parts...)
}

// with is maybe, for a game with a feature.
func (w *writer) with(feature string, percent int, format string, write ...func() string) string {
	if !w.has(feature) {
		return ""
	}
	return w.maybe(percent, format, write...)
}

func (w *writer) flag() string { return w.one("state.a", "state.a", "state.a", "state.t.x") }
func (w *writer) room() string { return fmt.Sprint("r", w.IntN(w.rooms)) }

func (w *writer) tile() string { return fmt.Sprintf("{ %d, %d }", 1+w.IntN(roomWidth), 1+w.IntN(2)) }

// row is a tile that is floor in every room.
func (w *writer) row() string { return fmt.Sprintf("{ %d, 2 }", 1+w.IntN(roomWidth)) }

func (w *writer) hasMan() bool {
	return slices.ContainsFunc([]string{"patrol", "follower", "guard", "schedule", "topics"}, w.has)
}

// special returns one of the texts for the game's features, or "".
func (w *writer) special(texts map[string][]string) string {
	if choices := texts[w.one(w.features...)]; choices != nil {
		return w.one(choices...)
	}
	return ""
}

// fact is a test that only reads variables.
func (w *writer) fact() string {
	return w.one("", "", "not ") + firstOf(w.maybe(45, "%s", func() string {
		return w.special(map[string][]string{
			"counter": {"(state.n >= 1)", "(state.n == 2)", "(state.n < 2)"}, "list": {"knows(1)", "(#state.list > 1)"},
			"timer": {"timers.clock:is_running()"}, "cast": {`(hero.id == "ann")`, `actors.bob:has "key"`}, "drop": {`(items.key.room == "r0")`},
			"after": {"(state.n == 1)"}, "clock": {"(state.n == 1)"},
		})
	}), w.one(w.flag(), w.flag(), `has "key"`))
}

func firstOf(texts ...string) string {
	return texts[slices.IndexFunc(texts, func(s string) bool { return s != "" })]
}

func (w *writer) condition() string {
	places := []string{"actors.man:is_at " + w.row(), `things["r0.t"]:is_at(actors.man)`, `(actors.man.room == "r0")`, "((actors.man.x or 0) > 2)"}
	return firstOf(w.maybe(30, "%s", func() string {
		return w.special(map[string][]string{
			"patrol": places, "follower": places, "schedule": places, "plate": {"hero:is_at " + w.row(), "(hero.x > 2)"},
			"drop": {"items.key:is_at " + w.row()}, "cast": {"actors.bob:is_at " + w.row()},
		})
	}), w.fact()) + w.maybe(12, " %s %s", func() string { return w.one("and", "or") }, w.fact)
}

func (w *writer) derived() string {
	return "function() return " + firstOf(w.maybe(20, "%s", w.condition), w.fact()) + " end"
}

func (w *writer) effect() string {
	count := []string{"state.n = (state.n + 1) % 3", "state.n = math.min(state.n + 1, 2)"}
	walks := []string{"items.key:move(actors.man.room and actors.man or hero)", `actors.man:move(` + w.row() + `, "r0")`, "actors.man:walk " + w.row()}
	if special := w.maybe(40, "%s", func() string {
		return w.special(map[string][]string{
			"counter": {"if state.n < 3 then state.n = state.n + 1 end", "if state.n > 0 then state.n = state.n - 1 end", "state.n = 0", `say("It is " .. state.n)`},
			"list":    {"learn(1)", "learn(2)"}, "clock": count, "after": count, "patrol": walks, "follower": walks, "schedule": walks, "guard": walks[1:],
			"timer": {"timers.clock:start(0.05)", "timers.clock:start(0.1)", "timers.clock:stop()"}, "drop": {"items.key:move(hero)"},
			"cast": {`set_hero "bob"`, `actors.bob:gain "key"`}, "topics": {"end_talk()"},
		})
	}); special != "" && (!w.settled || !strings.HasPrefix(special, "set_hero")) {
		return special
	}
	switch n := w.IntN(100); {
	case n < 45:
		return w.flag() + " = true"
	case n < 60:
		return w.flag() + " = " + w.one("false", "not "+w.flag())
	case n < 70:
		return w.one("gain", "consume") + ` "key"`
	case n < 75 && !w.settled:
		return fmt.Sprintf("go(%q, { 1, 1 })", w.room())
	case n < 82 && !w.settled:
		return w.one("walk ", "hero:move ") + w.row()
	case n < 85:
		return `things["r0.t"]:move(` + w.tile() + `, "r0")`
	case n < 90:
		return `lose "bad"`
	case n < 93:
		return `error "slip"`
	}
	return w.one(`say "Hm."`, `say "Hm."`, `say((next(state.t)))`)
}

func (w *writer) statement() string {
	switch n := w.IntN(100); {
	case n < 35:
		return fmt.Sprintf("if %s then %s%s end", w.condition(), w.effect(), w.maybe(40, " else %s", w.effect))
	case n < 65 && w.has("dice"):
		return fmt.Sprintf(w.one("if math.random(2) == 1 then %s end", "local p = 0.5; if math.random() < p then %s end",
			`for _ in ("a a a"):gmatch "%%a" do if math.random(2) == 1 then return end end %s`), w.effect())
	case n < 65 && w.has("screen"):
		return fmt.Sprintf(w.one(`if choose { "A", "B" } == 1 then %s end`, `if wordle.play { answer = "word", known = state.a } then %s end`,
			`for i = 1, 2 do if choose { "A", "B" } == 1 then break elseif i > 1 then %s end end`), w.effect())
	case n > 88:
		return w.effect() + "; " + w.effect()
	}
	return w.effect()
}

func (w *writer) handler() string { return "function() " + w.statement() + " end" }

func (w *writer) reaction() string {
	w.settled = true
	defer func() { w.settled = false }()
	return w.handler()
}

func (w *writer) verb() string { return w.one("use", "use", "use", "look", "shoot") }

func (w *writer) replies() string {
	return w.maybe(85, "%s = %s, ", w.verb, w.handler) + w.maybe(15, "with = { key = %s }, ", w.handler)
}

func (w *writer) topic(parent, id string) string {
	key := parent + "." + id
	w.topics = append(w.topics, key)
	return fmt.Sprintf("topic %q { reply = %s, %s%s%s}, ", id, w.handler(), w.maybe(25, "once = true, "),
		w.maybe(40, "when = %s, ", w.derived), w.maybe(15, "topics = { %s}, ", func() string { return w.topic(key, "more") }))
}

func (w *writer) fog() string {
	return w.one("{ clear = 0, dim = 0 }", "{ clear = 1, dim = 2 }", "{ clear = 9, dim = 9, walls = true }", "{ clear = 1, dim = 1 }")
}

// place says where a thing is.
func (w *writer) place() string {
	return firstOf(w.with("area", 50, "area = { %s, 1, 2, %s }", func() string { return w.one("2", "3") }, func() string { return w.one("1", "2") }),
		fmt.Sprintf("at = { %d, %d }", 2+w.IntN(roomWidth-1), 1+w.IntN(2))) + ", " + w.with("area", 30, "stand = %s, ", w.row)
}

func (w *writer) exit(id string, x, to int) string {
	return fmt.Sprintf("  exit %q { at = { %d, 2 }, to = \"r%d\", %s%s%s},\n", id, x, to,
		w.maybe(25, "when = %s, ", w.derived), w.maybe(5, "shown = %s, ", w.derived), w.with("area", 20, "stand = %s, ", w.row))
}

func (w *writer) solid() string {
	gate := w.with("plate", 60, "function() return not hero:is_at %s end, on_step = %s", w.tile, func() string { return w.one(w.handler(), w.victory()) })
	return firstOf(gate, w.maybe(45, "%s", w.derived), w.one("false", "false", "true"))
}

func (w *writer) writeRoom(out *strings.Builder, n int, extras string) {
	fmt.Fprintf(out, "room \"r%d\" { map = \"%s\\n....\",\n", n, w.one("@...", "@.#.", "@##.", "@###", "@###"))
	out.WriteString(w.with("light", 80, "  fog = function() return not (%s) and %s end,\n", w.fact, w.fog))
	out.WriteString(w.maybe(12, "  on_enter = %s,\n", w.reaction) + w.maybe(5, "  on_leave = %s,\n", w.reaction) + w.with("after", 30, "  after = %s,\n", w.reaction))
	out.WriteString(w.maybe(5, "  %s = %s,\n", func() string { return w.one("with", "talk") }, w.handler))
	fmt.Fprintf(out, "  thing \"t\" { %s%ssolid = %s, %s%s},\n", w.place(), w.replies(), w.solid(),
		w.maybe(8, "shown = %s, ", w.derived), w.maybe(15, "opaque = %s, ", w.derived))
	out.WriteString(w.maybe(25, "  thing \"mat\" { %ssolid = false, %s = %s },\n", w.place, func() string { return w.one("on_step", "on_step", "on_step_off") }, w.handler))
	if n+1 < w.rooms && w.IntN(5) == 0 {
		fmt.Fprintf(out, "  edges = { east = \"r%d\" },\n", n+1)
	} else if n+1 < w.rooms {
		out.WriteString(w.exit("on", roomWidth, n+1))
	}
	if n > 0 && w.IntN(5) > 0 {
		out.WriteString(w.exit("back", 1, n-1))
	}
	out.WriteString(extras + "}\n")
}

func (w *writer) man() string {
	sight := func() string {
		return "sight = " + w.one("1", "1", "1.5") + ", on_see = " + w.one(w.reaction(), `function() lose "seen" end`)
	}
	return fmt.Sprintf(`actor "man" { at = %s, speed = %s, rest = 0.04, `, w.row(), w.one("60", "30")) +
		w.with("patrol", 100, "patrol = { %s, %s }, ", w.row, w.row) + w.with("follower", 100, "follow = %s, ", func() string { return w.one("true", w.derived()) }) +
		firstOf(w.with("guard", 100, "%s, ", sight), w.with("patrol", 50, "%s, ", sight), " ") + w.with("light", 60, "light = 1, ") + w.maybe(15, "solid = true, ") +
		w.with("schedule", 100, "schedule = function() if %s then return %q, %s end end, ", w.fact, w.room, w.row) + w.maybe(8, "shown = %s, ", func() string {
		return "function() return " + w.fact() + " end"
	}) + firstOf(w.with("topics", 100, "topics = { %s%s} ", func() string { return w.topic("man", "one") }, func() string { return w.topic("man", "two") }),
		w.maybe(40, "talk = %s ", w.handler), w.maybe(30, "talk = %s ", w.victory), " ") + "}"
}

func (w *writer) victory() string {
	return `function() if ` + w.condition() + w.maybe(40, " or %s", w.condition) + ` then win "good" end end`
}

const preamble = `state { a = false, n = 0, t = { x = false }, list = {} }
verb "shoot" { afar = true }
local function knows(n) for _, item in ipairs(state.list) do if item == n then return true end end return false end
local function learn(n) if not knows(n) then table.insert(state.list, n) end end
`

// randomGame returns a game's source, and the keys of its topics.
func randomGame(seed uint64) (source string, topics []string) {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 5))}
	for range 1 + w.IntN(3) {
		w.features = append(w.features, w.one(features...))
	}
	w.rooms = 1 + w.IntN(3)/2
	extras := make([]string, w.rooms)
	add := func(text string) { extras[w.IntN(w.rooms)] += "  " + text + ",\n" }
	add(`item "key" { ` + w.maybe(40, "at = %s, ", w.row) + w.with("light", 50, "light = 2, ") + w.with("drop", 100, "shoot = function(self) self:move(hero) end, ") + "}")
	if w.has("clock") {
		add(`timer "tick" { every = 0.1, ` + w.maybe(50, "interrupt = false, ") + "run = " + w.handler() + " }")
	}
	if w.has("timer") {
		add(`timer "clock" { run = ` + w.one(w.handler(), w.handler(), `function() lose "late" end`) + " }")
	}
	if w.hasMan() {
		add(w.man())
	}
	speed := w.one("60", "60", "30")
	hero := "{ speed = " + speed + " }"
	if w.has("cast") {
		hero, extras[0] = `"ann"`, extras[0]+`  actor "ann" { at = "@", speed = `+speed+" },\n"
		add(`actor "bob" { at = ` + w.row() + ", speed = " + speed + ", playable = " + w.one("true", "true", w.derived()) + w.maybe(20, ", solid = true") + " }")
	}
	add(`thing "goal" { ` + w.place() + "solid = false, " + w.one("use", "use", "look", "on_step") + " = " + w.victory() + " }")
	var out strings.Builder
	fmt.Fprintf(&out, "%sgame { id = \"random\", start = \"r0\", hero = %s, %s%s%s}\n", preamble, hero,
		w.maybe(15, "diagonal = true, "), w.maybe(4, "with = %s, ", w.handler), w.with("after", 80, "after = %s, ", w.reaction))
	for n, extra := range extras {
		w.writeRoom(&out, n, extra)
	}
	return out.String(), w.topics
}
