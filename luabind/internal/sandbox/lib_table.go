package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var tableLibrary = []entry{
	{"concat", tableConcat}, {"foreach", tableForEach}, {"foreachi", tableForEachItem}, {"getn", tableLength},
	{"insert", tableInsert}, {"maxn", tableMaxN}, {"pack", tablePack}, {"remove", tableRemove},
	{"sort", tableSort}, {"unpack", unpack},
}

// A builder makes a string within the limits.
type builder struct {
	t    *thread
	text strings.Builder
}

func (b *builder) add(text string) {
	b.t.limitString(b.text.Len() + len(text))
	b.t.charge(1 + len(text)/(bytesPerStep/4)) // growing copies it several times
	b.text.WriteString(text)
}

func (b *builder) value() lua.LValue { return lua.LString(b.text.String()) }

func tableConcat(L *lua.LState) int {
	t := threadOf(L)
	separator, table := t.optionalString(2), t.table()
	result := builder{t: t}
	for i, last := t.optionalInt(3, 1), t.optionalInt(4, length(table)); i <= last; i++ {
		text, ok := t.toText(item(table, i))
		if !ok {
			t.fail("", "invalid value (%s) at index %d in table for 'concat'", item(table, i).Type(), i)
		}
		if result.add(text); i < last {
			result.add(separator)
		}
	}
	return push(L, result.value())
}

func tableForEach(L *lua.LState) int {
	t := threadOf(L)
	table, fn := t.table(), t.function(2)
	for key, value := t.after(table, lua.LNil); key != lua.LNil; key, value = t.after(table, key) {
		if result := t.invoke(fn, key, value); result != lua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func tableForEachItem(L *lua.LState) int {
	t := threadOf(L)
	table, fn := t.table(), t.function(2)
	for i := range length(table) {
		if result := t.invoke(fn, lua.LNumber(i+1), item(table, i+1)); result != lua.LNil {
			return push(L, result)
		}
	}
	return 0
}

func tableLength(L *lua.LState) int { return push(L, lua.LNumber(length(threadOf(L).table()))) }

// itemSetter returns a function that stores into the first argument, table, checking the barrier
// once if it can.
func (t *thread) itemSetter(table *lua.LTable) func(index int, value lua.LValue) {
	plain := t.vm.heap.owned[table] == nil && !t.marks().hasTable(table)
	return func(index int, value lua.LValue) {
		t.charge(1)
		if plain && 0 < index && index < lua.MaxArrayIndex {
			t.setItem(table, index, value)
		} else {
			t.rawSet(table, lua.LNumber(index), value, firstArgument)
		}
	}
}

func tableInsert(L *lua.LState) int {
	t := threadOf(L)
	table := t.table()
	end := length(table) + 1
	position := end
	if L.GetTop() == 3 {
		position = t.int(2)
	} else if L.GetTop() != 2 {
		t.fail("write table.insert(list, value) or table.insert(list, position, value)", "wrong number of arguments to 'insert'")
	}
	set := t.itemSetter(table)
	for i := end; i > position; i-- {
		set(i, item(table, i-1))
	}
	set(position, L.Get(-1))
	return 0
}

func tableRemove(L *lua.LState) int {
	t := threadOf(L)
	table := t.table()
	last := length(table)
	position := t.optionalInt(2, last)
	if position < 1 || position > last {
		return 0
	}
	removed, set := item(table, position), t.itemSetter(table)
	for i := position; i < last; i++ {
		set(i, item(table, i+1))
	}
	set(last, lua.LNil)
	return push(L, removed)
}

func tableMaxN(L *lua.LState) int {
	t := threadOf(L)
	table, largest := t.table(), lua.LNumber(0)
	for key, _ := t.after(table, lua.LNil); key != lua.LNil; key, _ = t.after(table, key) {
		if n, ok := key.(lua.LNumber); ok {
			largest = max(largest, n)
		}
	}
	return push(L, largest)
}

func tablePack(L *lua.LState) int {
	count := L.GetTop()
	Charge(L, 2*newKeyCost+count)
	table := L.CreateTable(count, 1)
	for i := 1; i <= count; i++ {
		table.RawSetInt(i, L.Get(i))
	}
	table.RawSetString("n", lua.LNumber(count))
	return push(L, table)
}

func tableSort(L *lua.LState) int {
	t := threadOf(L)
	s := sorter{t: t, table: t.table(), order: L.Get(2)}
	if s.order != lua.LNil {
		t.function(2)
	}
	s.set = t.itemSetter(s.table)
	s.sort(1, length(s.table))
	return 0
}

// A sorter is a median-of-three quicksort that compares in the same sequence as Lua 5.1, so that
// items which tie end in the same order.
type sorter struct {
	t     *thread
	table *lua.LTable
	order lua.LValue
	set   func(int, lua.LValue)
}

func (s *sorter) at(i int) lua.LValue { return item(s.table, i) }

func (s *sorter) before(a, b lua.LValue) bool {
	s.t.charge(2)
	if s.order == lua.LNil {
		return s.t.less(a, b)
	}
	return lua.LVAsBool(s.t.invoke(s.order, a, b))
}

func (s *sorter) swap(i, j int) {
	a, b := s.at(i), s.at(j)
	s.set(i, b)
	s.set(j, a)
}

func (s *sorter) sort(low, high int) {
	for low < high {
		if s.before(s.at(high), s.at(low)) {
			s.swap(low, high)
		}
		if high-low == 1 {
			return
		}
		middle := (low + high) / 2
		if s.before(s.at(middle), s.at(low)) {
			s.swap(middle, low)
		} else if s.before(s.at(high), s.at(middle)) {
			s.swap(middle, high)
		}
		if high-low == 2 {
			return
		}
		if pivot := s.partition(low, middle, high); pivot-low < high-pivot {
			s.sort(low, pivot-1)
			low = pivot + 1
		} else {
			s.sort(pivot+1, high)
			high = pivot - 1
		}
	}
}

// partition returns the final position of the item at middle.
func (s *sorter) partition(low, middle, high int) int {
	pivot := s.at(middle)
	s.swap(middle, high-1)
	for i, j := low+1, high-2; ; i, j = i+1, j-1 {
		for ; s.before(s.at(i), pivot); i++ {
			s.require(i <= high)
		}
		for ; s.before(pivot, s.at(j)); j-- {
			s.require(j >= low)
		}
		if j < i {
			s.swap(high-1, i)
			return i
		}
		s.swap(i, j)
	}
}

func (s *sorter) require(inRange bool) {
	if !inRange {
		s.t.fail("the function must return false for equal items: use < and not <=", "invalid order function for sorting")
	}
}
