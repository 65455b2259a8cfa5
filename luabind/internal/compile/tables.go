package compile

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

const (
	fieldsPerPart = 200
	itemsPerFill  = 25
)

func (f *function) pushTable(e *ast.TableExpr) {
	line, items, computed := e.Line(), 0, false
	for _, field := range e.Fields {
		if _, named := field.Key.(*ast.StringExpr); field.Key == nil {
			items++
		} else if !named {
			computed = true
		}
	}
	switch {
	case items >= lua.FieldsPerFlush || len(e.Fields) > fieldsPerPart:
		f.pushInParts(e)
	case computed:
		base := f.pushHook(line, Sparse)
		f.pushShort(e, items)
		f.callAt(line, base, false, 1)
	default:
		f.pushShort(e, items)
	}
}

// pushEmpty gives every table some size; with none, its first field and item each allocate room for 32.
func (f *function) pushEmpty(line, items, fields int) int {
	const usualItems = 4
	if items+fields == 0 {
		items = usualItems
	}
	f.emit(line, lua.OP_NEWTABLE, f.reserve(1), items, max(fields, 1))
	return f.free - 1
}

// pushShort builds a table whose items all fit in registers.
func (f *function) pushShort(e *ast.TableExpr, items int) {
	line, open := e.Line(), false
	table := f.pushEmpty(line, items, len(e.Fields)-items)
	for i, field := range e.Fields {
		switch free := f.free; key := field.Key.(type) {
		case nil:
			open = f.pushItem(field.Value, i == len(e.Fields)-1)
		case *ast.StringExpr:
			f.emit(line, lua.OP_SETTABLEKS, table, f.field(line, key.Value), f.operand(field.Value))
			f.free = free
		default:
			f.emit(line, lua.OP_SETTABLE, table, f.operand(key), f.operand(field.Value))
			f.free = free
		}
	}
	if items > 0 {
		f.emit(line, lua.OP_SETLIST, table, items*bit(!open), 1)
	}
	f.free = table + 1
}

// pushInParts has inner functions fill a long table, so that its length counts towards no limit of a function.
func (f *function) pushInParts(e *ast.TableExpr) {
	line, items, left := e.Line(), 0, len(e.Fields)
	table, vararg := f.pushEmpty(line, 0, 0), f.proto.IsVarArg != 0
	for fields := range slices.Chunk(e.Fields, fieldsPerPart) {
		left -= len(fields)
		part := f.begin(f, line, &ast.ParList{Names: []string{"(table)"}, HasVargs: vararg})
		items = part.fill(fields, items, left == 0)
		base := f.reserve(1)
		f.closure(part, line, base)
		if f.move(line, f.reserve(1), table); vararg {
			f.emit(line, lua.OP_VARARG, f.free, 0, 0)
		}
		f.callAt(line, base, vararg, 0)
	}
}

// fill stores fields in the table in its first register, after so many items, and returns the new count.
func (f *function) fill(fields []*ast.Field, items int, last bool) int {
	for len(fields) > 0 {
		line, open := fields[0].Value.Line(), false
		if keyed := fields[0]; keyed.Key != nil {
			base := f.pushHook(line, Store)
			f.move(line, f.reserve(1), 0)
			f.push(keyed.Key)
			f.push(keyed.Value)
			f.callAt(line, base, false, 0)
			fields = fields[1:]
			continue
		}
		base := f.pushHook(line, Fill)
		f.move(line, f.reserve(1), 0)
		f.pushConstant(line, number(float64(items)))
		for n := 0; n < itemsPerFill && len(fields) > 0 && fields[0].Key == nil; n++ {
			open = f.pushItem(fields[0].Value, last && len(fields) == 1)
			fields, items = fields[1:], items+1
		}
		f.callAt(line, base, open, 0)
	}
	return items
}
