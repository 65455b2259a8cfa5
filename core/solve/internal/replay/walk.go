package replay

import (
	"container/heap"
	"slices"

	"tallow/core/grid"
	"tallow/core/solve/internal/zone"
	"tallow/core/story"
	"tallow/core/world"
)

// A way gives, for tiles of a leg's corridor, the next tile towards where its command is given.
type way map[grid.Point]struct {
	next  grid.Point
	steps int
}

// way searches backward from the goals. A step only ever stays in its zone or goes on to the corridor's next.
func (p *follower) way(l *leg, whole bool) way {
	w := p.Story.World()
	room, found := w.Room(), way{}
	stage := func(tile grid.Point) int { return slices.Index(l.corridor, p.Zones.At(room, tile)) }
	goals := l.Tiles
	if goals == nil {
		goals = p.Zones.Zones[l.corridor[len(l.corridor)-1]].Tiles
	}
	var todo []grid.Point
	for _, goal := range goals {
		if stage(goal) == len(l.corridor)-1 {
			entry := found[goal]
			entry.next = goal
			found[goal], todo = entry, append(todo, goal)
		}
	}
	for ; len(todo) > 0 && (whole || todo[0] != w.Tile()); todo = todo[1:] {
		to := todo[0]
		steps, count := zone.Around(to, w.Stage.Diagonal)
		for _, step := range steps[:count] {
			from := step.To
			entry, seen := found[from]
			if gap := stage(to) - stage(from); seen || stage(from) < 0 || gap != 0 && gap != 1 ||
				slices.ContainsFunc(step.Corners(), func(c grid.Point) bool { return !w.Passable(room, c) }) {
				continue
			}
			entry.next, entry.steps = to, found[to].steps+1
			found[from], todo = entry, append(todo, from)
		}
	}
	return found
}

// tiles returns the hero's way along a leg's corridor.
func (p *follower) tiles(l *leg) []grid.Point {
	var tiles []grid.Point
	way := p.way(l, false)
	for at := p.Story.World().Tile(); way[at].steps > 0; at = way[at].next {
		tiles = append(tiles, way[at].next)
	}
	return tiles
}

// steps returns a walk for each of those tiles, for when the hero would go round an actor the wrong way.
func (p *follower) steps(l *leg) []Input {
	var commands []Input
	for _, tile := range p.tiles(l) {
		commands = append(commands, walkTo(tile))
	}
	return commands
}

// stops returns the few walks that take the hero along the corridor. One would not do, as the
// engine's shortest way may cross a trigger or a guard's sight.
func (p *follower) stops(l *leg) []Input {
	w, tiles := p.Story.World(), p.tiles(l)
	strays := func(from, to grid.Point) bool {
		steps, _ := w.Route(w.Room(), from, to, world.Onto)
		last := slices.Index(l.corridor, p.Zones.At(w.Room(), from))
		return len(steps) == 0 || slices.ContainsFunc(steps, func(tile grid.Point) bool {
			before := last
			last = slices.Index(l.corridor, p.Zones.At(w.Room(), tile))
			return last != before && last != before+1
		})
	}
	var commands []Input
	for from := w.Tile(); len(tiles) > 0; {
		count := len(tiles)
		for count > 1 && strays(from, tiles[count-1]) {
			count -= 1 + count/16
		}
		from, tiles = tiles[count-1], tiles[count:]
		commands = append(commands, walkTo(from))
	}
	return commands
}

// A prowl is a moment in sneaking past patrols.
type prowl struct {
	moment   *story.Snapshot
	tile     grid.Point
	before   *prowl
	command  Input
	priority int
}

type prowls []*prowl

func (h *prowls) Len() int           { return len(*h) }
func (h *prowls) Less(i, j int) bool { return (*h)[i].priority < (*h)[j].priority }
func (h *prowls) Swap(i, j int)      { (*h)[i], (*h)[j] = (*h)[j], (*h)[i] }
func (h *prowls) Push(x any)         { *h = append(*h, x.(*prowl)) }

func (h *prowls) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}

const (
	mostProwls = 4000
	// beat is the ticks within which two moments on one tile count as the same.
	beat = 12
)

// sneak searches step by step, through the real tick, for ways to a leg's goal on which nothing
// happens, and yields each.
func (p *follower) sneak(l *leg, yield func([]Input) bool) {
	way, w := p.way(l, true), p.Story.World()
	room, start, pace := w.Room(), w.Clock, w.Stage.Hero().Walker.StepTicks
	type when struct {
		tile grid.Point
		time int
	}
	seen, late := map[when]bool{}, false
	todo := &prowls{{moment: p.Story.Snapshot(), tile: w.Tile()}}
	for count := 0; count < mostProwls && todo.Len() > 0 && p.Done() == nil; count++ {
		at, _ := heap.Pop(todo).(*prowl)
		if at.before != nil && way[at.tile].steps == 0 && (!yield(at.commands(true)) || !yield(at.commands(false))) {
			return
		}
		steps, count := zone.Around(at.tile, w.Stage.Diagonal)
		for _, step := range append(steps[:count:count], zone.Step{To: at.tile}) {
			if _, inside := way[step.To]; !inside {
				continue
			}
			next := &prowl{tile: step.To, before: at, command: walkTo(step.To)}
			if step.To == at.tile {
				next.command = wait(beat)
			}
			p.restore(at.moment)
			_, ok := p.Do(next.command)
			now := p.Story.World()
			ending, _ := p.Story.Ending()
			key := when{step.To, (now.Clock - start) / beat}
			if !ok || ending != "" || p.Story.Prompt() != nil || now.Room() != room || now.Tile() != step.To || seen[key] || !p.agrees(l.before) {
				continue
			}
			if now.Clock-start > patience {
				late = true
				continue
			}
			seen[key], next.moment = true, p.Story.Snapshot()
			next.priority = now.Clock - start + 3*pace*way[step.To].steps
			heap.Push(todo, next)
		}
	}
	p.cornered = todo.Len() == 0 && !late
}

// commands returns the way to a prowl, with its waits joined and, if asked, its straight runs.
func (at *prowl) commands(straight bool) []Input {
	var commands []Input
	var later grid.Point // the step after this one
	for waits := 0; at.before != nil; at = at.before {
		step := grid.Point{X: at.tile.X - at.before.tile.X, Y: at.tile.Y - at.before.tile.Y}
		switch {
		case step == grid.Point{}:
			commands = append(commands[:len(commands)-min(waits, 1)], wait((waits+1)*beat))
			waits++
		case step != later || !straight:
			commands, waits = append(commands, at.command), 0
		}
		later = step
	}
	slices.Reverse(commands)
	return commands
}
