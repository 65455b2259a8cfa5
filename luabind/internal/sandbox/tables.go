package sandbox

import (
	"cmp"
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// Which operand of the running instruction is the table that is being changed.
const (
	storeTarget   = 0
	firstArgument = 1
)

func metafield(table *lua.LTable, event string) lua.LValue {
	if meta, ok := table.Metatable.(*lua.LTable); ok {
		return meta.RawGetString(event)
	}
	return lua.LNil
}

func (t *thread) metatable(v lua.LValue) *lua.LTable {
	var meta lua.LValue
	switch v := v.(type) {
	case *lua.LTable:
		meta = v.Metatable
	case *lua.LUserData:
		meta = v.Metatable
	case lua.LString:
		return t.vm.stringMeta
	}
	table, _ := meta.(*lua.LTable)
	return table
}

func (t *thread) metafield(v lua.LValue, event string) lua.LValue {
	if meta := t.metatable(v); meta != nil {
		return meta.RawGetString(event)
	}
	return lua.LNil
}

// invoke calls fn and returns its first result.
func (t *thread) invoke(fn lua.LValue, args ...lua.LValue) lua.LValue {
	if fn.Type() != lua.LTFunction && t.metafield(fn, "__call").Type() != lua.LTFunction {
		t.fail("", "attempt to call a %s value", fn.Type())
	}
	t.charge(6)
	t.L.Push(fn)
	push(t.L, args...)
	t.L.Call(len(args), 1)
	result := t.L.Get(-1)
	t.L.Pop(1)
	return result
}

// assign does object[key] = value.
func (t *thread) assign(object, key, value lua.LValue) {
	for range lua.MaxTableGetLoop {
		handler := t.metafield(object, "__newindex")
		if table, ok := object.(*lua.LTable); ok && (handler == lua.LNil || table.RawGet(key) != lua.LNil) {
			t.rawSet(table, key, value, storeTarget)
			return
		}
		switch handler.Type() {
		case lua.LTNil:
			panic(t.wrongType("index", object, t.written(storeTarget), t.argumentOwner(1)))
		case lua.LTFunction:
			t.invoke(handler, object, key, value)
			return
		}
		object = handler
		t.charge(3 + lengthOf(key)/256)
	}
	t.fail("", "loop in settable")
}

// rawSet is the one way in which a script changes the contents of a table.
func (t *thread) rawSet(table *lua.LTable, key, value lua.LValue, operand int) {
	number, numeric := key.(lua.LNumber)
	if key == lua.LNil {
		t.fail("", "table index is nil")
	} else if math.IsNaN(float64(number)) {
		t.fail("", "table index is NaN")
	}
	if h := &t.vm.heap; h.frozen || h.owned != nil {
		if owner := h.owned[table]; owner == nil {
			t.refuseIfFrozen(table, key, operand)
		} else {
			t.charge(10)
			value = owner.store(t.L, key, value)
		}
	}
	if index := int(number); numeric && lua.LNumber(index) == number && 0 < index && index < lua.MaxArrayIndex {
		t.setItem(table, index, value)
		return
	}
	inside := peek.Inside(table)
	keys := len(inside.Keys)
	table.RawSetH(key, value)
	t.charge(4 + lengthOf(key)/64 + (len(inside.Keys)-keys)*(newKeyCost+min(keys>>10, newKeyCost)))
}

// setItem keeps a nil at the end of an array that may have gaps, which tells length to search it.
// So `t = {}; t[100] = 1` leaves #t at 0, as in Lua, where that key would not be in the array.
func (t *thread) setItem(table *lua.LTable, index int, value lua.LValue) {
	array := peek.Inside(table).Array
	switch size := len(array); {
	case index > size && value == lua.LNil:
		return
	case index > size+1, index >= size && size > 0 && array[size-1] == lua.LNil && value != lua.LNil:
		t.charge(gapCost * (index + 1 - size))
		table.RawSetInt(min(index+1, lua.MaxArrayIndex-1), lua.LNil)
	case cap(array) == 0:
		t.charge(newKeyCost)
	case index > size:
		t.charge(4)
	}
	table.RawSetInt(index, value)
}

// item returns table[index]; gopher-lua's RawGetInt looks only in the array.
func item(table *lua.LTable, index int) lua.LValue {
	if 0 < index && index < lua.MaxArrayIndex {
		return table.RawGetInt(index)
	}
	return table.RawGetH(lua.LNumber(index))
}

// length returns a border of table by bisection; gopher-lua scans back over every nil.
func length(table *lua.LTable) int {
	array := peek.Inside(table).Array
	present, absent := 0, len(array)
	if absent == 0 || array[absent-1] != lua.LNil {
		if present = absent; present < lua.MaxArrayIndex-1 {
			return present
		}
		for absent = present + 1; absent < 1<<52 && item(table, absent) != lua.LNil; absent *= 2 {
			present = absent
		}
	}
	for absent-present > 1 {
		if middle := (present + absent) / 2; item(table, middle) == lua.LNil {
			absent = middle
		} else {
			present = middle
		}
	}
	return present
}

// after returns the entry that follows key: the array first, then other keys as they were added.
func (t *thread) after(table *lua.LTable, key lua.LValue) (lua.LValue, lua.LValue) {
	inside := peek.Inside(table)
	number, numeric := key.(lua.LNumber)
	if index := int(number); key == lua.LNil || numeric && lua.LNumber(index) == number && 0 < index && index <= len(inside.Array) {
		for i := index; i < len(inside.Array); i++ {
			if inside.Array[i] != lua.LNil {
				t.charge(1 + (i-index)/4)
				return lua.LNumber(i + 1), inside.Array[i]
			}
		}
		t.charge((len(inside.Array) - index) / 4)
		key = lua.LNil
	}
	for _, key := range t.keysAfter(table, key) {
		t.charge(4 + lengthOf(key)/128)
		if value := table.RawGetH(key); value != lua.LNil {
			return key, value
		}
	}
	return lua.LNil, lua.LNil
}

func (t *thread) keysAfter(table *lua.LTable, key lua.LValue) []lua.LValue {
	inside := peek.Inside(table)
	keys := inside.Keys
	position, found := inside.K2i[key]
	if owner := t.vm.heap.owned[table]; owner != nil {
		if len(owner.order) != len(keys) {
			t.charge(20 * len(keys))
			owner.order = slices.SortedStableFunc(slices.Values(keys), compareKeys)
		}
		keys = owner.order
		position, found = slices.BinarySearchFunc(keys, key, compareKeys)
	}
	if key == lua.LNil {
		return keys
	}
	if !found {
		t.fail("", "invalid key to 'next'")
	}
	return keys[position+1:]
}

// compareKeys orders the keys that state can have: booleans, then numbers, then strings.
func compareKeys(a, b lua.LValue) int {
	if a.Type() != b.Type() {
		return cmp.Compare(a.Type(), b.Type())
	}
	if number, ok := a.(lua.LNumber); ok {
		return cmp.Compare(number, b.(lua.LNumber))
	}
	return cmp.Compare(a.String(), b.String())
}
