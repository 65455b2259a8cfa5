package compile

import (
	"slices"
	"sync"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"tallow/luabind/internal/peek"
)

// A nameTable has the names of the globals and fields that some functions use.
//
// gopher-lua looks those up in a private list, apart from a function's constants. Only its compiler
// can make one, at some cost, so functions share them.
type nameTable struct {
	names  []string
	places map[string]int
	users  []*lua.FunctionProto
}

// roomyTable returns a table in which a new function's fields are likely to be within an operand's reach.
func (c *compiler) roomyTable() *nameTable {
	const crowded = peek.ConstantBit * 3 / 4
	if len(c.tables) == 0 || len(c.tables[len(c.tables)-1].names) > crowded {
		c.tables = append(c.tables, &nameTable{places: map[string]int{}})
	}
	return c.tables[len(c.tables)-1]
}

func (t *nameTable) place(name string) int {
	n, known := t.places[name]
	if !known {
		n = len(t.names)
		t.names, t.places[name] = append(t.names, name), n
	}
	return n
}

// name returns the place of a name in the function's table.
func (f *function) name(name string) int {
	before := len(f.names.names)
	n := f.names.place(name)
	if f.searching += n * bit(n == before); f.searching > maxSearching {
		tooLong(f.line)
	}
	return n
}

// field returns the operand for a field's name. One that is out of reach goes in a register.
func (f *function) field(line int, name string) int {
	if n, known := f.names.places[name]; known && n < peek.ConstantBit {
		return n | peek.ConstantBit
	} else if !known && len(f.names.names) < peek.ConstantBit {
		return f.name(name) | peek.ConstantBit
	}
	return f.pushConstant(line, text(name))
}

// adopt returns the code of a function, changed to find its names in t. Fields are placed first, to keep them within reach.
func (t *nameTable) adopt(f *lua.FunctionProto) []uint32 {
	code, names := slices.Clone(f.Code), peek.Names(f)
	for pc, word := range code {
		shift, op := 0, peek.Instruction(word).Op()
		if op == lua.OP_GETTABLEKS || op == lua.OP_SELF {
			shift = 9
		}
		if operand := word >> shift; (shift > 0 || op == lua.OP_SETTABLEKS) && operand&peek.ConstantBit != 0 {
			code[pc] = word&^(0xff<<shift) | uint32(t.place(names[operand&0xff]))<<shift
		}
	}
	for pc, word := range code {
		if i := peek.Instruction(f.Code[pc]); i.Op() == lua.OP_GETGLOBAL {
			code[pc] = word - uint32(i.Bx()) + uint32(t.place(names[i.Bx()]))
		}
	}
	return code
}

// spareMentions has lists of statements of the form `return "name"`.
var spareMentions = sync.Pool{New: func() any { return new([]ast.Stmt) }}

// giveToUsers has gopher-lua compile a function that mentions the names in order, and makes each user a copy of that.
func (t *nameTable) giveToUsers() {
	body := spareMentions.Get().(*[]ast.Stmt)
	defer spareMentions.Put(body)
	for i, name := range t.names {
		if i == len(*body) {
			*body = append(*body, &ast.ReturnStmt{Exprs: []ast.Expr{&ast.StringExpr{}}})
		}
		(*body)[i].(*ast.ReturnStmt).Exprs[0].(*ast.StringExpr).Value = name
	}
	model, _ := lua.Compile((*body)[:len(t.names)], "") // It has nothing that could be refused.
	model.DbgLocals, model.DbgCalls = nil, nil
	for _, f := range t.users {
		g := *model
		g.SourceName, g.LineDefined, g.LastLineDefined, g.Code, g.Constants = f.SourceName, f.LineDefined, f.LastLineDefined, f.Code, f.Constants
		g.NumUpvalues, g.NumParameters, g.IsVarArg, g.NumUsedRegisters = f.NumUpvalues, f.NumParameters, f.IsVarArg, f.NumUsedRegisters
		g.FunctionPrototypes, g.DbgSourcePositions, g.DbgUpvalues = f.FunctionPrototypes, f.DbgSourcePositions, f.DbgUpvalues
		*f = g
	}
}
