package analysis

import (
	"cmp"
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/core/diag"
	"tallow/luabind/internal/sandbox"
	"tallow/luabind/internal/source"
)

func (f *frame) variable(e *ast.IdentExpr) Value {
	var v Value
	if b := f.find(e.Value); b != nil {
		v = f.paid(b.value)
	} else if v = f.global(e); f.handlerLevel == 0 && len(f.facts.assigned[e.Value]) > 0 {
		return v.loosened().or(Value{}) // it may have been something else at the time
	}
	if f.dead {
		return v.loosened()
	}
	return v
}

// isEngines tells a global that the scripts have without defining it.
func (f *frame) isEngines(name string) bool {
	return f.vm.Field(f.vm.Field(f.globals.Metatable, lua.LString("__index")), lua.LString(name)) != nil
}

// doubtsName is doubts for a name that is not found. misspelt is true if it is close to one that exists.
func (f *frame) doubtsName(misspelt bool) bool {
	switch {
	case f.declaring: // It has run without an error, but has left a field of the game empty.
		return f.dead
	case !misspelt:
		return f.doubts(unreached | protected | optional)
	}
	return f.doubts(unreached | protected)
}

func (f *frame) global(e *ast.IdentExpr) Value {
	name := e.Value
	assignments := f.facts.assigned[name]
	if v := f.vm.Field(f.globals, lua.LString(name)); v != nil {
		f.checkDefinedInTime(e, assignments)
		return Known(v)
	}
	if f.vm.HasGlobal(name, f.globals) {
		return Known(lua.LNil)
	}
	later, foreign := f.facts.declared[nameInFile{f.file, name}], sandbox.IsForeign(name)
	switch {
	case len(assignments) > 0 && later == 0, f.handlerLevel == 0 && f.facts.tested[name], f.facts.tested["_G."+name]:
		return Value{}
	case foreign && (f.level == 0 || f.dead): // A library is finding out which Lua it has.
		return Value{}
	}
	hint := f.suggest(name, func() (string, int) { return f.suggestGlobal(e) })
	if later >= e.Line() {
		hint = fmt.Sprintf("the local at line %d is not declared yet here; move it up, or write 'local function'", later)
	}
	if !f.dead || hint != "" {
		f.report(e, name, f.doubtsName(!foreign && hint != ""), diag.At("", 0, "unknown global %q", name).WithHint(hint))
	}
	return Value{}
}

func (f *frame) suggestGlobal(e *ast.IdentExpr) (hint string, candidates int) {
	var locals []string
	for b := f.bindings; b != nil; b = b.outer {
		locals = append(locals, b.name)
	}
	for _, name := range f.facts.files[f.file].locals {
		if f.facts.declared[nameInFile{f.file, name}] <= e.Line() {
			locals = append(locals, name)
		}
	}
	return f.vm.SuggestGlobal(e.Value, f.globals, locals...), len(locals) + len(f.vm.FieldNames(f.globals))
}

// suggest returns the hint for a misspelt name, which is looked for once in a file, while the budget lasts.
func (f *frame) suggest(name string, look func() (hint string, candidates int)) string {
	key := nameInFile{f.file, name}
	hint, known := f.hints[key]
	if !known && f.comparisons < mostComparisons {
		var candidates int
		hint, candidates = look()
		f.hints[key] = hint
		f.comparisons += candidates
	}
	return hint
}

// checkDefinedInTime reports a global that a file's top level reads before its only definitions have
// run: `use = open_door` would silently give nil.
func (f *frame) checkDefinedInTime(e *ast.IdentExpr, assignments []Place) {
	if f.level > 0 || len(assignments) == 0 || f.facts.tested[e.Value] || f.isEngines(e.Value) {
		return
	}
	first, last := assignments[0], assignments[len(assignments)-1]
	var d *diag.Diagnostic
	switch {
	case first.File != last.File:
		return
	case first.File == f.file && first.Line > e.Line():
		d = diag.At("", 0, "%q is still nil here: it is defined at line %d", e.Value, first.Line).WithHint("move the definition above this line")
	case f.loadsLater(first.File):
		d = diag.At("", 0, "%q is still nil here: it is defined in %s", e.Value, first.File).WithHint(sandbox.RequireHint(first.File))
	default:
		return
	}
	f.report(e, "", f.doubtsName(false), d.Missing(e.Value))
}

// loadsLater tells whether a file is sure to run after the one being read.
func (f *frame) loadsLater(file string) bool {
	return f.facts.files[file].order > f.facts.files[f.file].order && !f.facts.anyRequired && !f.facts.required[source.ModuleName(file)]
}

// checkMissing reports a field that a table made at load lacks. A game's own table may lack it on
// purpose, so there it takes a use that nil would break, and a likely misspelling.
func (f *frame) checkMissing(e ast.Expr, owner lua.LValue, name string, needed bool) {
	path := "a string"
	if field, ok := e.(*ast.AttrGetExpr); ok {
		path = source.Path(field.Object)
	} else if owner.Type() == lua.LTTable {
		path = source.Path(e.(*ast.FuncCallExpr).Receiver)
	}
	root, _, _ := strings.Cut(path, ".")
	engines := owner.Type() == lua.LTString || owner != f.globals && owner == f.Lookup(f.globals, path) && len(f.facts.assigned[root]) == 0
	foreign := sandbox.IsForeign(path + "." + name)
	if f.dead || f.facts.tested[source.Path(e)] || !engines && (!needed || !f.certain()) || foreign && f.level == 0 {
		return
	}
	hint := f.suggest(fmt.Sprintf("%s %p.%s", path, owner, name), func() (string, int) {
		return f.vm.SuggestField(name, owner), len(f.vm.FieldNames(owner))
	})
	if engines || hint != "" {
		doubted := f.doubtsName(!foreign && hint != "") || !needed && !f.declaring
		f.report(e, name, doubted, diag.At("", 0, "%s has no field %q", cmp.Or(path, "the table"), name).WithHint(hint))
	}
}
