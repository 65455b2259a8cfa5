// Package ticks searches a small game exactly: one real world at a time, tile by tile and tick by
// tick. It settles what the search without time must leave open, such as a race.
package ticks

import (
	"errors"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/adapt"
	"tallow/core/solve/internal/replay"
	"tallow/core/solve/internal/zone"
	"tallow/core/solve/moves"
	"tallow/core/story"
	"tallow/core/world"
)

// ErrTooLarge says that the game has more moments than were allowed.
var ErrTooLarge = errors.New("too many moments")

// mostInDoubt bounds the moments of a search that can no longer end in a proof.
const mostInDoubt = 2000

// Options adjust a search.
type Options struct {
	// View may hide a variable that has no say in anything, by returning nil, or coarsen it.
	View func(world.Key, world.Value) world.Value
	// Most bounds the moments. Done is called very often, and its error ends the search.
	Most int
	Done func() error
}

// A Graph is every moment at which the player can have a turn, and all that can follow each.
type Graph struct {
	Options
	m *adapt.Model
	// Doubts are what could not be followed, and Trusted the screens whose outcomes were taken at their word.
	Doubts, Trusted []string
	// Guessed is a screen that can be won by a lucky guess, if any can.
	Guessed string

	numbers map[string]int32
	// The edges of moment n are edges[starts[n]:starts[n+1]]. Moment 0 is before the start.
	starts []int32
	edges  []edge
	// untimed numbers the moments that differ only in timing alike, and placeless those that differ in the hero's place too.
	untimed, placeless []int32
	classes            map[string]int32
	talking            []bool
	turns              []turn
	turnOf             map[story.Command]int32
	errors             []error
	todo               []*world.World
	// useful has the commands that do something, by all that a handler can tell of a moment.
	useful map[string][]moves.Command
	// key is the latest moment, in which the hero's place begins at placed.
	key    []byte
	placed int

	// doomed has the moments at which standing still may lose the game.
	canWin, mayWin, doomed []bool
	ruin                   int32
}

// The ends of play, in place of a moment's number. Below failure are the numbers of errors, counted down.
const (
	won = -1 - iota
	lost
	unknown
	failure
)

type edge struct {
	to, turn int32
	flags
}

type flags uint8

const (
	waits    flags = 1 << iota
	lucky          // it needs a guess
	hasty          // it breaks off a walk, which no walkthrough can
	changes        // a handler changed something
	startsUp       // it started a timer
)

// Search plays all that can be played from the start of a model.
func Search(m *adapt.Model, options Options) (*Graph, error) {
	g := &Graph{
		Options: options, m: m, numbers: map[string]int32{}, classes: map[string]int32{}, turnOf: map[story.Command]int32{},
		useful: map[string][]moves.Command{}, starts: []int32{0}, untimed: []int32{-1}, placeless: []int32{-1}, talking: []bool{true},
	}
	defer m.Probe.Dice(nil)
	g.try(m.Origin(), story.Command{}, 0, (*play).open)
	for ; len(g.todo) > 0; g.todo[0], g.todo = nil, g.todo[1:] {
		if err := g.Done(); err != nil {
			return nil, err
		}
		if len(g.numbers) > g.Most || g.Doubts != nil && len(g.numbers) > mostInDoubt {
			return nil, ErrTooLarge
		}
		g.starts = append(g.starts, int32(len(g.edges)))
		g.expand(g.todo[0])
	}
	if err := g.Done(); err != nil {
		return nil, err
	}
	g.starts, g.useful, g.classes = append(g.starts, int32(len(g.edges))), nil, nil
	g.judge()
	return g, nil
}

// Moments counts them.
func (g *Graph) Moments() int { return len(g.numbers) }

func (g *Graph) moment(w *world.World, timing bool) []byte {
	g.key = w.AppendMoment(g.key[:0], timing, func(key world.Key, value world.Value) world.Value {
		if key.Space != world.SpaceOrder {
			return g.View(key, value)
		}
		if b := w.Stage.Body(key.Name); g.m.List.Ordered && b != nil && w.Holder(b) != nil {
			return float64(slices.Index(w.Inventory(w.Holder(b)), b))
		}
		return nil
	})
	g.placed = len(g.key)
	at := w.Placed(w.Hero())
	g.key = appendTile(append(g.key, at.Room...), at.Tile)
	return g.key
}

func appendTile(key []byte, p grid.Point) []byte {
	return append(key, 0, byte(p.X), byte(p.X>>8), byte(p.Y), byte(p.Y>>8))
}

func (g *Graph) class(key []byte) int32 {
	n, known := g.classes[string(key)]
	if !known {
		n = int32(len(g.classes))
		g.classes[string(key)] = n
	}
	return n
}

// number returns that of a world's moment.
func (g *Graph) number(w *world.World) int32 {
	n, known := g.numbers[string(g.moment(w, true))]
	if known {
		return n
	}
	n = int32(len(g.untimed))
	g.numbers[string(g.key)], g.todo, g.talking = n, append(g.todo, w), append(g.talking, w.Conversing())
	untimed := g.class(g.moment(w, false))
	g.untimed, g.placeless = append(g.untimed, untimed), append(g.placeless, g.class(g.key[:g.placed]))
	return n
}

func (g *Graph) expand(w *world.World) {
	g.m.Game.Use(w)
	if w.Conversing() {
		menu, _ := g.m.Game.Menu() // it was opened on the way here
		for i, option := range menu.Options {
			g.try(w, story.Command{}, 0, func(p *play) {
				p.answers = append(p.answers, menu.Command(i))
				p.act(option.Action)
			})
		}
		return
	}
	room, here := w.Room(), w.Tile()
	present := w.AppendPresent(nil, room)
	var roaming []*world.Body
	for _, b := range present {
		if b.Wanders() {
			roaming = append(roaming, b)
		}
	}
	commands := g.commands(w, present)
	var orders []story.Command
	steps, count := zone.Around(here, w.Stage.Diagonal)
	for _, step := range steps[:count] {
		outside := !room.Floor.Inside(step.To)
		if outside && step.Corners() == nil && room.Edges[world.Heading(here, step.To)] != "" ||
			w.Free(room, step.To) && !slices.ContainsFunc(step.Corners(), func(c grid.Point) bool { return !w.Passable(room, c) }) {
			orders = append(orders, adapt.WalkTo(step.To))
		}
	}
	for _, b := range present {
		if b.Avoided && g.beside(w, b) || slices.Contains(roaming, b) && !g.beside(w, b) || leadsOntoExit(w, b) {
			orders = append(orders, adapt.Approach(b.ID))
		}
	}
	for _, c := range commands {
		g.try(w, c.Input, 0, func(p *play) { p.act(c.Action) })
	}
	for _, order := range orders {
		g.try(w, order, 0, func(p *play) { p.walk(order) })
	}
	if ticks := g.grain(w, roaming); ticks > 0 {
		g.try(w, adapt.Wait(ticks), waits, func(p *play) { p.wait(ticks) })
	}
}

// grain returns the shortest wait that can make a difference, or 0 if none can.
func (g *Graph) grain(w *world.World, roaming []*world.Body) int {
	stage := w.Stage
	for _, id := range stage.Timers {
		// A lone timer only counts steps, as it never fires during one.
		if left, running := w.TimerLeft(id); running && len(stage.Timers) == 1 && stage.Rhythms[id].Ticks == 0 && !stage.Diagonal &&
			len(stage.Cast()) == 1 && !slices.ContainsFunc(stage.Bodies, (*world.Body).Wanders) {
			return min(left, stage.Hero().Walker.StepTicks)
		} else if running {
			return 1
		}
	}
	return min(len(roaming), 1)
}

// beside reports whether the hero can use a body without a step.
func (*Graph) beside(w *world.World, b *world.Body) bool {
	if stand, has := w.StandOf(b); has {
		return stand == w.Tile()
	}
	return slices.ContainsFunc(w.Tiles(b), func(p grid.Point) bool { return world.Touching(p, w.Tile()) })
}

// leadsOntoExit reports whether walking to a body may end on an exit's tile. A walk to the tile
// itself would go to where the exit is used from.
func leadsOntoExit(w *world.World, b *world.Body) bool {
	ends := w.Tiles(b)
	if stand, has := w.StandOf(b); has {
		ends = []grid.Point{stand}
	}
	return slices.ContainsFunc(ends, func(p grid.Point) bool {
		return p != w.Tile() && w.Avoided(w.Room(), p) && (!b.Avoided || !w.Occupies(b, w.Room(), p))
	})
}

// commands returns those that do something at once.
func (g *Graph) commands(w *world.World, present []*world.Body) []moves.Command {
	key := g.moment(w, false)
	for _, b := range w.Stage.Bodies {
		if b.Wanders() { // a script can ask where they are from any room
			key = appendTile(key, w.Spot(b).Tile)
		}
	}
	useful, known := g.useful[string(key)]
	if known {
		return useful
	}
	name := string(key)
	seen := slices.DeleteFunc(slices.Clone(present), func(b *world.Body) bool { return !w.InSight(b) })
	for _, c := range g.m.List.Commands {
		target := w.Stage.Body(c.Target)
		if (c.Item == "" || w.Carries(w.Stage.Body(c.Item))) && (w.Carries(target) || slices.Contains(seen, target) && (c.Afar || g.beside(w, target))) {
			useful = append(useful, c)
		}
	}
	for _, c := range g.m.List.Switches {
		if w.CanSwitchTo(w.Stage.Body(c.Target)) {
			useful = append(useful, c)
		}
	}
	for _, b := range slices.Concat(seen, w.Held()) {
		if evaluate := g.m.List.Names[b.ID]; evaluate != nil {
			g.try(w, story.Command{}, 0, func(p *play) {
				p.answers, p.err = []string{map[bool]string{true: "inventory", false: "look"}[p.w.Carries(b)]}, evaluate()
			})
		}
	}
	useful = slices.DeleteFunc(useful, func(c moves.Command) bool {
		idle := true
		g.each(w, func(p *play) { p.act(c.Action) }, func(p *play) { idle = idle && p.flags&changes == 0 && p.err == nil && p.doubt == "" })
		return idle
	})
	g.useful[name] = useful
	g.m.Game.Use(w)
	return useful
}

// A turn is what the player does to take an edge.
type turn struct {
	command story.Command
	*extras
}

// inputs returns a turn as it is played, and the seed that it needs.
func (t turn) inputs() (inputs []replay.Input, seeds []uint64) {
	if t.command.Kind != "" {
		inputs = append(inputs, replay.Input{Command: t.command})
	}
	if t.extras == nil {
		return inputs, nil
	}
	for _, answer := range t.answers {
		inputs = append(inputs, replay.Input{Text: answer})
	}
	return inputs, t.seeds()
}
