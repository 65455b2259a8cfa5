package zone

import (
	"slices"

	"tallow/core/fog"
	"tallow/core/grid"
	"tallow/core/world"
)

// An Exposure says what a zone has to fear from patrols.
type Exposure uint8

// The exposures.
const (
	// Safe is out of all their sight.
	Safe Exposure = iota
	// Tame has safe tiles, from which the hero can get to each of the others and back unseen.
	Tame
	// Fleeting is in their sight now and then, and has a way to safety on which nothing else happens.
	Fleeting
	// Wild is none of those.
	Wild
)

// wild is the haven of a watched tile that is not Tame.
const wild = -1

// plain reports whether nothing but a patrol ever notices or stops the hero on a tile.
func (f *Floor) plain(p grid.Point) bool {
	return f.room.Floor.Open(p) && !f.classes[p].alone && f.classes[p].guards == ""
}

// flood returns the tiles joined to some by tiles that suit.
func flood(tiles []grid.Point, suits func(grid.Point) bool) map[grid.Point]bool {
	found := map[grid.Point]bool{}
	for _, p := range tiles {
		found[p] = true
	}
	for tiles = slices.Clone(tiles); len(tiles) > 0; tiles = tiles[1:] {
		for _, d := range world.Directions {
			if p := d.From(tiles[0]); !found[p] && suits(p) {
				found[p], tiles = true, append(tiles, p)
			}
		}
	}
	return found
}

// tame gives a haven to each watched tile, and to the safe floor beside it. Stretches of safe floor
// are in one haven if the hero can slip from each to the other, and so are the tiles on the way.
func (f *Floor) tame(stage *world.Stage) {
	if len(f.Watched) == 0 {
		return
	}
	var shelters []map[grid.Point]bool
	safe := func(p grid.Point) bool { return f.plain(p) && !f.Watched[p] }
	for _, p := range Anywhere(f.room, nil, nil) {
		if f.Watched[p] {
			f.setHaven(p, wild)
		} else if safe(p) && !slices.ContainsFunc(shelters, func(s map[grid.Point]bool) bool { return s[p] }) {
			shelters = append(shelters, flood([]grid.Point{p}, safe))
		}
	}
	// Whoever is the hero must be able to do it, at their own pace.
	paces := map[int][]*prowl{}
	for _, b := range append(slices.Clone(stage.Cast()), stage.Hero()) {
		if pace := b.Walker.StepTicks; paces[pace] == nil {
			paces[pace] = f.prowls(pace, shelters)
		}
	}
	for haven, group := range joined(len(shelters), paces) {
		for _, shelter := range group {
			for tile := range shelters[shelter] {
				f.setHaven(tile, haven+1)
			}
		}
		for tile, count := range f.visitors(group, paces) {
			if count == len(paces) {
				f.setHaven(tile, haven+1)
			}
		}
	}
}

// visitors counts the paces at which each wild tile can be visited from a group of shelters.
func (f *Floor) visitors(group []int, paces map[int][]*prowl) map[grid.Point]int {
	counts := map[grid.Point]int{}
	for _, prowls := range paces {
		for _, p := range prowls { // no two have a tile in common
			for i, tile := range p.tiles {
				if f.classes[tile].haven == wild && p.visits(group, group, i) {
					counts[tile]++
				}
			}
		}
	}
	return counts
}

func (f *Floor) prowls(pace int, shelters []map[grid.Point]bool) (prowls []*prowl) {
	for _, beat := range f.Beats {
		if p := f.newProwl(beat, pace, shelters); p != nil {
			prowls = append(prowls, p)
		}
	}
	return prowls
}

func (f *Floor) setHaven(p grid.Point, haven int) {
	c := f.classes[p]
	c.haven = haven
	f.classes[p] = c
}

// joined returns the groups of shelters that can each be reached from the others at every pace.
func joined(shelters int, paces map[int][]*prowl) (groups [][]int) {
	var all [][][]bool
	for _, prowls := range paces {
		all = append(all, passages(shelters, prowls))
	}
	for a := range shelters {
		if i := slices.IndexFunc(groups, func(group []int) bool {
			return !slices.ContainsFunc(all, func(leads [][]bool) bool { return !leads[a][group[0]] || !leads[group[0]][a] })
		}); i >= 0 {
			groups[i] = append(groups[i], a)
		} else {
			groups = append(groups, []int{a})
		}
	}
	return groups
}

// passages says, for each two shelters, whether the second can be reached from the first.
func passages(shelters int, prowls []*prowl) [][]bool {
	leads := make([][]bool, shelters)
	for a := range leads {
		leads[a] = make([]bool, shelters)
		for b := range leads {
			for _, p := range prowls {
				for i := 0; i < len(p.tiles) && !leads[a][b]; i++ {
					leads[a][b] = p.visits([]int{a}, []int{b}, i)
				}
			}
		}
	}
	for via := range leads {
		for a := range leads {
			for b := range leads {
				leads[a][b] = leads[a][b] || leads[a][via] && leads[via][b]
			}
		}
	}
	return leads
}

// A prowl is where the hero can be at each tick of one patrol's round, on the tiles that it alone watches.
type prowl struct {
	beat  *Beat
	pace  int
	tiles []grid.Point
	index map[grid.Point]int
	// out has, for each shelter, the moments that can be reached from it unseen, and home those from which it can be reached.
	out, home [][]bool
}

func (f *Floor) newProwl(beat *Beat, pace int, shelters []map[grid.Point]bool) *prowl {
	const mostMoments = 20_000_000
	p := &prowl{beat: beat, pace: pace, index: map[grid.Point]int{}}
	for _, tile := range Anywhere(f.room, nil, nil) {
		if f.plain(tile) && f.Watched[tile] && !slices.ContainsFunc(f.Beats, func(other *Beat) bool { return other != beat && other.overlooks(tile) }) {
			p.index[tile], p.tiles = len(p.tiles), append(p.tiles, tile)
		}
	}
	if beat.Round == nil || len(p.tiles)*len(beat.Round)*len(shelters) > mostMoments {
		return nil
	}
	seen := make([]bool, len(p.tiles)*len(beat.Round))
	for tick, eye := range beat.Round {
		for tile := range beat.sight[eye] {
			if i, ours := p.index[tile]; ours {
				seen[i*len(beat.Round)+tick] = true
			}
		}
	}
	for _, shelter := range shelters {
		p.out, p.home = append(p.out, p.spread(shelter, seen, 1)), append(p.home, p.spread(shelter, seen, -1))
	}
	return p
}

func (b *Beat) overlooks(tile grid.Point) bool {
	return slices.ContainsFunc(b.Range, func(eye grid.Point) bool { return b.sight[eye][tile] })
}

// spread follows waits and steps from a shelter, forward or backward in time. A guard looks only
// while the hero is on a tile.
func (p *prowl) spread(shelter map[grid.Point]bool, seen []bool, direction int) []bool {
	period, found := len(p.beat.Round), make([]bool, len(seen))
	var todo []int
	add := func(tile, tick int) {
		if moment := tile*period + (tick%period+period)%period; !seen[moment] && !found[moment] {
			found[moment], todo = true, append(todo, moment)
		}
	}
	beside := make([][]int, len(p.tiles))
	for i, tile := range p.tiles {
		for _, d := range world.Directions {
			if next, ours := p.index[d.From(tile)]; ours {
				beside[i] = append(beside[i], next)
			}
			for tick := 0; tick < period && shelter[d.From(tile)]; tick++ {
				add(i, tick)
			}
		}
	}
	for len(todo) > 0 {
		tile, tick := todo[len(todo)-1]/period, todo[len(todo)-1]%period
		todo = todo[:len(todo)-1]
		add(tile, tick+direction)
		for _, next := range beside[tile] {
			add(next, tick+direction*p.pace)
		}
	}
	return found
}

// visits reports whether the hero can go from one of some shelters to one of some others by way of a tile.
func (p *prowl) visits(from, to []int, tile int) bool {
	for moment := tile * len(p.beat.Round); moment < (tile+1)*len(p.beat.Round); moment++ {
		if slices.ContainsFunc(from, func(s int) bool { return p.out[s][moment] }) && slices.ContainsFunc(to, func(s int) bool { return p.home[s][moment] }) {
			return true
		}
	}
	return false
}

// expose gives the zones of a room their Exposure.
func (m *Map) expose(f *Floor) {
	if len(f.Watched) == 0 {
		return
	}
	safe := slices.DeleteFunc(Anywhere(f.room, nil, nil), func(p grid.Point) bool { return !f.plain(p) || f.Watched[p] })
	escapes := flood(safe, f.plain)
	fleeting := func(p grid.Point) bool {
		return slices.ContainsFunc(world.Directions[:], func(d world.Direction) bool { return escapes[d.From(p)] }) &&
			slices.ContainsFunc(f.Beats, func(b *Beat) bool { return f.sweeps(b, p) })
	}
	for _, number := range f.Zones {
		z := &m.Zones[number]
		switch {
		case !slices.ContainsFunc(z.Tiles, func(p grid.Point) bool { return f.Watched[p] }):
		case slices.ContainsFunc(z.Tiles, func(p grid.Point) bool { return !f.Watched[p] }):
			z.Exposure = Tame
		case slices.ContainsFunc(z.Tiles, func(p grid.Point) bool { return !fleeting(p) }):
			z.Exposure = Wild
		default:
			z.Exposure = Fleeting
		}
	}
}

// sweeps reports whether a patrol comes to see someone who stays on a tile, whatever else is in the room.
func (f *Floor) sweeps(b *Beat, p grid.Point) bool {
	return slices.ContainsFunc(b.Round, func(eye grid.Point) bool { return !b.sight[eye][p] }) &&
		slices.ContainsFunc(b.Round, func(eye grid.Point) bool { return b.sight[eye][p] && fog.Visible(f.screened, eye, p) })
}
