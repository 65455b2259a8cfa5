package zone

import (
	"cmp"
	"maps"
	"slices"

	"tallow/core/grid"
	"tallow/core/world"
)

// A Beat is where a patrol goes in its own room.
type Beat struct {
	Body *world.Body
	// Range has every tile that it can ever be on.
	Range []grid.Point
	// Round is its tile at each tick of the round that it settles into. It is nil if that depends on the state.
	Round []grid.Point
	// sight has what it sees from each tile of its Range.
	sight map[grid.Point]map[grid.Point]bool
}

// mostDoors is how many doors a room may have for a patrol's round to be tried with each set of them shut.
const mostDoors = 6

func (f *Floor) findBeats(stage *world.Stage, moved map[*world.Body]bool) {
	f.Watched = map[grid.Point]bool{}
	for _, p := range f.placements {
		if !p.Patrols() || slices.ContainsFunc(f.Beats, func(b *Beat) bool { return b.Body == p.Body }) {
			continue
		}
		beat := &Beat{Body: p.Body, sight: map[grid.Point]map[grid.Point]bool{}}
		if !f.settle(beat, stage, moved[p.Body]) {
			beat.Range, beat.Round = Anywhere(f.room, p.Body, f.placements), nil
		}
		f.Beats = append(f.Beats, beat)
		for i := 0; i < len(beat.Range) && p.Body.Walker.Sight > 0; i++ {
			seen := map[grid.Point]bool{}
			for _, tile := range Seen(f.room, p.Body, beat.Range[i]) {
				seen[tile], f.Watched[tile] = true, true
			}
			beat.sight[beat.Range[i]] = seen
		}
	}
}

// Anywhere returns the floor of a room, and any walls on which b is among the placements.
func Anywhere(room *world.Room, b *world.Body, placements []Placement) (tiles []grid.Point) {
	width, height := room.Floor.Size()
	for i := range width * height {
		if p := (grid.Point{X: i % width, Y: i / width}); room.Floor.Open(p) {
			tiles = append(tiles, p)
		}
	}
	for _, p := range placements {
		if p.Body == b && p.Spot.Room == room.ID && !room.Floor.Open(p.Spot.Tile) {
			tiles = append(tiles, p.Spot.Tile)
		}
	}
	return tiles
}

// settle finds a beat by watching it in real ticks, and reports whether it is the same whichever doors are shut.
func (f *Floor) settle(beat *Beat, stage *world.Stage, moved bool) bool {
	if len(f.doors) > mostDoors || !beat.Body.Walker.Follow.Never() {
		return false
	}
	for shut := range 1 << len(f.doors) {
		w := f.rehearsal(stage, beat.Body, shut)
		lead, round := watch(w, w.Stage.Body(beat.Body.ID))
		if round == nil || shut > 0 && !slices.Equal(round, beat.Round) {
			return false
		}
		beat.Round, beat.Range = round, Distinct(slices.Concat(beat.Range, round, lead))
		if !f.leadsIn(beat, w, moved) {
			return false
		}
	}
	return true
}

// leadsIn adds the ways to the beat from wherever else the patrol is put, and reports whether all of them join its round.
func (f *Floor) leadsIn(beat *Beat, w *world.World, moved bool) bool {
	for _, p := range f.placements {
		if p.Body != beat.Body {
			continue
		}
		if !moved && !slices.Contains(beat.Range, p.Spot.Tile) {
			return false // a save has it on a way that is not known
		}
		for i := 0; moved && i < len(beat.Body.Walker.Patrol); i++ {
			point := beat.Body.Walker.Patrol[i]
			steps, ok := w.Route(w.Room(), p.Spot.Tile, point, world.Onto)
			if !ok || !w.Room().Floor.Open(point) || !slices.Contains(beat.Round, point) {
				return false
			}
			beat.Range = Distinct(slices.Concat(beat.Range, []grid.Point{p.Spot.Tile}, steps))
		}
	}
	return true
}

// rehearsal returns a world with nothing in it but a patrol, and walls for what is in its way.
func (f *Floor) rehearsal(stage *world.Stage, b *world.Body, shut int) *world.World {
	floor := f.room.Floor.Clone()
	for tile, solid := range f.fixed {
		// A route may end on an exit, but not cross it.
		floor.Set(tile, floor.Open(tile) && !solid)
	}
	for i, tile := range f.doors {
		floor.Set(tile, floor.Open(tile) && shut>>i&1 == 0)
	}
	empty, shown := &world.Stage{Diagonal: stage.Diagonal, Start: b.Home}, world.Derived[bool]{Constant: true}
	empty.AddRoom(&world.Room{ID: f.room.ID, Floor: floor, Clear: f.room.Clear})
	empty.AddBody(&world.Body{ID: world.HeroID, Walker: &world.Walker{StepTicks: 1}})
	empty.AddBody(&world.Body{ID: b.ID, Home: b.Home, Shown: shown, Walker: &world.Walker{
		StepTicks: b.Walker.StepTicks, Patrol: b.Walker.Patrol, RestTicks: b.Walker.RestTicks,
	}})
	for _, p := range f.placements {
		if solid, always := f.fixed[p.Spot.Tile]; always && !solid && p.Body.Avoided {
			empty.AddBody(&world.Body{ID: p.Body.ID, Home: p.Spot, Area: p.Body.Area, Shown: shown, Avoided: true})
		}
	}
	return world.New(empty, 0)
}

// watch returns a patrol's tile at each tick before its round, and at each of the round. Both are nil if that is too long.
func watch(w *world.World, b *world.Body) (lead, round []grid.Point) {
	const longest = 20_000
	var tiles []grid.Point
	for first := map[string]int{}; len(tiles) < longest; w.Roam() {
		moment := string(w.AppendMoment(nil, true, nil))
		if tick, again := first[moment]; again {
			return tiles[:tick], tiles[tick:]
		}
		first[moment], tiles = len(tiles), append(tiles, w.Spot(b).Tile)
	}
	return nil, nil
}

// Distinct drops repeats from tiles, in place.
func Distinct(tiles []grid.Point) []grid.Point {
	seen := map[grid.Point]bool{}
	return slices.DeleteFunc(tiles, func(p grid.Point) bool {
		again := seen[p]
		seen[p] = true
		return again
	})
}

// Overlooked returns the tiles that the patrol can ever see.
func (b *Beat) Overlooked() []grid.Point {
	var tiles []grid.Point
	for _, eye := range b.Range {
		tiles = slices.AppendSeq(tiles, maps.Keys(b.sight[eye]))
	}
	slices.SortFunc(tiles, func(a, b grid.Point) int { return cmp.Or(a.Y-b.Y, a.X-b.X) })
	return slices.Compact(tiles)
}
