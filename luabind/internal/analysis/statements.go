package analysis

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/luabind/internal/sandbox"
	"tallow/luabind/internal/source"
)

// A frame is one function being read.
type frame struct {
	*Reader
	file     string
	bindings *binding
	depth    int // of calls followed
	level    int // of function nesting
	// handlerLevel is that of the handler being read, or 0 in code that may run at load.
	handlerLevel int
	// dead is true in a branch that the constants rule out.
	dead  bool
	doubt doubt
	// declaring is true in the arguments of a declaration at the top of a file.
	declaring bool
	// exits counts the returns and breaks that have been read.
	exits  int
	result Value
	// varargs is any of the arguments that ... stands for.
	varargs Value
}

type binding struct {
	name  string
	value Value
	level int
	outer *binding
}

// certain tells whether the code runs after loading, and so sees the values that the VM has now.
func (f *frame) certain() bool { return f.handlerLevel > 0 && !f.dead }

func (f *frame) site(n source.Node) Site {
	return Site{Place: Place{f.file, n.Line()}, Direct: f.depth == 0}
}

// report tells of a mistake, which is only a warning if doubted.
func (f *frame) report(n source.Node, name string, doubted bool, d *diag.Diagnostic) {
	d.File, d.Line = f.file, n.Line()
	f.grade(d, doubted)
	f.host.Report(d, name)
}

// reportChange tells of a change that would not be saved, which not even pcall hides.
func (f *frame) reportChange(n source.Node, d *diag.Diagnostic) {
	f.report(n, "", f.doubts(unreached|optional), d)
}

func (f *frame) declare(name string, v Value) {
	if f.facts.reassigned[nameInFile{f.file, name}] {
		v = f.paid(v).loosened().or(Value{})
	}
	f.bindings = &binding{name, v, f.level, f.bindings}
}

func (f *frame) find(name string) *binding {
	b := f.bindings
	for b != nil && b.name != name {
		b = b.outer
	}
	return b
}

// block reads statements, and tells whether they always end in a return or a break.
func (f *frame) block(stmts []ast.Stmt) (leaves bool) {
	bindings, dead, doubt, exits := f.bindings, f.dead, f.doubt, f.exits
	defer func() { f.bindings, f.dead, f.doubt = bindings, dead, doubt }()
	for _, s := range stmts {
		if f.spend(1); f.statement(s) {
			leaves, f.dead = true, true
		}
		f.doubt |= f.undecided(f.exits > exits)
	}
	return leaves
}

// onlyIf runs read for code that a condition may let run, and may skip.
func (f *frame) onlyIf(possible, avoidable bool, read func()) {
	defer func(dead bool) { f.dead = dead }(f.dead)
	f.dead = f.dead || !possible
	f.with(f.undecided(avoidable), read)
}

func (f *frame) statement(s ast.Stmt) (leaves bool) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		for i, v := range f.values(s.Exprs, len(s.Names))[:len(s.Names)] {
			f.declare(s.Names[i], v)
		}
	case *source.LocalFunction:
		f.declare(s.Name, Value{})
		f.with(f.uncalled(), func() { f.function(s.Func, false) })
	case *ast.AssignStmt:
		for i, v := range f.values(s.Rhs, len(s.Lhs))[:len(s.Lhs)] {
			f.assign(s.Lhs[i], v)
		}
	case *ast.FuncCallStmt:
		f.value(s.Expr)
	case *ast.DoBlockStmt:
		return f.block(s.Stmts)
	case *ast.IfStmt:
		return f.branch(s)
	case *ast.ReturnStmt:
		values := f.values(s.Exprs, 1)
		if f.escape(values...); !f.dead {
			f.result = f.paid(f.result.or(values[0]))
			f.exits++
		}
		return true
	case *ast.BreakStmt:
		f.exits++
		return true
	default:
		f.loop(s)
	}
	return false
}

func (f *frame) branch(s *ast.IfStmt) (leaves bool) {
	mayPass, mayFail := f.value(s.Condition).truth()
	var thenLeaves, elseLeaves bool
	f.onlyIf(mayPass, mayFail, func() { thenLeaves = f.block(s.Then) })
	f.onlyIf(mayFail, mayPass, func() { elseLeaves = f.block(s.Else) })
	return (thenLeaves || !mayPass) && (elseLeaves || !mayFail)
}

func (f *frame) loop(s ast.Stmt) {
	defer func(bindings *binding) { f.bindings = bindings }(f.bindings)
	switch s := s.(type) {
	case *ast.WhileStmt:
		mayPass, mayFail := f.value(s.Condition).truth()
		f.onlyIf(mayPass, mayFail, func() { f.block(s.Stmts) })
	case *ast.RepeatStmt:
		for _, inner := range s.Stmts {
			f.statement(inner)
		}
		f.value(s.Condition)
	case *ast.NumberForStmt:
		source.Children(s, func(n source.Node) {
			if bound, ok := n.(ast.Expr); ok {
				f.needed(bound)
			}
		})
		f.declare(s.Name, Value{})
		f.onlyIf(true, true, func() { f.block(s.Stmts) })
	case *ast.GenericForStmt:
		entries := f.iterated(s.Exprs)
		for i, name := range s.Names {
			if i == 1 {
				f.declare(name, entries)
			} else {
				f.declare(name, Value{})
			}
		}
		f.onlyIf(true, true, func() { f.block(s.Stmts) })
	}
}

// iterated returns the values that a loop over pairs(t) or ipairs(t) visits.
func (f *frame) iterated(iterator []ast.Expr) Value {
	if call, ok := iterator[0].(*ast.FuncCallExpr); ok && len(call.Args) == 1 {
		if name := source.Path(call.Func); (name == "pairs" || name == "ipairs") && f.find(name) == nil {
			table := f.needed(call.Args[0])
			f.escape(table)
			return f.entriesOf(table, name == "pairs")
		}
	}
	f.escape(f.values(iterator, 0)...)
	return Value{}
}

func (f *frame) assign(target ast.Expr, v Value) {
	f.escape(v)
	switch target := target.(type) {
	case *ast.IdentExpr:
		f.assignVariable(target, v)
	case *ast.AttrGetExpr:
		object, key := f.needed(target.Object), f.value(target.Key)
		for _, o := range object.Options {
			if o.Table != nil {
				f.store(o.Table, key, v)
			}
		}
		only := object.Only()
		if only == nil {
			f.changes(target, target.Object, object)
		} else if _, own := f.hostField(target, only, key, true); own {
			return
		} else if name, ok := key.Only().(lua.LString); ok && only == f.globals && f.certain() {
			f.reportChange(target, sandbox.ChangedVariable(true, string(name), f.vm.Field(only, name)))
		} else {
			f.changes(target, target.Object, object)
		}
	}
}

func (f *frame) assignVariable(target *ast.IdentExpr, v Value) {
	b := f.find(target.Value)
	switch {
	case b != nil && (f.handlerLevel == 0 || b.level >= f.handlerLevel):
		b.value = f.paid(b.value.or(v.loosened()))
	case !f.certain():
	case b == nil:
		f.reportChange(target, sandbox.ChangedVariable(true, target.Value, f.vm.Field(f.globals, lua.LString(target.Value))))
	default:
		f.reportChange(target, sandbox.ChangedVariable(false, target.Value, b.value.example()))
	}
}

func (v Value) example() lua.LValue {
	if len(v.Options) > 0 {
		return v.Options[0].Lua
	}
	return nil
}

// changes reports a store into a table if it can only be one made at load.
func (f *frame) changes(at source.Node, written ast.Expr, table Value) {
	if !f.certain() || !table.Complete || len(table.Options) == 0 {
		return
	}
	for _, o := range table.Options {
		t, ok := o.Lua.(*lua.LTable)
		if !ok || !f.vm.Frozen(t) || f.vm.Field(t.Metatable, lua.LString("__newindex")) != nil {
			return
		}
	}
	f.reportChange(at, sandbox.ChangedTable(source.Path(written), table.Options[0].Lua.(*lua.LTable)))
}

func (f *frame) store(c *Constructor, key, v Value) {
	name, named := key.Only().(lua.LString)
	earlier, present := c.Fields[string(name)]
	switch {
	case f.spent() && present && named:
		c.Fields[string(name)] = Value{}
	case f.spent():
	case !named:
		c.Items = append(c.Items, f.paid(v).loosened())
	default:
		if c.Fields[string(name)] = f.paid(earlier.or(v)).loosened(); !present {
			c.Names = append(c.Names, string(name))
		}
	}
}

// escape notes values that go where they cannot be followed. A function among them may be called there.
func (f *frame) escape(values ...Value) { f.with(unreached, func() { f.hand(values) }) }

// hand is escape for values whose functions are sure to be called.
func (f *frame) hand(values []Value) {
	for _, v := range values {
		for _, o := range v.Options {
			if f.spend(1); o.Lua == nil {
				continue
			}
			if f.host.Escape(o.Lua); f.certain() {
				f.enter(o.Lua, nil, true, f.depth+1, f.doubt)
			}
		}
	}
}

// function reads a function where it is written.
func (f *frame) function(e *ast.FunctionExpr, isHandler bool) {
	if f.handlerLevel == 0 && f.read[e] {
		return
	}
	inner := *f
	inner.declaring, inner.varargs = false, Value{}
	if inner.level++; isHandler && inner.handlerLevel == 0 {
		inner.handlerLevel, inner.dead, inner.doubt = inner.level, false, 0
	}
	for _, name := range e.ParList.Names {
		inner.declare(name, Value{})
	}
	inner.block(e.Stmts)
}
