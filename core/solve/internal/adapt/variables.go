package adapt

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"tallow/core/solve/internal/model"
	"tallow/core/solve/moves"
	"tallow/core/world"
)

// A variable is a world.Key as the search knows it.
type variable struct {
	key  world.Key
	name string
	// symbol stands for a counter's value at the start of a run. It is 0 for any other variable.
	symbol float64
}

const (
	// The symbol of counter n is firstSymbol + n*symbolGap. A shift of less than widestShift is added to it.
	firstSymbol, symbolGap, widestShift = 7 << 50, 1 << 32, 1 << 28
	// blankMark comes before and after the number of a counter in a string.
	blankMark = "\uf8ff\ue000"
)

func isSmallWhole(value world.Value) bool {
	n, ok := value.(float64)
	return ok && n == math.Trunc(n) && math.Abs(n) < widestShift
}

func (m *Model) variable(key world.Key) *variable {
	v := m.variables[key]
	if v == nil {
		v = &variable{key: key, name: key.String()}
		m.variables[key], m.named[v.name] = v, v
		if m.Probe != nil && (key.Space == world.SpaceState || key.Space == SpaceField) && !m.known.exact[key] && isSmallWhole(m.Initial(v.name)) {
			v.symbol, m.counters = firstSymbol+float64(len(m.counters))*symbolGap, append(m.counters, v)
		}
	}
	return v
}

// Key returns the variable that the search knows by a name.
func (m *Model) Key(name string) world.Key { return m.named[name].key }

// Counts implements model.Model.
func (m *Model) Counts(name string) bool { return m.named[name].symbol != 0 }

// Initial implements model.Model.
func (m *Model) Initial(name string) model.Value { return m.value(m.origin, m.Key(name)) }

// value returns a variable's value in a real world, with a patrol's place blurred.
func (m *Model) value(w *world.World, key world.Key) model.Value {
	switch key.Space {
	case SpaceField:
		return m.fieldOf[key].in(w)
	case world.SpacePlace:
		b := m.stage.Body(key.Name)
		if spot := w.Placed(b); b == w.Hero() {
			return world.Spot{}
		} else if patrols(b, spot.Room) {
			return roving{spot.Room}
		}
		return w.Placed(b)
	}
	return m.Canonical(key, w.Get(key))
}

// Canonical sorts a list whose order does not matter.
func (m *Model) Canonical(key world.Key, value world.Value) world.Value {
	table, ok := value.(world.Table)
	if !ok || key.Space != world.SpaceState || !slices.Contains(m.List.Sets, key.Name) {
		return value
	}
	list := table.Tree()
	items := make([]any, len(list))
	for i, entry := range list {
		if items[i] = entry.Value; entry.Key != float64(i+1) {
			return value
		}
	}
	slices.SortFunc(items, func(a, b any) int { return cmp.Compare(fmt.Sprintf("%#v", a), fmt.Sprintf("%#v", b)) })
	for i, item := range items {
		list[i].Value = item
	}
	return list.Pack()
}

// counter returns the counter that a symbol stands for, and what has been added to it.
func (m *Model) counter(symbol float64) (v *variable, shift float64) {
	if n := math.Round((symbol - firstSymbol) / symbolGap); n >= 0 && n < float64(len(m.counters)) {
		return m.counters[int(n)], symbol - m.counters[int(n)].symbol
	}
	return nil, 0
}

// read returns the value of a variable that is not a place.
func (r *run) read(key world.Key) world.Value {
	known := len(r.fresh)
	v := r.ask(key)
	if v.symbol == 0 {
		value := r.state.Read(v.name)
		if table, ok := value.(world.Table); ok && strings.Contains(table.String(), moves.AnyItems) {
			r.inspect()
		}
		if _, flag := value.(bool); r.scripted && len(r.fresh) > known && !flag && value != nil && key != world.Active {
			r.wide += wideRead
		}
		return value
	}
	r.inspect()
	if i := slices.IndexFunc(r.counted, func(c count) bool { return c.variable == v }); i >= 0 {
		return r.counted[i].value
	}
	return v.symbol
}

// ask returns a variable that is about to be asked about.
func (r *run) ask(key world.Key) *variable {
	v := r.variable(key)
	if len(r.fresh) < 4*longestPiece && !slices.Contains(r.fresh, v) {
		r.fresh = append(r.fresh, v)
	}
	return v
}

func (r *run) inspect() {
	if !r.inspecting {
		r.inspecting = true
		r.Probe.Inspect(r)
	}
}

// A count is a counter's new value: a number, or its own symbol, shifted.
type count struct {
	*variable
	value float64
}

func (r *run) set(key world.Key, value model.Value) {
	if r.changed = true; !r.wrote {
		// Changes that come together are best kept together: a flag, and the count that goes with it.
		r.wrote, r.wide = true, min(r.wide, longestPiece-len(r.fresh)-2)
	}
	v := r.variable(key)
	n, _ := value.(float64)
	if own, _ := r.counter(n); v.symbol != 0 && (own == v || isSmallWhole(value)) {
		r.counted = append(slices.DeleteFunc(r.counted, func(c count) bool { return c.variable == v }), count{v, n})
	} else if value = r.stored(value); v.symbol != 0 {
		learn(r.Model, r.learnt.exact, key)
	} else {
		r.state.Write(v.name, r.Canonical(key, value))
	}
}

// writeCounts tells the search of the counters that have changed.
func (r *run) writeCounts() {
	for _, c := range r.counted {
		if own, shift := r.counter(c.value); own != nil {
			r.state.Add(c.name, int(shift))
		} else {
			r.state.Write(c.name, c.value)
		}
	}
	r.counted = nil
}

// stored returns a value with no symbol in it.
func (r *run) stored(value any) any {
	switch v := value.(type) {
	case float64:
		if r.IsSymbol(v) {
			return r.Settle(v)
		}
	case string:
		r.Spell(v)
	case world.Table:
		if text := v.String(); r.inspecting && (strings.Contains(text, "e+15") || strings.Contains(text, blankMark)) {
			return r.stored(v.Tree()).(world.Tree).Pack()
		}
	case world.Tree:
		for i := range v {
			if len(v) > 1 || v[i] != (world.Entry{Key: 1.0, Value: moves.AnyItems}) {
				v[i].Value = r.stored(v[i].Value)
			}
		}
	}
	return value
}

// IsSymbol implements moves.Symbols.
func (r *run) IsSymbol(n float64) bool {
	v, _ := r.counter(n)
	return v != nil || n == coordinate || r.cup.IsSymbol(n)
}

// Shifts implements moves.Symbols.
func (r *run) Shifts(symbol, by float64) bool {
	v, shift := r.counter(symbol)
	return v != nil && isSmallWhole(by) && isSmallWhole(shift+by)
}

// mostTests is how often one run may compare counters. More than that is a loop over one.
const mostTests = 200

// testing returns the counter to be compared with a limit, or nil if it must be exact.
func (r *run) testing(symbol, limit float64) (v *variable, rest float64) {
	v, shift := r.counter(symbol)
	if r.tests++; v == nil || r.tests > mostTests || math.Abs(limit-shift) >= widestShift {
		r.Settle(symbol)
		r.giveUp("%s counts in a loop", r.name)
		return nil, 0
	}
	return v, limit - shift
}

// Below implements moves.Symbols.
func (r *run) Below(symbol, limit float64, orEqual bool) bool {
	if r.cup.IsSymbol(symbol) {
		return r.cup.Below(symbol, limit, orEqual)
	}
	v, limit := r.testing(symbol, limit)
	if !orEqual {
		limit = math.Ceil(limit) - 1
	}
	return v != nil && r.state.AtMost(v.name, int(math.Floor(limit)))
}

// Equals implements moves.Symbols.
func (r *run) Equals(symbol, n float64) bool {
	if r.cup.IsSymbol(symbol) {
		return r.cup.Equals(symbol, n)
	}
	v, n := r.testing(symbol, n)
	return v != nil && n == math.Trunc(n) && r.state.Is(v.name, n+0)
}

// Settle implements moves.Symbols. What it says of a counter is only good enough for a stale model.
func (r *run) Settle(symbol float64) float64 {
	if r.cup.IsSymbol(symbol) {
		return r.cup.Settle(symbol)
	}
	if symbol == coordinate {
		learn(r.Model, r.learnt.exact, tilesKey)
		return 1
	}
	v, shift := r.counter(symbol)
	learn(r.Model, r.learnt.exact, v.key)
	return r.Initial(v.name).(float64) + shift
}

// Blank implements moves.Symbols.
func (r *run) Blank(symbol float64) string {
	if r.cup.IsSymbol(symbol) {
		return r.cup.Blank(symbol)
	}
	v, _ := r.counter(symbol)
	if v == nil {
		return fmt.Sprint(r.Settle(symbol))
	}
	return fmt.Sprint(blankMark, slices.Index(r.counters, v), blankMark)
}

// Spell implements moves.Symbols.
func (r *run) Spell(text string) {
	if !strings.Contains(text, blankMark) {
		return
	}
	if strings.Contains(text, moves.AnyItems) {
		learn(r.Model, r.learnt.exact, keptKey)
	}
	for i, piece := range strings.Split(text, blankMark) {
		if n, err := strconv.Atoi(piece); i%2 == 1 && err == nil && n >= 0 && n < len(r.counters) {
			learn(r.Model, r.learnt.exact, r.counters[n].key)
		}
	}
}
