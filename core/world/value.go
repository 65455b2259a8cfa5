package world

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// A Value is a bool, a float64 other than NaN, a string or a Table; nil means not set.
// A Tracer also meets a Spot and a grid.Point. Values are comparable and never change.
type Value = any

// A Table is a Tree in its canonical JSON, so that equal contents compare equal.
type Table struct{ text string }

// A Tree is a table opened up. Its keys are bools, numbers or strings; its values may be Trees too.
type Tree []Entry

// An Entry is one field of a Tree.
type Entry struct{ Key, Value any }

// Pack returns the Table with t's contents. It sorts t in place.
func (t Tree) Pack() Table {
	return Table{string(appendJSON(nil, t))}
}

// Tree returns a fresh copy of the contents, in an order that depends on the keys alone.
func (t Table) Tree() Tree {
	var raw any
	_ = json.Unmarshal([]byte(t.text), &raw) // only Pack makes the text
	opened, _ := fromJSON(raw)
	tree, _ := opened.(Tree)
	return tree
}

// String returns the table as JSON.
func (t Table) String() string { return t.text }

// MarshalJSON implements json.Marshaler.
func (t Table) MarshalJSON() ([]byte, error) { return []byte(t.text), nil }

// UnmarshalJSON implements json.Unmarshaler.
func (t *Table) UnmarshalJSON(data []byte) error {
	v, err := parseValue(data)
	table, ok := v.(Table)
	if !ok {
		return cmp.Or(err, errors.New("a table was expected"))
	}
	*t = table
	return nil
}

func (t Tree) positions() map[any]int {
	positions := make(map[any]int, len(t))
	for i, entry := range t {
		positions[entry.Key] = i
	}
	return positions
}

// withNewFields adds the named fields that a default has gained, at any depth.
func (t Tree) withNewFields(was, now Tree) Tree {
	ownAt, oldAt := t.positions(), was.positions()
	for _, field := range now {
		own, written := ownAt[field.Key]
		old, declared := oldAt[field.Key]
		if _, named := field.Key.(string); named && !written && !declared {
			t = append(t, field)
		} else if inner, ok := field.Value.(Tree); ok && written && declared {
			innerWas, _ := was[old].Value.(Tree)
			if table, ok := t[own].Value.(Tree); ok {
				t[own].Value = table.withNewFields(innerWas, inner)
			}
		}
	}
	return t
}

// typeName returns the Lua name of v's type.
func typeName(v Value) string {
	switch v.(type) {
	case bool:
		return "boolean"
	case float64:
		return "number"
	case string:
		return "string"
	case nil:
		return "nil"
	}
	return "table"
}

func (t Tree) sort() {
	slices.SortFunc(t, func(a, b Entry) int {
		x, aNumber := a.Key.(float64)
		y, bNumber := b.Key.(float64)
		switch {
		case aNumber && bNumber:
			return cmp.Compare(x, y)
		case aNumber:
			return -1
		case bNumber:
			return 1
		}
		return cmp.Compare(keyText(a.Key), keyText(b.Key))
	})
}

func (t Tree) isList() bool {
	for i, entry := range t {
		if entry.Key != float64(i+1) {
			return false
		}
	}
	return true
}

// literalKey marks a scalar that JSON cannot hold: an infinity, or bytes that are not UTF-8.
const literalKey = "[]"

func appendJSON(out []byte, v any) []byte {
	switch v := v.(type) {
	case Table:
		return append(out, v.text...)
	case Tree:
		return appendTree(out, v)
	case string:
		if !utf8.ValidString(v) {
			break
		}
		quoted, _ := json.Marshal(v) // a string always encodes
		return append(out, quoted...)
	case float64:
		if math.IsInf(v, 0) {
			break
		}
		return append(out, literal(v)...)
	default:
		return append(out, literal(v)...)
	}
	return append(appendJSON(append(out, `{"`+literalKey+`":`...), literal(v)), '}')
}

func appendTree(out []byte, t Tree) []byte {
	t.sort()
	list, brackets := t.isList(), "{}"
	if list {
		brackets = "[]"
	}
	out = append(out, brackets[0])
	for i, entry := range t {
		if i > 0 {
			out = append(out, ',')
		}
		if !list {
			out = append(appendJSON(out, keyText(entry.Key)), ':')
		}
		out = appendJSON(out, entry.Value)
	}
	return append(out, brackets[1])
}

// keyText leaves ordinary string keys as they are and writes all others as in Lua: "[3]", "[true]".
func keyText(key any) string {
	if s, ok := key.(string); ok && !strings.HasPrefix(s, "[") && utf8.ValidString(s) {
		return s
	}
	return "[" + literal(key) + "]"
}

func literal(v any) string {
	switch v := v.(type) {
	case string:
		return strconv.QuoteToASCII(v)
	case float64:
		if v == math.Trunc(v) && math.Abs(v) < 1e15 {
			return strconv.FormatInt(int64(v), 10)
		}
		return strconv.FormatFloat(v, 'g', -1, 64)
	}
	return strconv.FormatBool(v == true)
}

func parseLiteral(text string) (any, error) {
	if text == "true" || text == "false" {
		return text == "true", nil
	}
	if s, err := strconv.Unquote(text); err == nil {
		return s, nil
	}
	if n, err := strconv.ParseFloat(text, 64); err == nil && !math.IsNaN(n) {
		return n, nil
	}
	return nil, fmt.Errorf("%q is not a boolean, a number or a quoted string", text)
}

func fromJSON(raw any) (any, error) {
	switch raw := raw.(type) {
	case nil:
		return nil, fmt.Errorf("null is not a value")
	case []any:
		tree := make(Tree, len(raw))
		for i, item := range raw {
			v, err := fromJSON(item)
			if err != nil {
				return nil, err
			}
			tree[i] = Entry{float64(i + 1), v}
		}
		return tree, nil
	case map[string]any:
		return fromObject(raw)
	}
	return raw, nil
}

func fromObject(object map[string]any) (any, error) {
	if text, ok := object[literalKey].(string); ok {
		return parseLiteral(text)
	}
	tree := make(Tree, 0, len(object))
	for name, item := range object {
		v, err := fromJSON(item)
		key := any(name)
		if inner, ok := strings.CutPrefix(name, "["); ok && err == nil {
			key, err = parseLiteral(strings.TrimSuffix(inner, "]"))
		}
		if err != nil {
			return nil, err
		}
		tree = append(tree, Entry{key, v})
	}
	tree.sort()
	return tree, nil
}

func parseValue(data []byte) (Value, error) {
	var raw any
	if err := json.Unmarshal(data, &raw); err != nil {
		return nil, err
	}
	v, err := fromJSON(raw)
	if tree, ok := v.(Tree); ok {
		return tree.Pack(), nil
	}
	return v, err
}
