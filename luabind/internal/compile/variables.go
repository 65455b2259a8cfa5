package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// A variable is a link in the list of the locals in scope, innermost first.
type variable struct {
	name string
	// hidden is the outer one of the same name.
	outer, hidden *variable
	// depth is that of its function.
	depth, register int
	// captured is set once an inner function has been seen to use it.
	captured bool
}

// declare names the registers that follow the locals.
func (f *function) declare(names ...string) {
	if f.locals+len(names) > maxLocals {
		tooManyLocals(f.line)
	}
	for _, name := range names {
		f.innermost = &variable{name: name, outer: f.innermost, hidden: f.visible[name], depth: f.depth, register: f.locals}
		f.visible[name] = f.innermost
		f.locals++
	}
}

func (c *compiler) forgetUntil(last *variable) {
	for ; c.innermost != last; c.innermost = c.innermost.outer {
		c.visible[c.innermost.name] = c.innermost.hidden
	}
}

// A scope is the start of a block.
type scope struct {
	before *variable
	locals int
}

func (f *function) enter() scope { return scope{f.innermost, f.locals} }

func (f *function) leave(s scope) {
	f.close(s)
	f.forget(s)
}

func (f *function) forget(s scope) {
	f.forgetUntil(s.before)
	f.locals, f.free = s.locals, s.locals
}

// lends reports whether a closure has any of the locals declared since s.
func (f *function) lends(s scope) bool {
	for v := f.innermost; v != s.before; v = v.outer {
		if v.captured {
			return true
		}
	}
	return false
}

// close parts the locals declared since s from their registers.
func (f *function) close(s scope) {
	if f.lends(s) {
		f.emit(f.line, lua.OP_CLOSE, s.locals, 0, 0)
	}
}

// local returns the register of an expression that is one of the function's own locals.
func (f *function) local(e ast.Expr) (register int, isLocal bool) {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := f.visible[name.Value]; v != nil && v.depth == f.depth {
			return v.register, true
		}
	}
	return 0, false
}

// upvalue returns the place of an outer function's local among those that this one uses.
func (f *function) upvalue(v *variable) int {
	if n := slices.Index(f.upvalues, v); n >= 0 {
		return n
	}
	if len(f.upvalues) == maxUpvalues {
		refuse(f.proto.LineDefined, "group some of them in a table", "the function uses more than %d outer locals", maxUpvalues)
	}
	f.upvalues, v.captured = append(f.upvalues, v), true
	return len(f.upvalues) - 1
}
