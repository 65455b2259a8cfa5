package luabind

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/world"
	"tallow/luabind/internal/analysis"
)

// Field is part of analysis.Host.
func (s *survey) Field(site analysis.Site, object lua.LValue, key analysis.Value, write bool) (analysis.Value, bool) {
	switch name := s.names[object]; name {
	case "state":
		s.stateField(site, key, write)
		return analysis.Value{}, true
	case "things", "items", "actors", "timers", "screens":
		return s.member(site, strings.TrimSuffix(name, "s"), key), true
	}
	if r := asRecord(object); object.Type() == lua.LTUserData && r.exists() {
		return s.objectField(site, r, key, write), true
	}
	return analysis.Value{}, false
}

func (s *survey) stateField(site analysis.Site, key analysis.Value, write bool) {
	if !write {
		s.allStateRead = s.allStateRead || !key.Complete
		for _, o := range key.Options {
			name, _ := o.Text()
			s.stateRead[name] = true
		}
	}
	s.eachName(site.Place, key, func(name string) *diag.Diagnostic {
		if _, declared := s.stage.Defaults[name]; declared {
			return nil
		}
		names := sortedKeys(s.stage.Defaults)
		if meant := diag.Nearest(name, names); !write {
			s.stateRead[meant] = true // one mistake, one message
		}
		return diag.At("", 0, "state.%s is not declared", name).
			WithHint(cmp.Or(diag.Suggest(name, names), fmt.Sprintf("declare it first: state { %s = false }", name)))
	})
}

// member reads items.ID and its like.
func (s *survey) member(site analysis.Site, kind string, key analysis.Value) analysis.Value {
	var found record
	s.eachName(site.Place, key, func(id string) (d *diag.Diagnostic) {
		if kind == "thing" {
			found, d = s.findThing(site, id)
		} else {
			found, d = s.find("", kind, id)
		}
		return d
	})
	if found.exists() && key.Only() != nil {
		return analysis.Known(found.RawGetString("handle"))
	}
	return analysis.Value{}
}

func (s *survey) find(call, kind, id string) (record, *diag.Diagnostic) {
	records := s.objects
	switch kind {
	case "room":
		records = s.rooms
	case "timer":
		records = s.timers
	case "screen":
		records = s.screens
	}
	r, declared := records[id]
	if declared && r.text("kind") == kind {
		return r, nil
	}
	d := diag.At("", 0, "there is no %s %q", kind, id)
	if call != "" {
		d.Message = call + ": " + d.Message
	}
	if declared {
		return record{}, d.WithHint(fmt.Sprintf("%q is declared with %s", id, r.text("kind")))
	}
	ids := slices.DeleteFunc(sortedKeys(records), func(key string) bool { return records[key].text("kind") != kind })
	return record{}, d.WithHint(diag.Suggest(id, ids))
}

// roomAt returns the hero's room at a site, or "" if it may be any.
func (s *survey) roomAt(site analysis.Site) string {
	if site.Direct {
		return s.here
	}
	return ""
}

// findThing gives neither a record nor a mistake if it depends on where the hero is.
func (s *survey) findThing(site analysis.Site, id string) (record, *diag.Diagnostic) {
	if s.owner.exists() && site.Direct {
		if r, found := s.objects[s.owner.text("room")+"."+id]; found {
			return r, nil
		}
	}
	if r, found := s.objects[id]; found && strings.Contains(id, ".") {
		return r, nil
	}
	room, hint, ids := s.roomAt(site), "", []string(nil)
	for _, key := range sortedKeys(s.objects) {
		other := s.objects[key]
		switch scenery := key != other.text("id"); {
		case other.text("id") != id:
			if scenery {
				ids = append(ids, key, other.text("id"))
			}
		case !scenery:
			hint = fmt.Sprintf("write %ss.%s", other.text("kind"), id)
		case room == "":
			return record{}, nil
		default:
			hint = fmt.Sprintf("write things[%q]", key)
		}
	}
	return record{}, diag.At("", 0, "there is no thing %q%s", id, inRoom(room)).WithHint(cmp.Or(hint, diag.Suggest(id, ids)))
}

func inRoom(room string) string {
	if room == "" {
		return ""
	}
	return fmt.Sprintf(" in room %q", room)
}

func (s *survey) objectField(site analysis.Site, r record, key analysis.Value, write bool) analysis.Value {
	var method lua.LValue
	s.eachName(site.Place, key, func(name string) *diag.Diagnostic {
		if write {
			return diag.At("", 0, "cannot change %q of %v", name, r).
				WithHint("keep what changes in state, and declare the field as a function of it")
		}
		if _, isBody := s.objects[r.text("key")]; name == "name" || isBody && (name == "room" || name == "x" || name == "y") {
			return nil // these need a world
		}
		results, err := s.vm.Call(s.handleMetatable.RawGetString("__index"), r.RawGetString("handle"), lua.LString(name))
		if err != nil {
			return diag.From(err)[0]
		}
		if name != "data" && first(results).Type() == lua.LTFunction && key.Only() != nil {
			method = first(results)
			s.names[method] = ":" + name
		}
		return nil
	})
	if method != nil {
		return analysis.Known(method)
	}
	switch key.Only() {
	case lua.LString("id"):
		return analysis.Known(r.RawGetString("id"))
	case lua.LString("data"):
		return analysis.Known(r.field("data"))
	}
	return analysis.Value{}
}

// Call is part of analysis.Host.
func (s *survey) Call(call analysis.Call) analysis.Value {
	name := s.names[call.Callee]
	if call.Callee == nil && call.Method != "" {
		name = ":" + call.Method
	}
	if object := call.Arg(1).Only(); strings.HasPrefix(name, ":") && call.Method == "" && object != nil && !asRecord(object).exists() {
		d := diag.At("", 0, "%s is a method, and was called without its object", name[1:])
		s.reportAt(call.Place, d.WithHint("write "+name+", with a colon"), "")
		return analysis.Value{}
	}
	s.readCallTexts(name, call)
	if name != "" && name[0] == ':' && !asRecord(call.Arg(1).Only()).exists() {
		// It may be a method of the game's own, so its arguments prove nothing.
		if name == ":move" {
			s.enter(call.Arg(3))
			s.here = ""
		}
		return analysis.Value{}
	}
	switch name {
	case "require":
		if module, ok := call.Arg(1).Only().(lua.LString); ok && s.loaded[moduleFile(string(module))] != nil {
			return analysis.Known(s.loaded[moduleFile(string(module))])
		}
	case "has", "gain", "consume":
		for _, id := range call.Args {
			s.checkID(call, name, "item", id)
		}
	case "go":
		s.checkJourney(call, name, call.Arg(1), call.Arg(2))
		s.enter(call.Arg(1))
		s.here = ""
	case ":move":
		s.checkMove(call)
	case "walk", "camera.pan":
		s.checkPlace(call, name, call.Arg(1), s.roomAt(call.Site))
	case ":walk", ":is_at", ":face":
		s.checkPlace(call, name[1:], call.Arg(2), s.roomOfWalker(call))
	case "play_sound", "play_music":
		s.eachName(call.Place, call.Arg(1), func(id string) *diag.Diagnostic { return s.checkSound(name, id) })
	case "draw.sprite":
		s.eachName(call.Place, call.Arg(1), func(id string) *diag.Diagnostic { return s.checkSprite(name, id) })
	case "wordle.play":
		s.checkSettings(call, name, s.vm.Field(s.loaded[libraryFolder+"wordle.lua"], lua.LString("fields")))
	}
	if call.Scripted {
		s.here = ""
	}
	return analysis.Value{}
}

func (s *survey) checkID(call analysis.Call, name, kind string, id analysis.Value) {
	s.eachName(call.Place, id, func(id string) *diag.Diagnostic {
		_, d := s.find(name, kind, id)
		return d
	})
}

// enter notes the rooms that a script may put the hero in.
func (s *survey) enter(room analysis.Value) {
	s.anyRoomEntered = s.anyRoomEntered || !room.Complete
	for _, o := range room.Options {
		if id, ok := o.Text(); ok {
			if _, declared := s.rooms[id]; !declared {
				id = diag.Nearest(id, sortedKeys(s.rooms)) // one mistake, one message
			}
			s.entered[id] = true
		} else if r := asRecord(o.Lua); r.exists() {
			s.entered[r.text("id")] = true
		}
	}
}

func (s *survey) checkJourney(call analysis.Call, name string, room, place analysis.Value) {
	s.checkID(call, name, "room", room)
	id, _ := room.Only().(lua.LString)
	if _, declared := s.rooms[string(id)]; declared || id == "" {
		s.checkPlace(call, name, place, string(id))
	}
}

func (s *survey) checkMove(call analysis.Call) {
	s.checkJourney(call, "move", call.Arg(3), call.Arg(2))
	if asRecord(call.Arg(1).Only()).text("key") != world.HeroID {
		return
	}
	s.enter(call.Arg(3))
	s.here = ""
	for _, o := range call.Arg(2).Options { // a place may be an object in another room
		id, _ := o.Text()
		if target := cmp.Or(s.objects[id], asRecord(o.Lua)); target.exists() {
			s.entered[target.text("room")] = true
		}
	}
}

// roomOfWalker returns the room of a method's object, if that is the hero or scenery beside the hero.
func (s *survey) roomOfWalker(call analysis.Call) string {
	r := asRecord(call.Arg(1).Only())
	if here := s.roomAt(call.Site); call.Method != "is_at" && r.text("key") == world.HeroID {
		return here
	}
	return ""
}

// checkPlace checks a place in a room, or with "" in any room.
func (s *survey) checkPlace(call analysis.Call, name string, place analysis.Value, room string) {
	s.eachName(call.Place, place, func(id string) *diag.Diagnostic {
		if _, global := s.objects[id]; global || name == "face" && slices.Contains(world.Directions[:], world.Direction(id)) {
			return nil
		}
		rooms := []string{room}
		if room == "" {
			rooms = sortedKeys(s.rooms)
		}
		for _, candidate := range rooms {
			_, marked := s.markers[candidate][id]
			if _, declared := s.objects[candidate+"."+id]; declared || marked || s.stage.Room(candidate) == nil {
				return nil
			}
		}
		return diag.At("", 0, "%s: there is no place %q%s", name, id, inRoom(room)).WithHint(diag.Suggest(id, s.placesIn(rooms)))
	})
	if stage := s.stage.Room(room); stage != nil {
		width, height := stage.Floor.Size()
		for _, o := range place.Options {
			x, hasX := o.Item(1).Only().(lua.LNumber)
			y, hasY := o.Item(2).Only().(lua.LNumber)
			if hasX && hasY && !o.Loose && (x < 1 || y < 1 || int(x) > width || int(y) > height) {
				d := diag.At("", 0, "%s: %v,%v is off the map of room %q, which is %dx%d", name, x, y, room, width, height)
				s.reportAt(s.written(o, call.Place), d.WithHint("tiles count from 1,1 at the top left"), "")
			}
		}
	}
}

func (s *survey) placesIn(rooms []string) []string {
	var names []string
	for _, room := range rooms {
		names = append(names, sortedKeys(s.markers[room])...)
	}
	for key, r := range s.objects {
		if names = append(names, key); slices.Contains(rooms, r.text("room")) {
			names = append(names, r.text("id"))
		}
	}
	return names
}

func (s *survey) checkSound(subject, id string) *diag.Diagnostic {
	return about(subject, s.missingSound(id))
}

func (s *survey) checkSprite(subject, id string) *diag.Diagnostic {
	if s.hasSprite(id) {
		return nil
	}
	return about(subject, s.noSprite(id))
}

func about(subject string, d *diag.Diagnostic) *diag.Diagnostic {
	if d != nil {
		d.Message = subject + ": " + d.Message
	}
	return d
}

// checkSettings checks the names in a table of settings against those of known.
func (s *survey) checkSettings(call analysis.Call, name string, known lua.LValue) {
	for _, o := range call.Arg(1).Options {
		if o.Table == nil || known == nil {
			continue
		}
		for _, field := range o.Table.Names {
			if s.vm.Field(known, lua.LString(field)) == nil {
				d := diag.At("", 0, "%s: unknown field %q", name, field).WithHint(s.vm.SuggestField(field, known))
				s.reportAt(s.code.Written(field, o.At), d, "")
			}
		}
	}
}

// checkDerived checks what the function in one of r's fields may return.
func (s *survey) checkDerived(r record, field string, result analysis.Value) {
	s.eachName(r.place(), result, func(name string) *diag.Diagnostic {
		switch field {
		case "music":
			return s.checkSound(r.String(), name)
		case "sprite":
			return s.checkSprite(r.String(), name)
		}
		return nil
	})
}
