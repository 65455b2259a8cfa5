package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/pattern"
)

// A search is a pattern being matched for a script.
type search struct {
	pattern.Matcher
	t          *thread
	anchored   bool
	start, end int // of the last match
}

func (t *thread) newSearch(subject, text string, mayAnchor bool) *search {
	s := &search{t: t, Matcher: pattern.Matcher{Subject: subject, Pattern: text}}
	s.Host = s
	if mayAnchor {
		s.Pattern, s.anchored = strings.CutPrefix(text, "^")
	}
	t.charge(10)
	return s
}

// Worked is part of pattern.Host.
func (s *search) Worked(steps int) { s.t.charge(1 + steps) }

// Malformed is part of pattern.Host.
func (s *search) Malformed(message string) {
	s.t.fail("in a pattern, put % before any of ^$()%.[]*+-? to mean that character", "%s", message)
}

func (s *search) find(from int) (found bool) {
	s.start, s.end, found = s.Find(from, s.anchored)
	return found
}

// capture returns capture i, from 0. A pattern with none captures the whole match.
func (s *search) capture(i int) lua.LValue {
	s.t.charge(stringCost)
	switch {
	case i == 0 && len(s.Captures) == 0:
		return s.t.detached(s.Subject[s.start:s.end], s.Subject)
	case i >= len(s.Captures):
		s.t.fail("write %% for a percent sign", "invalid capture index")
	case s.Captures[i].End == pattern.Open:
		s.Malformed("unfinished capture")
	case s.Captures[i].End == pattern.Position:
		return lua.LNumber(s.Captures[i].Start + 1)
	}
	return s.t.detached(s.Subject[s.Captures[i].Start:s.Captures[i].End], s.Subject)
}

func (s *search) pushCaptures(atLeast int) int {
	count := max(len(s.Captures), atLeast)
	for i := range count {
		s.t.L.Push(s.capture(i))
	}
	return count
}

func (t *thread) searchArguments() (subject, text string, from int) {
	subject, text = t.string(1), t.string(2)
	return subject, text, min(max(fromStart(t.optionalInt(3, 1), len(subject))-1, 0), len(subject))
}

func stringFind(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.searchArguments()
	t.charge(len(text) / 4)
	if lua.LVAsBool(L.Get(4)) || !strings.ContainsAny(text, "^$*+?.([%-") {
		offset := strings.Index(subject[from:], text)
		if offset < 0 {
			t.charge((len(subject) - from) / 8)
			return push(L, lua.LNil)
		}
		t.charge(offset / 8)
		return push(L, lua.LNumber(from+offset+1), lua.LNumber(from+offset+len(text)))
	}
	s := t.newSearch(subject, text, true)
	if !s.find(from) {
		return push(L, lua.LNil)
	}
	return push(L, lua.LNumber(s.start+1), lua.LNumber(s.end)) + s.pushCaptures(0)
}

func stringMatch(L *lua.LState) int {
	t := threadOf(L)
	subject, text, from := t.searchArguments()
	if s := t.newSearch(subject, text, true); s.find(from) {
		return s.pushCaptures(1)
	}
	return push(L, lua.LNil)
}

func stringGMatch(L *lua.LState) int {
	t := threadOf(L)
	s, from := t.newSearch(t.string(1), t.string(2), false), 0
	t.charge(20)
	madeAtLoad := Loading(L)
	return push(L, L.NewFunction(func(L *lua.LState) int {
		s.t = threadOf(L)
		if madeAtLoad && !Loading(L) {
			Abort(L, diag.At("", 0, "a handler cannot advance an iterator made at load: the change would not be saved").
				WithHint("call gmatch inside the handler"))
		}
		if !s.find(from) {
			from = len(s.Subject) + 1
			return 0
		}
		from = max(s.end, s.start+1)
		return s.pushCaptures(1)
	}))
}

func stringGSub(L *lua.LState) int {
	t := threadOf(L)
	s := t.newSearch(t.string(1), t.string(2), true)
	replacement, most := L.Get(3), t.optionalInt(4, len(s.Subject)+1)
	if kind := replacement.Type(); !lua.LVCanConvToString(replacement) && kind != lua.LTTable && kind != lua.LTFunction {
		t.badArgument(3, "string/function/table expected")
	}
	result := builder{t: t}
	count, copied := 0, 0
	for from := 0; count < most && (count == 0 || !s.anchored) && s.find(from); count++ {
		result.add(s.Subject[copied:s.start])
		s.replace(&result, replacement)
		copied, from = s.end, max(s.end, s.start+1)
	}
	result.add(s.Subject[copied:])
	return push(L, result.value(), lua.LNumber(count))
}

func (s *search) replace(result *builder, replacement lua.LValue) {
	L := s.t.L
	var value lua.LValue
	switch replacement.Type() {
	case lua.LTTable:
		key := s.capture(0)
		s.t.charge((2 + lengthOf(key)/256) * lookups(replacement))
		value = L.GetTable(replacement, key)
	case lua.LTFunction:
		s.t.charge(6)
		L.Push(replacement)
		L.Call(s.pushCaptures(1), 1)
		value = L.Get(-1)
		L.Pop(1)
	default:
		template, _ := s.t.toText(replacement)
		s.expand(result, template)
		return
	}
	text, ok := s.t.toText(value)
	if !lua.LVAsBool(value) {
		text = s.Subject[s.start:s.end]
	} else if !ok {
		s.t.fail("", "invalid replacement value (a %s)", value.Type())
	}
	result.add(text)
}

func (s *search) expand(result *builder, template string) {
	for {
		plain, rest, escaped := strings.Cut(template, "%")
		result.add(plain)
		switch {
		case !escaped:
			return
		case rest == "":
			result.add("\x00") // Lua 5.1 reads the string's terminator
			return
		case rest[0] == '0':
			result.add(s.Subject[s.start:s.end])
		case '1' <= rest[0] && rest[0] <= '9':
			text, _ := asString(s.capture(int(rest[0] - '1')))
			result.add(text)
		default:
			result.add(rest[:1])
		}
		template = rest[1:]
	}
}
