package sandbox

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

var stringLibrary = []entry{
	{"byte", stringByte}, {"char", stringChar}, {"find", stringFind}, {"format", stringFormat},
	{"gfind", stringGMatch}, {"gmatch", stringGMatch}, {"gsub", stringGSub}, {"len", stringLength},
	{"lower", editBytes(changeCase('A', 'a'))}, {"match", stringMatch}, {"rep", stringRepeat},
	{"reverse", editBytes(slices.Reverse[[]byte])}, {"sub", stringSub}, {"upper", editBytes(changeCase('a', 'A'))},
}

// fromStart turns a position that may count from the end into one that counts from 1, or 0.
func fromStart(position, size int) int {
	if position < 0 {
		return max(position+size+1, 0)
	}
	return position
}

func slice(text string, first, last int) string {
	first, last = max(fromStart(first, len(text)), 1), min(fromStart(last, len(text)), len(text))
	if first > last {
		return ""
	}
	return text[first-1 : last]
}

func stringSub(L *lua.LState) int {
	t := threadOf(L)
	t.charge(stringCost)
	text := t.string(1)
	return push(L, t.detached(slice(text, t.int(2), t.optionalInt(3, -1)), text))
}

func stringLength(L *lua.LState) int { return push(L, lua.LNumber(len(threadOf(L).string(1)))) }

func stringByte(L *lua.LState) int {
	t := threadOf(L)
	text, first := t.string(1), t.optionalInt(2, 1)
	text = slice(text, first, t.optionalInt(3, first))
	t.reserveResults(len(text))
	t.charge(len(text))
	for i := range len(text) {
		L.Push(lua.LNumber(text[i]))
	}
	return len(text)
}

func stringChar(L *lua.LState) int {
	t := threadOf(L)
	bytes := make([]byte, L.GetTop())
	t.charge(stringCost + len(bytes))
	for i := range bytes {
		code := t.int(i + 1)
		if code < 0 || code > 255 {
			t.badArgument(i+1, "invalid value")
		}
		bytes[i] = byte(code)
	}
	return push(L, lua.LString(bytes))
}

// stringRepeat takes a separator, as in newer Lua.
func stringRepeat(L *lua.LState) int {
	t := threadOf(L)
	text, count, separator := t.string(1), min(t.int(2), 2*maxStringBytes), t.optionalString(3)
	if count <= 0 {
		return push(L, lua.LString(""))
	}
	size := count*(len(text)+len(separator)) - len(separator)
	t.reserve(size)
	return push(L, lua.LString(strings.Repeat(text+separator, count)[:size]))
}

func editBytes(edit func([]byte)) lua.LGFunction {
	return func(L *lua.LState) int {
		t := threadOf(L)
		text := t.string(1)
		t.charge(stringCost + len(text)/6)
		bytes := []byte(text)
		edit(bytes)
		return push(L, lua.LString(bytes))
	}
}

func changeCase(from, to byte) func([]byte) {
	return func(bytes []byte) {
		for i, c := range bytes {
			if c-from < 26 {
				bytes[i] = c - from + to
			}
		}
	}
}
