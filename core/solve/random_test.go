package solve_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A writer makes small random games that use all that the solver models exactly.
type writer struct {
	*rand.Rand
	rooms  int
	topics []string
	// settled is set while writing a handler that must not change rooms, lest it run for ever.
	settled bool
}

const roomWidth = 4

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

func (w *writer) flag() string { return "state." + w.one("a", "a", "b", "t.x") }
func (w *writer) item() string { return w.one("key", "orb") }
func (w *writer) room() string { return fmt.Sprint("r", w.IntN(w.rooms)) }
func (w *writer) tile() string { return fmt.Sprintf("{ %d, %d }", 1+w.IntN(roomWidth), 1+w.IntN(2)) }

func (w *writer) condition() string {
	test := w.one(w.flag(), w.flag(), fmt.Sprintf("has %q", w.item()), fmt.Sprint("(state.n >= ", 1+w.IntN(2), ")"))
	return w.one("", "", "not ") + test + w.maybe(15, " %s %s", func() string { return w.one("and", "or") }, w.condition)
}

func (w *writer) derived() string { return "function() return " + w.condition() + " end" }

func (w *writer) effect() string {
	switch n := w.IntN(100); {
	case n < 30:
		return w.flag() + " = true"
	case n < 38:
		return w.flag() + " = " + w.one("false", "not "+w.flag())
	case n < 48:
		return "state.n = " + w.one("math.min(state.n + 1, 2)", "(state.n + 1) % 3")
	case n < 54:
		return fmt.Sprintf("gain %q", w.item())
	case n < 62:
		return fmt.Sprintf("consume %q", w.item())
	case n < 66 && !w.settled:
		return fmt.Sprintf("go(%q, { 1, 1 })", w.room())
	case n < 69 && !w.settled:
		return w.one("walk ", "hero:move ") + w.tile()
	case n < 72:
		return w.one(`things["r0.t"]`, "items.orb") + ":move(" + w.tile() + `, "r0")`
	case n < 73:
		return `lose "bad"`
	case n < 75:
		return `error "slip"`
	case n < 77:
		return "end_talk()"
	case n < 79:
		return "timers.clock:start(60)"
	case n < 82:
		return w.one("actors.man:walk(hero)", "actors.man:walk "+w.tile(), "items.orb:move(hero)")
	}
	return w.one(`say "Hm."`, `say "Hm."`, `say "Hm."`, `say "Hm."`, `say "Hm."`, `say((next(state.t)))`)
}

func (w *writer) statement() string {
	switch n := w.IntN(100); {
	case n < 30:
		return fmt.Sprintf("if %s then %s%s end", w.condition(), w.statement(), w.maybe(40, " else %s", w.statement))
	case n < 36:
		return fmt.Sprintf(`if choose { "A", "B" } == 1 then %s else %s end`, w.effect(), w.effect())
	case n < 39:
		return fmt.Sprintf(`if wordle.play { answer = "word", known = %s } then %s end`, w.condition(), w.effect())
	case n < 41:
		return fmt.Sprintf(`for i = 1, 3 do if choose { "A", "B" } == 1 then break elseif i > 1 then %s end end`, w.effect())
	case n < 50:
		return w.effect() + "; " + w.statement()
	}
	return w.effect()
}

func (w *writer) handler() string { return "function() " + w.statement() + " end" }

func (w *writer) reaction() string {
	w.settled = true
	defer func() { w.settled = false }()
	return w.handler()
}

func (w *writer) replies() string {
	return w.maybe(25, "look = %s, ", w.handler) + w.maybe(60, "use = %s, ", w.handler) +
		w.maybe(30, "with = { %s = %s }, ", w.item, w.handler)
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

func (w *writer) exit(id string, x, to int) string {
	return fmt.Sprintf("  exit %q { at = { %d, 2 }, to = \"r%d\", %s%s},\n", id, x, to,
		w.maybe(25, "when = %s, ", w.derived), w.maybe(5, "shown = %s, ", w.derived))
}

func (w *writer) writeRoom(out *strings.Builder, n int, extras string) {
	fmt.Fprintf(out, "room \"r%d\" { map = \"%s\\n%s\",\n", n, w.one("@...", "@...", "@.#.", "@##."), w.one("....", "....", ".#.."))
	out.WriteString(w.maybe(30, "  fog = function() return not (%s) and %s end,\n", w.condition, w.fog))
	out.WriteString(w.maybe(15, "  on_enter = %s,\n", w.reaction) + w.maybe(6, "  on_leave = %s,\n", w.reaction))
	out.WriteString(w.maybe(6, "  %s = %s,\n", func() string { return w.one("with", "talk") }, w.handler))
	fmt.Fprintf(out, "  thing \"t\" { at = { %d, %d }, %s%s%s%s},\n", 2+w.IntN(3), 1+w.IntN(2), w.replies(),
		w.maybe(50, "solid = %s, ", w.derived), w.maybe(10, "shown = %s, ", w.derived), w.maybe(15, "opaque = %s, ", w.derived))
	out.WriteString(w.maybe(25, "  thing \"plate\" { at = %s, solid = false, %s = %s },\n",
		w.tile, func() string { return w.one("on_step", "on_step", "on_step_off") }, w.handler))
	if n+1 < w.rooms && w.IntN(5) == 0 {
		fmt.Fprintf(out, "  edges = { east = \"r%d\" },\n", n+1)
	} else if n+1 < w.rooms {
		out.WriteString(w.exit("on", roomWidth, n+1))
	}
	if n > 0 && w.IntN(4) > 0 {
		out.WriteString(w.exit("back", 1, n-1))
	}
	out.WriteString(extras + "}\n")
}

// randomGame returns a game's source, and the keys of its topics.
func randomGame(seed uint64) (source string, topics []string) {
	w := &writer{Rand: rand.New(rand.NewPCG(seed, 5))}
	w.rooms = 1 + w.IntN(3)
	extras := make([]string, w.rooms)
	add := func(format string, args ...any) {
		extras[w.IntN(w.rooms)] += "  " + fmt.Sprintf(format, args...) + ",\n"
	}
	add(`item "key" { at = %s, %s%s}`, w.tile(), w.maybe(20, "shown = %s, ", w.derived), w.maybe(30, "%s", w.replies))
	add(`item "orb" { %s%s%s}`, w.maybe(50, "at = %s, ", w.tile), w.maybe(15, "light = 2, "), w.maybe(10, "solid = true, "))
	add(`timer "clock" { run = %s }`, w.handler())
	if w.IntN(2) == 0 {
		add(`actor "man" {}`)
	} else {
		add(`actor "man" { at = %s, topics = { %s%s}, %s}`, w.tile(), w.topic("man", "one"), w.topic("man", "two"),
			w.maybe(30, "sight = 1.5, on_see = %s, ", w.reaction))
	}
	add(`thing "goal" { at = %s, solid = false, %s = function() if %s then win "good" end end }`,
		w.tile(), w.one("use", "use", "look", "on_step"), w.condition()+w.maybe(50, " or %s", w.condition))
	var out strings.Builder
	fmt.Fprintf(&out, "game { id = \"random\", start = \"r0\", %s%s}\n", w.maybe(25, "diagonal = true, "), w.maybe(5, "with = %s, ", w.handler))
	out.WriteString("state { a = false, b = false, n = 0, t = { x = false } }\n")
	for n, extra := range extras {
		w.writeRoom(&out, n, extra)
	}
	return out.String(), w.topics
}
