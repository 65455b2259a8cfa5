package analysis

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// A Place is a line of a script.
type Place struct {
	File string
	Line int
}

// A Value is what an expression may give. The zero Value is "anything".
type Value struct {
	Options []Option
	// Complete is true if it can give nothing but Options.
	Complete bool
	// Joined is true if it may be a string joined from parts that are not all known.
	Joined bool
	// Translated is true if it may be a text that the Host has already accounted for.
	Translated bool
}

// An Option is one thing that an expression may give.
type Option struct {
	// Lua is the value itself, or nil if Table is set.
	Lua   lua.LValue
	Table *Constructor
	// At is where it is written, if it is a literal.
	At Place
	// Loose is true if it may well never get here, as with one entry of a list. Nothing loose is reported.
	Loose bool
}

// A Constructor is a table as it is written in code that has not run.
type Constructor struct {
	Items  []Value
	Names  []string
	Fields map[string]Value
}

const mostOptions = 5000

// Known returns the Value that can only be v.
func Known(v lua.LValue) Value { return exactly(Option{Lua: v}) }

func exactly(o Option) Value { return Value{Options: []Option{o}, Complete: true} }

var nothing = Value{Complete: true}

// Only returns the one value that v can be, or nil.
func (v Value) Only() lua.LValue {
	if v.Complete && len(v.Options) == 1 {
		return v.Options[0].Lua
	}
	return nil
}

func (v Value) sure() lua.LValue {
	if only := v.Only(); only != nil && !v.Options[0].Loose {
		return only
	}
	return nil
}

// Text returns the option's string, if it is one.
func (o Option) Text() (string, bool) {
	text, ok := o.Lua.(lua.LString)
	return string(text), ok
}

// Item returns entry n of the option, if it is a table.
func (o Option) Item(n int) Value {
	if table, ok := o.Lua.(*lua.LTable); ok {
		return Known(table.RawGetInt(n))
	}
	if o.Table != nil && 1 <= n && n <= len(o.Table.Items) {
		return o.Table.Items[n-1]
	}
	return Value{}
}

// Field returns a field of the option, if it is a table.
func (o Option) Field(name string) Value {
	if table, ok := o.Lua.(*lua.LTable); ok {
		return Known(table.RawGetString(name))
	}
	if o.Table != nil {
		return o.Table.Fields[name]
	}
	return Value{}
}

// Items returns any of the list entries of any table that v may be.
func (v Value) Items() Value {
	items, _ := v.entries(false)
	return items
}

// entries also returns how many entries it looked at, which is never far above mostOptions.
func (v Value) entries(withFields bool) (all Value, visited int) {
	all.Complete = v.Complete
	for _, o := range v.Options {
		// A table that was not made at load may have had more stored in it since.
		all.Complete = all.Complete && o.Lua != nil && o.Lua.Type() == lua.LTTable
		for entry, isField := range o.entries {
			if visited++; visited > 2*mostOptions || len(all.Options) >= mostOptions {
				all.Complete = false
				return all.loosened(), visited
			}
			if withFields || !isField {
				all.Options = append(all.Options, entry.Options...)
				all.Complete, all.Joined = all.Complete && entry.Complete, all.Joined || entry.Joined
				all.Translated = all.Translated || entry.Translated
			}
		}
	}
	return all.loosened(), visited
}

// entries yields what the option holds, if it is a table, and whether each is under a name.
func (o Option) entries(yield func(entry Value, isField bool) bool) {
	if table, ok := o.Lua.(*lua.LTable); ok {
		for key, entry := range peek.Fields(table) {
			if !yield(Known(entry), key.Type() != lua.LTNumber) {
				return
			}
		}
	}
	if o.Table == nil {
		return
	}
	for _, item := range o.Table.Items {
		if !yield(item, false) {
			return
		}
	}
	for _, name := range o.Table.Names {
		if !yield(o.Table.Fields[name], true) {
			return
		}
	}
}

func (o Option) truthy() bool { return o.Lua == nil || lua.LVAsBool(o.Lua) }

// truth tells which ways a condition may go.
func (v Value) truth() (mayPass, mayFail bool) {
	mayPass, mayFail = !v.Complete, !v.Complete
	for _, o := range v.Options {
		mayPass, mayFail = mayPass || o.Loose || o.truthy(), mayFail || o.Loose || !o.truthy()
	}
	return mayPass, mayFail
}

func (v Value) keep(truthy bool) Value {
	v.Options = slices.DeleteFunc(slices.Clone(v.Options), func(o Option) bool { return o.truthy() != truthy })
	v.Joined = v.Joined && truthy
	return v
}

func (v Value) or(other Value) Value {
	v.Complete, v.Joined = v.Complete && other.Complete, v.Joined || other.Joined
	v.Translated = v.Translated || other.Translated
	if len(v.Options)+len(other.Options) > mostOptions {
		v.Complete = false
		return v
	}
	v.Options = slices.Concat(v.Options, other.Options)
	return v
}

func (v Value) loosened() Value {
	v.Options = slices.Clone(v.Options)
	for i := range v.Options {
		v.Options[i].Loose = true
	}
	return v
}

// EveryItem is like Items for a list of which each entry is used, so that none of them is loose.
func (v Value) EveryItem() Value {
	var all Value
	for _, list := range v.Options {
		for _, item := range exactly(list).Items().Options {
			item.Loose = list.Loose
			all.Options = append(all.Options, item)
		}
	}
	return all
}
