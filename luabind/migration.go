package luabind

import (
	"cmp"
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

func (g *binding) declareMigration(_ *lua.LState, r host.Record) {
	if r.Field("version") == lua.LNil {
		g.Note(g.Mistake(r, "", "it has no version").WithHint("name the game's version that it leads to: version = 2"))
		return
	}
	m := story.Migration{Version: float64(lua.LVAsNumber(r.Field("version")))}
	if m.Version > g.Stage.Version {
		g.Note(g.Mistake(r, "version", "it leads to version %g, but the game is at %g", m.Version, g.Stage.Version).
			WithHint("raise version in game { }"))
	}
	m.Renames = world.Renames{
		State: g.renames(r, "state"), Rooms: g.renames(r, "rooms"), Objects: g.renames(r, "objects"), Timers: g.renames(r, "timers"),
	}
	if convert := r.Field("convert"); convert != lua.LNil {
		m.Convert = func(state map[string]world.Value) (map[string]world.Value, error) {
			return g.convert(r, convert, state)
		}
	}
	g.migrations = append(g.migrations, m)
	slices.SortStableFunc(g.migrations, func(a, b story.Migration) int { return cmp.Compare(a.Version, b.Version) })
}

func (g *binding) renames(r host.Record, field string) map[string]string {
	names := map[string]string{}
	for from, to := range bind.Fields(r.Field(field)) {
		if from.Type() != lua.LTString || to.Type() != lua.LTString {
			g.Note(g.Mistake(r, field, "%s must map old names to new ones", field).WithHint(`write ` + field + ` = { old = "new" }`))
			continue
		}
		names[from.String()] = to.String()
	}
	return names
}

// convert hands a migration a plain table of the written state, for it to change.
func (g *binding) convert(r host.Record, fn lua.LValue, state map[string]world.Value) (map[string]world.Value, error) {
	L := g.VM.State()
	saved := L.CreateTable(0, len(state))
	for _, name := range slices.Sorted(maps.Keys(state)) {
		saved.RawSetString(name, bind.ToLua(L, state[name], nil))
	}
	if _, err := g.Read(host.InField("convert"), "", fn, saved); err != nil {
		return nil, diag.From(err)
	}
	converted := map[string]world.Value{}
	for name, v := range bind.Fields(saved) {
		value, err := bind.ToValue(v)
		if err != nil {
			return nil, g.Mistake(r, "convert", "state.%s cannot hold %v", name, err)
		}
		converted[name.String()] = value
	}
	return converted, nil
}
