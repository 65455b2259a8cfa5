package sandbox

import (
	"unicode/utf8"

	lua "github.com/yuin/gopher-lua"
)

// utf8Library is that of Lua 5.3.
var utf8Library = []entry{
	{"char", utf8Char}, {"codepoint", utf8CodePoint}, {"codes", utf8Codes}, {"len", utf8Length}, {"offset", utf8Offset},
}

func decode(text string) (r rune, size int, ok bool) {
	r, size = utf8.DecodeRuneInString(text)
	return r, size, r != utf8.RuneError || size > 1
}

func (t *thread) mustDecode(text string) (rune, int) {
	r, size, ok := decode(text)
	if !ok {
		t.fail("", "invalid UTF-8 code")
	}
	return r, size
}

func utf8Char(L *lua.LState) int {
	t := threadOf(L)
	t.charge(stringCost + L.GetTop())
	var text []byte
	for i := 1; i <= L.GetTop(); i++ {
		code := t.int(i)
		if code < 0 || code > utf8.MaxRune || !utf8.ValidRune(rune(code)) {
			t.badArgument(i, "value out of range")
		}
		text = utf8.AppendRune(text, rune(code))
	}
	return push(L, lua.LString(text))
}

func utf8CodePoint(L *lua.LState) int {
	t := threadOf(L)
	text := t.string(1)
	first := fromStart(t.optionalInt(2, 1), len(text))
	last := fromStart(t.optionalInt(3, first), len(text))
	if first < 1 {
		t.badArgument(2, "out of range")
	} else if last > len(text) {
		t.badArgument(3, "out of range")
	}
	t.reserveResults(max(last-first, 0))
	count := 0
	for at := first - 1; at < last; count++ {
		r, size := t.mustDecode(text[at:])
		L.Push(lua.LNumber(r))
		at += size
	}
	return count
}

var nextCode = goFunction(func(L *lua.LState) int {
	t := threadOf(L)
	text, at := t.string(1), max(t.int(2), 0)
	if 0 < at && at <= len(text) {
		_, size := t.mustDecode(text[at-1:])
		at += size - 1
	}
	if at >= len(text) {
		return 0
	}
	r, _ := t.mustDecode(text[at:])
	return push(L, lua.LNumber(at+1), lua.LNumber(r))
})

func utf8Codes(L *lua.LState) int {
	return push(L, nextCode, lua.LString(threadOf(L).string(1)), lua.LNumber(0))
}

func utf8Length(L *lua.LState) int {
	t := threadOf(L)
	text := t.string(1)
	first, last := fromStart(t.optionalInt(2, 1), len(text)), fromStart(t.optionalInt(3, -1), len(text))
	if first < 1 || first > len(text)+1 {
		t.badArgument(2, "initial position out of string")
	} else if last > len(text) {
		t.badArgument(3, "final position out of string")
	}
	t.charge(max(last-first, 0) / 3)
	count := 0
	for at := first - 1; at < last; count++ {
		_, size, ok := decode(text[at:])
		if !ok {
			return push(L, lua.LNil, lua.LNumber(at+1))
		}
		at += size
	}
	return push(L, lua.LNumber(count))
}

func utf8Offset(L *lua.LState) int {
	t := threadOf(L)
	text, n, start := t.string(1), t.int(2), 1
	if n < 0 {
		start = len(text) + 1
	}
	at := fromStart(t.optionalInt(3, start), len(text)) - 1
	if at < 0 || at > len(text) {
		t.badArgument(3, "position out of range")
	}
	inside := func() bool { return 0 < at && at < len(text) && !utf8.RuneStart(text[at]) }
	move := func(step int) {
		for ; inside(); at += step {
			t.charge(1)
		}
		t.charge(1)
	}
	if n == 0 {
		move(-1)
	} else if inside() {
		t.fail("", "initial position is a continuation byte")
	}
	for ; n < 0 && at > 0; n++ {
		at--
		move(-1)
	}
	for ; n > 1 && at < len(text); n-- {
		at++
		move(1)
	}
	if n < 0 || n > 1 {
		return push(L, lua.LNil)
	}
	return push(L, lua.LNumber(at+1))
}
