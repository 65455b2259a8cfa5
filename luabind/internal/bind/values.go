package bind

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
	"tallow/luabind/internal/peek"
)

// The limits on one value in state.
const (
	deepestValue = 32
	LargestValue = 100_000 // fields, counting those of inner tables
	LongestValue = 4 << 20 // bytes of strings
)

// A copier turns Lua values into plain data, within the limits.
type copier struct{ fields, bytes int }

// plain returns a world.Value, or a world.Tree for a table.
func (c *copier) plain(v lua.LValue, depth int) (any, error) {
	switch v := v.(type) {
	case lua.LBool:
		return bool(v), nil
	case lua.LNumber:
		if math.IsNaN(float64(v)) {
			return nil, errors.New("nan, which is not a number")
		}
		if v == 0 {
			return 0.0, nil // a save could not tell -0 from it
		}
		return float64(v), nil
	case lua.LString:
		if c.bytes += len(v); c.bytes > LongestValue {
			return nil, fmt.Errorf("more than %d MB of text", LongestValue>>20)
		}
		return string(v), nil
	case *lua.LTable:
		return c.tree(v, depth)
	case *lua.LUserData:
		return nil, errors.New("an object")
	case *lua.LNilType:
		return nil, errors.New("nil")
	}
	return nil, fmt.Errorf("a %s", v.Type())
}

func (c *copier) tree(t *lua.LTable, depth int) (world.Tree, error) {
	if depth >= deepestValue {
		return nil, fmt.Errorf("a table that contains itself or is more than %d deep", deepestValue)
	}
	if t.Metatable != lua.LNil && t.Metatable != nil {
		return nil, errors.New("a table with a metatable")
	}
	tree := world.Tree{}
	for k, v := range Fields(t) {
		if c.fields++; c.fields > LargestValue {
			return nil, fmt.Errorf("a table of more than %d fields", LargestValue)
		}
		key, err := c.key(k)
		if err != nil {
			return nil, err
		}
		value, err := c.plain(v, depth+1)
		if err != nil {
			return nil, err
		}
		tree = append(tree, world.Entry{Key: key, Value: value})
	}
	return tree, nil
}

// ToEntry copies a key and a value that are about to be stored in a table, as ToValue does, but
// leaves a table as a world.Tree. fields counts those within it.
func ToEntry(key, v lua.LValue) (value any, fields int, err error) {
	var c copier
	_, keyErr := c.key(key)
	value, err = c.plain(v, 1)
	return value, c.fields, cmp.Or(keyErr, err)
}

// FitsAt reports whether what ToEntry gave is not too deep for a table that is within depth others.
func FitsAt(depth int, value any) bool {
	tree, isTable := value.(world.Tree)
	return !isTable || depth+1 < deepestValue && !slices.ContainsFunc(tree, func(e world.Entry) bool { return !FitsAt(depth+1, e.Value) })
}

func (c *copier) key(k lua.LValue) (any, error) {
	if k.Type() == lua.LTTable {
		return nil, errors.New("a table as a key")
	}
	return c.plain(k, 0)
}

// ToValue copies v. Its error names what cannot be held: "a function".
func ToValue(v lua.LValue) (world.Value, error) {
	plain, err := new(copier).plain(v, 0)
	if tree, ok := plain.(world.Tree); ok && err == nil {
		return tree.Pack(), nil
	}
	return plain, err
}

// ToLua returns a fresh copy of a world.Value or a world.Tree. each, if not nil, is told of every new table.
func ToLua(L *lua.LState, v any, each func(*lua.LTable)) lua.LValue {
	switch v := v.(type) {
	case bool:
		return lua.LBool(v)
	case float64:
		return lua.LNumber(v)
	case string:
		return lua.LString(v)
	case world.Table:
		return ToLua(L, v.Tree(), each)
	case world.Tree:
		named := 0
		for _, entry := range v {
			if _, ok := entry.Key.(string); ok {
				named++
			}
		}
		t := L.CreateTable(len(v)-named, named)
		for _, entry := range v {
			t.RawSet(ToLua(L, entry.Key, nil), ToLua(L, entry.Value, each))
		}
		if each != nil {
			each(t)
		}
		return t
	}
	return lua.LNil
}

// Optional returns nil for "".
func Optional(s string) lua.LValue {
	if s == "" {
		return lua.LNil
	}
	return lua.LString(s)
}

// List yields the list part of v, if it is a table.
func List(v lua.LValue) iter.Seq[lua.LValue] {
	return func(yield func(lua.LValue) bool) {
		if t, ok := v.(*lua.LTable); ok {
			for i := range t.Len() {
				if !yield(t.RawGetInt(i + 1)) {
					return
				}
			}
		}
	}
}

// Fields yields every field of v, if it is a table, in a repeatable order.
func Fields(v lua.LValue) iter.Seq2[lua.LValue, lua.LValue] { return peek.Fields(v) }

// Strings returns the list part of v as strings.
func Strings(v lua.LValue) []string {
	var texts []string
	for item := range List(v) {
		texts = append(texts, lua.LVAsString(item))
	}
	return texts
}

// StringList returns texts as a Lua list.
func StringList(L *lua.LState, texts []string) *lua.LTable {
	t := L.CreateTable(len(texts), 0)
	for _, text := range texts {
		t.Append(lua.LString(text))
	}
	return t
}
