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

func stateKey(name string) world.Key { return world.Key{Space: world.SpaceState, Name: name} }

// Fieldwise implements world.Tracer.
func (m *Model) Fieldwise(table string) bool {
	if !slices.Contains(m.List.Tables, table) || m.known.exact[stateKey(table)] {
		return false
	}
	value, ok := m.origin.Get(stateKey(table)).(world.Table)
	return ok && (value == m.stage.Defaults[table] || !slices.ContainsFunc(value.Tree(), isNested))
}

func isNested(e world.Entry) bool {
	_, nested := e.Value.(world.Tree)
	return nested
}

// Whole implements world.Tracer.
func (m *Model) Whole(table string) { learn(m, m.learnt.exact, stateKey(table)) }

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
	table, _ := w.Get(stateKey(f.table)).(world.Table)
	for _, entry := range table.Tree() {
		if entry.Key == f.key {
			return entry.Value
		}
	}
	return nil
}
