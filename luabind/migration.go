package luabind

import (
	"cmp"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/world"
)

func (g *Game) declareMigration(_ *lua.LState, r record) {
	if r.field("version") == lua.LNil {
		g.note(g.mistake(r, "", "it has no version").WithHint("name the game's version that it leads to: version = 2"))
		return
	}
	m := story.Migration{Version: float64(lua.LVAsNumber(r.field("version")))}
	if m.Version > g.stage.Version {
		g.note(g.mistake(r, "version", "it leads to version %g, but the game is at %g", m.Version, g.stage.Version).
			WithHint("raise version in game { }"))
	}
	m.Renames = world.Renames{
		State: g.renames(r, "state"), Rooms: g.renames(r, "rooms"), Objects: g.renames(r, "objects"), Timers: g.renames(r, "timers"),
	}
	if convert := r.field("convert"); convert != lua.LNil {
		m.Convert = func(state map[string]world.Value) (map[string]world.Value, error) {
			return g.convert(r, convert, state)
		}
	}
	g.migrations = append(g.migrations, m)
	slices.SortStableFunc(g.migrations, func(a, b story.Migration) int { return cmp.Compare(a.Version, b.Version) })
}

func (g *Game) renames(r record, field string) map[string]string {
	names := map[string]string{}
	for from, to := range fieldsOf(r.field(field)) {
		if from.Type() != lua.LTString || to.Type() != lua.LTString {
			g.note(g.mistake(r, field, "%s must map old names to new ones", field).WithHint(`write ` + field + ` = { old = "new" }`))
			continue
		}
		names[from.String()] = to.String()
	}
	return names
}

// convert hands a migration a plain table of the written state, for it to change.
func (g *Game) convert(r record, fn lua.LValue, state map[string]world.Value) (map[string]world.Value, error) {
	L := g.vm.State()
	saved := L.CreateTable(0, len(state))
	for _, name := range sortedKeys(state) {
		saved.RawSetString(name, toLua(L, state[name], nil))
	}
	if _, err := g.read("convert", "", fn, saved); err != nil {
		return nil, diag.From(err)
	}
	converted := map[string]world.Value{}
	for name, v := range fieldsOf(saved) {
		value, err := toValue(v)
		if err != nil {
			return nil, g.mistake(r, "convert", "state.%s cannot hold %v", name, err)
		}
		converted[name.String()] = value
	}
	return converted, nil
}
