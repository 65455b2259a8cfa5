package sandbox

import (
	"fmt"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/peek"
)

// A failure is a Lua error on its way up the Go stack.
type failure struct {
	value   lua.LValue // what pcall returns
	fatal   bool       // pcall does not stop it
	spent   bool       // it is a limit on the whole run
	at      place
	message string
	hint    func() string    // put off, since most errors that pcall stops are never shown
	given   *diag.Diagnostic // the diagnostic, once there is one
}

func (f *failure) diagnostic(vm *VM) *diag.Diagnostic {
	if f.given == nil {
		f.given = &diag.Diagnostic{File: f.at.file, Line: f.at.line, Message: f.message}
		if f.hint != nil {
			f.given.Hint = f.hint()
		}
	}
	if f.given.Source == "" && f.given.File != "" {
		f.given.Source = vm.SourceLine(f.given.File, f.given.Line)
	}
	return f.given
}

func (p place) prefix() string {
	if p.file == "" {
		return ""
	}
	return fmt.Sprintf("%s:%d: ", p.file, p.line)
}

func (t *thread) newFailure(hint func() string, message string) *failure {
	f := &failure{value: lua.LString(message), at: t.where(), message: message, hint: hint}
	if t.script() != nil { // as in Lua, pcall(string.rep) gives no position
		f.value = lua.LString(f.at.prefix() + message)
	}
	return f
}

func fixed(hint string) func() string { return func() string { return hint } }

// fail raises an error at the author's line.
func (t *thread) fail(hint, format string, args ...any) {
	panic(t.newFailure(fixed(hint), fmt.Sprintf(format, args...)))
}

// halt is fail for a limit on the whole run, which pcall must not stop.
func (t *thread) halt(hint, format string, args ...any) {
	f := t.newFailure(fixed(hint), fmt.Sprintf(format, args...))
	f.fatal, f.spent, t.worn = true, true, true
	panic(f)
}

func (t *thread) stackOverflow() *failure {
	t.worn = true
	t.run.left -= maxCallDepth * 20
	return t.newFailure(fixed("look for a function that calls itself without end"), "stack overflow")
}

// Raise raises d as a Lua error, and does not return. If d has no File, it is given the author's
// line. Unless pcall stops it, Call or Resume returns d itself. A diagnostic that Call has just
// returned for an Abort or a spent budget stays fatal.
func Raise(L *lua.LState, d *diag.Diagnostic) {
	t := threadOf(L)
	if caught := t.vm.caught; caught != nil && caught.given == d && caught.fatal {
		panic(caught)
	}
	t.locate(d)
	t.run.left -= len(d.Message) / 4
	panic(&failure{value: lua.LString(d.Error()), given: d})
}

// Abort is Raise for an error that pcall cannot stop.
func Abort(L *lua.LState, d *diag.Diagnostic) {
	threadOf(L).locate(d)
	panic(&failure{fatal: true, given: d})
}

func (t *thread) locate(d *diag.Diagnostic) {
	if d.File == "" {
		at := t.where()
		d.File, d.Line = at.file, at.line
	}
}

// raiseValue is Lua's `error`.
func raiseValue(L *lua.LState) int {
	t, value := threadOf(L), L.Get(1)
	level := t.optionalInt(2, 1)
	f := &failure{value: value, at: t.where()}
	if text, ok := asString(value); ok {
		f.message = text
		if level > 0 {
			owner, frame := t.frameAt(level)
			if frame != nil && !frame.Fn.IsG {
				if at := owner.whereFrom(frame); at.file != "" {
					f.at = at
				}
				text = f.at.prefix() + text
			}
			t.reserve(len(text))
			f.value = lua.LString(text)
		}
	} else if t.metafield(value, "__tostring") != lua.LNil {
		f.message = t.toString(value)
	} else {
		f.message = fmt.Sprintf("error raised with a %s value", value.Type())
	}
	if caught := t.vm.caught; caught != nil && !caught.fatal && caught.value == value {
		// Passing on what pcall caught keeps its place and its hint.
		f.at, f.message, f.hint, f.given = caught.at, caught.message, caught.hint, caught.given
	}
	panic(f)
}

// frameAt returns the frame at a level as `error` counts them, or nil if a tail call erased it.
func (t *thread) frameAt(level int) (*thread, *peek.Frame) {
	for ; t != nil; t = t.parent {
		for f := peek.Top(t.L); f != nil && f.Parent != nil; f = f.Parent {
			if t.run.left--; level == 0 {
				return t, f
			}
			if level -= 1 + f.TailCall; level < 0 {
				return nil, nil
			}
		}
	}
	return nil, nil
}

// protected calls fn on a thread of its own. On success it pushes true and the results.
func (t *thread) protected(fn lua.LValue, args []lua.LValue) *failure {
	inner := t.vm.acquire(t)
	defer t.vm.release(inner)
	if failed := inner.call(fn, args); failed != nil {
		if failed.fatal {
			panic(failed)
		}
		t.vm.caught = failed
		t.charge(failureCost)
		return failed
	}
	t.L.SetTop(0)
	t.L.Push(lua.LTrue)
	inner.L.XMoveTo(t.L, inner.L.GetTop())
	return nil
}

func (t *thread) argumentsFrom(first int) []lua.LValue {
	args := make([]lua.LValue, max(t.L.GetTop()-first+1, 0))
	for i := range args {
		args[i] = t.L.Get(first + i)
	}
	return args
}

func pcall(L *lua.LState) int {
	t := threadOf(L)
	if failed := t.protected(t.any(1), t.argumentsFrom(2)); failed != nil {
		return push(L, lua.LFalse, failed.value)
	}
	return L.GetTop()
}

func xpcall(L *lua.LState) int {
	t := threadOf(L)
	handler := t.any(2)
	failed := t.protected(L.Get(1), t.argumentsFrom(3))
	if failed == nil {
		return L.GetTop()
	}
	if t.protected(handler, []lua.LValue{failed.value}) != nil {
		return push(L, lua.LFalse, lua.LString("error in error handling"))
	}
	return push(L, lua.LFalse, L.Get(2))
}
