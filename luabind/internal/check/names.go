package check

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/world"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// Field is part of analysis.Host.
func (s *inspection) Field(site analysis.Site, object lua.LValue, key analysis.Value, write bool) (analysis.Value, bool) {
	name := s.names[object]
	if name == "state" {
		s.stateField(site, key, write)
		return analysis.Value{}, true
	}
	if kind, isCollection := s.VM.Field(s.library("collections"), lua.LString(name)).(lua.LString); isCollection {
		return s.member(site, string(kind), key), true
	}
	if r := host.AsRecord(object); object.Type() == lua.LTUserData && r.Exists() {
		return s.objectField(site, r, key, write), true
	}
	return analysis.Value{}, false
}

func (s *inspection) stateField(site analysis.Site, key analysis.Value, write bool) {
	if !write {
		s.allStateRead = s.allStateRead || !key.Complete
		for _, o := range key.Options {
			name, _ := o.Text()
			s.stateRead[name] = true
		}
	}
	s.eachName(site.Place, key, func(name string) *diag.Diagnostic {
		wrong := s.Undeclared(name)
		if wrong != nil && !write {
			s.stateRead[diag.Nearest(name, slices.Collect(maps.Keys(s.Stage.Defaults)))] = true // one mistake, one message
		}
		return wrong
	})
}

// resolve asks the library what a value means at a site, in a room or with "" in any.
// It gives neither a record nor a mistake if that depends on the room.
func (s *inspection) resolve(site analysis.Site, role string, v lua.LValue, room string) (host.Record, *diag.Diagnostic) {
	scope := ""
	if s.owner.Exists() && site.Direct {
		scope = s.owner.Text("room")
	}
	results := s.ask("resolve", lua.LString(role), v, bind.Optional(scope), bind.Optional(room))
	return host.AsRecord(results[0]), host.Problem(results[1])
}

// roomAt returns the hero's room at a site, or "" if it may be any.
func (s *inspection) roomAt(site analysis.Site) string {
	if site.Direct {
		return s.here
	}
	return ""
}

// member reads items.ID and its like.
func (s *inspection) member(site analysis.Site, kind string, key analysis.Value) analysis.Value {
	var found host.Record
	s.eachName(site.Place, key, func(id string) (wrong *diag.Diagnostic) {
		found, wrong = s.resolve(site, kind, lua.LString(id), s.roomAt(site))
		return wrong
	})
	if found.Exists() && key.Only() != nil {
		return analysis.Known(found.RawGetString("handle"))
	}
	return analysis.Value{}
}

func (s *inspection) objectField(site analysis.Site, r host.Record, key analysis.Value, write bool) analysis.Value {
	method := lua.LNil
	s.eachName(site.Place, key, func(name string) *diag.Diagnostic {
		if write {
			return host.Problem(s.ask("unchangeable", r.LTable, lua.LString(name))[0])
		}
		results := s.ask("member", r.LTable, lua.LString(name))
		if method = results[0]; method != lua.LNil {
			s.names[method] = ":" + name
		}
		return host.Problem(results[2])
	})
	switch only := key.Only(); {
	case only != nil && method != lua.LNil:
		return analysis.Known(method)
	case only == lua.LString("id"):
		return analysis.Known(r.RawGetString("id"))
	case only == lua.LString("data"):
		return analysis.Known(r.Field("data"))
	}
	return analysis.Value{Translated: key.Only() == lua.LString("name")}
}

// checkNames checks what an argument or a function of state may give, by its role. context begins
// each message, and room is where a place is looked for.
func (s *inspection) checkNames(site analysis.Site, context string, shape host.Shape, v analysis.Value, room string) {
	role := shape.Role()
	s.eachName(site.Place, v, func(name string) (wrong *diag.Diagnostic) {
		switch {
		case role == "sound":
			wrong = s.assets.MissingSound(name)
		case role == "weather":
			wrong = s.assets.MissingWeather(name)
		case role == "image":
			wrong = s.assets.MissingFile(name)
		case role == "sprite" && !s.assets.HasSprite(name):
			wrong = s.assets.NoSprite(name)
		case role == "place" && shape.Bool("sides") && slices.Contains(world.Directions[:], world.Direction(name)):
		case role == "place", role == "room", role == "item", role == "actor", role == "playable", role == "achievement":
			_, wrong = s.resolve(site, role, lua.LString(name), room)
		}
		return wrong.Within(context)
	})
	for _, o := range v.Options {
		if role == "place" {
			s.checkTile(site, context, o, room)
		}
		if shape.Bool("fields") && o.Table != nil {
			s.checkSettings(context, s.FieldsOf(shape.Text("fields")), o)
		}
	}
}

func (s *inspection) checkTile(site analysis.Site, context string, o analysis.Option, room string) {
	x, hasX := o.Item(1).Only().(lua.LNumber)
	y, hasY := o.Item(2).Only().(lua.LNumber)
	if !hasX || !hasY || o.Loose {
		return
	}
	tile := s.VM.State().CreateTable(2, 0)
	tile.Append(x)
	tile.Append(y)
	if _, wrong := s.resolve(site, "place", tile, room); wrong != nil {
		s.reportAt(s.written(o, site.Place), wrong.Within(context), "")
	}
}

// checkSettings checks the names in a table of settings.
func (s *inspection) checkSettings(context string, fields host.Fields, o analysis.Option) {
	for _, name := range o.Table.Names {
		if given := o.Table.Fields[name].Only(); !fields.Shape(name).Exists() && given != lua.LNil {
			s.reportAt(s.code.Written(name, o.At), fields.Unknown(name).Within(context), "")
		}
	}
}
