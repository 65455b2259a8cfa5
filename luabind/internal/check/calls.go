package check

import (
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/analysis"
	"tallow/luabind/internal/host"
)

// signature returns the library's tallow.Call for a public name, if there is one.
func (s *inspection) signature(name string) host.Record {
	return host.AsRecord(s.VM.Field(s.library("calls"), lua.LString(name)))
}

// An argument is what a call is given for one of its parameters.
type argument struct {
	name  string
	shape host.Shape
	// within says in which room a place is looked for.
	within string
	value  analysis.Value
}

// arguments pairs the parameters of a signature with what a call gives them.
func arguments(signature host.Record, given []analysis.Value) []argument {
	var args []argument
	for p := range host.Records(signature.LTable) {
		a := argument{strings.TrimSuffix(p.RawGetInt(1).String(), "?"), host.AsShape(p.RawGetInt(2)), p.Text("within"), analysis.Known(lua.LNil)}
		count := 1
		if a.name == "..." {
			count = len(given)
		}
		for range count {
			if len(given) > 0 {
				a.value, given = given[0], given[1:]
			}
			args = append(args, a)
		}
	}
	return args
}

// withRole returns what is given for the first parameter of that role; Lua's nil if there is none.
func withRole(args []argument, role string) analysis.Value {
	for _, a := range args {
		if a.shape.Role() == role {
			return a.value
		}
	}
	return analysis.Known(lua.LNil)
}

// named returns what is given for a parameter; Lua's nil if there is none of that name.
func named(args []argument, name string) analysis.Value {
	if i := slices.IndexFunc(args, func(a argument) bool { return a.name == name }); i >= 0 {
		return args[i].value
	}
	return analysis.Known(lua.LNil)
}

// Call is part of analysis.Host.
func (s *inspection) Call(call analysis.Call) analysis.Value {
	if call.Scripted {
		defer func() { s.here = "" }()
	}
	name, given := s.names[call.Callee], call.Args
	if call.Callee == nil && call.Method != "" {
		name = ":" + call.Method
	}
	if s.isVary(call.Callee) {
		s.collect(analysis.Known(call.Callee).Items(), call.Place, s.saidBy(s.hero()).calledAt(call.Place))
	}
	signature := s.signature(name)
	if !signature.Exists() {
		return analysis.Value{}
	}
	var self host.Record
	name, isMethod := strings.CutPrefix(name, ":")
	if isMethod {
		object := call.Arg(1).Only()
		if self, given = host.AsRecord(object), given[min(1, len(given)):]; call.Method == "" && object != nil && !self.Exists() {
			d := diag.At("", 0, "%s is a method, and was called without its object", name)
			s.reportAt(call.Place, d.WithHint("write :"+name+", with a colon"), "")
			return analysis.Value{}
		}
	}
	args := arguments(signature, given)
	for _, a := range args {
		if a.shape.Role() == "text" {
			s.readArgumentTexts(name, call.Place, a, self, named(args, "values"))
		} else if a.shape.Bool("verbatim") {
			s.mustBeTranslated(a.value, call.Place)
		}
		// An unknown object may have a method of the game's own, so its arguments prove nothing.
		if room, known := s.roomFor(call.Site, a, args, self); known && (!isMethod || self.Exists()) {
			s.checkNames(call.Site, name, a.shape, a.value, room)
		}
	}
	if signature.Bool("moves") {
		s.follow(call.Site, signature.Text("moves") == "hero", self, args)
	}
	if module, ok := withRole(args, "module").Only().(lua.LString); ok && s.Loaded[host.ModuleFile(string(module))] != nil {
		return analysis.Known(s.Loaded[host.ModuleFile(string(module))])
	}
	return analysis.Value{Translated: name == "tr" || name == "ask"}
}

// roomFor returns the room in which a place is looked for, or "" if it may be any.
// known is false if the call names a room that there is not.
func (s *inspection) roomFor(site analysis.Site, a argument, args []argument, self host.Record) (room string, known bool) {
	switch {
	case a.within == "hero", a.within == "self" && self == s.hero() && !s.ensemble():
		return s.roomAt(site), true
	case a.within == "room":
		id, _ := withRole(args, "room").Only().(lua.LString)
		return string(id), id == "" || s.rooms[string(id)].Exists()
	}
	return "", true
}

// ensemble reports whether the hero may be more than one actor.
func (s *inspection) ensemble() bool { return len(s.Stage.Cast()) > 1 }

// follow notes where a call may take the hero or, if it is a method, its object.
func (s *inspection) follow(site analysis.Site, movesHero bool, self host.Record, args []argument) {
	room, place := withRole(args, "room"), withRole(args, "place")
	if !movesHero {
		staysInRoom := room.Only() == lua.LNil && place.Complete && !slices.ContainsFunc(place.Options, func(o analysis.Option) bool {
			return o.Table == nil && o.Lua.Type() != lua.LTTable
		})
		switch {
		case staysInRoom:
		case !self.Exists():
			s.travellers[""] = true
		case self.Text("kind") == "thing" || self.Text("kind") == "exit":
			s.travellers[self.Text("key")] = true
		}
		if self.Exists() && (self.Text("kind") != "actor" || self != s.hero() && !s.ensemble()) {
			return
		}
		for _, o := range place.Options { // a place may be an object in another room
			if o.Lua != nil {
				if target, _ := s.resolve(site, "place", o.Lua, ""); target.Exists() {
					s.entered[target.Text("room")] = true
				}
			}
		}
	}
	s.enter(room)
	s.here = ""
}

// enter notes the rooms that a script may put the hero in.
func (s *inspection) enter(room analysis.Value) {
	s.anyRoomEntered = s.anyRoomEntered || !room.Complete
	for _, o := range room.Options {
		if id, ok := o.Text(); ok {
			if _, declared := s.rooms[id]; !declared {
				id = diag.Nearest(id, slices.Collect(maps.Keys(s.rooms))) // one mistake, one message
			}
			s.entered[id] = true
		} else if r := host.AsRecord(o.Lua); r.Exists() {
			s.entered[r.Text("id")] = true
		}
	}
}
