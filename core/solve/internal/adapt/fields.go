package adapt

import (
	"fmt"
	"slices"

	"tallow/core/world"
)

// SpaceField holds the fields of state tables that are followed one by one.
const SpaceField = "field"

type field struct {
	table string
	key   world.Value
}

// fields is which tables of state are followed field by field.
type fields struct {
	// fieldwise must not change under a search, so those that have to stay whole wait in whole for Renew.
	fieldwise, whole []string
	fieldOf          map[world.Key]field
}

func (m *Model) renewFields() {
	m.fieldOf = map[world.Key]field{}
	m.fieldwise = slices.DeleteFunc(slices.Clone(m.List.Tables), func(name string) bool {
		table, ok := m.origin.Get(world.Key{Space: world.SpaceState, Name: name}).(world.Table)
		return !ok || slices.Contains(m.whole, name) || slices.ContainsFunc(table.Tree(), func(e world.Entry) bool {
			_, nested := e.Value.(world.Tree)
			return nested
		})
	})
}

// Fieldwise implements world.Tracer.
func (m *Model) Fieldwise(table string) bool { return slices.Contains(m.fieldwise, table) }

// Whole implements world.Tracer.
func (m *Model) Whole(table string) {
	if !slices.Contains(m.whole, table) {
		m.whole, m.stale = append(m.whole, table), true
	}
}

// Field implements world.Tracer.
func (m *Model) Field(table string, key world.Value) world.Key {
	if key == 0.0 {
		key = 0.0 // and not -0
	}
	variable := world.Key{Space: SpaceField, Name: fmt.Sprintf("%s[%#v]", table, key)}
	m.fieldOf[variable] = field{table, key}
	return variable
}

func (f field) in(w *world.World) world.Value {
	table, _ := w.Get(world.Key{Space: world.SpaceState, Name: f.table}).(world.Table)
	for _, entry := range table.Tree() {
		if entry.Key == f.key {
			return entry.Value
		}
	}
	return nil
}
