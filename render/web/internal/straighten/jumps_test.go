package main

import (
	"bytes"
	"slices"
	"strings"
	"testing"
)

// function is a module's one function, with a dispatcher of three parts, which pc 0, 1 and 2 stand for.
func function(parts ...[]byte) []byte {
	code := []byte{0, opLoop, noResult, opBlock, noResult, opBlock, noResult, opBlock, noResult, opLocalGet, pc, opBrTable, 2, 0, 1, 2}
	for _, part := range parts {
		code = append(append(code, opEnd), part...)
	}
	section := appendSized([]byte{1}, append(code, opEnd, opUnreachable, opEnd))
	return appendSized(append([]byte(header), codeSection), section)
}

func jump(to, loop byte) []byte { return []byte{opI32Const, to, opLocalSet, pc, opBr, loop} }

func TestOnlyForwardJumpsChange(t *testing.T) {
	inIf := func(code ...byte) []byte { return slices.Concat([]byte{opIf, noResult}, code, []byte{opEnd}) }
	reads := []byte{opLocalGet, pc, opDrop}
	for name, c := range map[string]struct{ given, want []byte }{
		"to the next part": {function(jump(1, 2), nil, nil), function(nil, nil, nil)},
		"over a part":      {function(jump(2, 2), nil, nil), function([]byte{opBr, 1}, nil, nil)},
		"past the table":   {function(jump(9, 2), nil, nil), function([]byte{opBr, 1}, nil, nil)},
		"alone in an if":   {function(nil, inIf(jump(2, 2)...), nil), function(nil, []byte{opBrIf, 0}, nil)},
		"after other work": {function(inIf(append([]byte{opNop}, jump(2, 3)...)...), nil, nil), function(inIf(opNop, opBr, 2), nil, nil)},
		"to its own part":  {given: function(nil, jump(1, 1), nil)},
		"backward":         {given: function(nil, nil, jump(0, 0))},
		"not to the loop":  {given: function(jump(2, 1), nil, nil)},
		"where pc is read": {given: function(jump(2, 2), nil, reads)},
	} {
		if c.want == nil {
			c.want = c.given
		}
		if got, err := mapFunctions(c.given, straighten); err != nil || !bytes.Equal(got, c.want) {
			t.Errorf("%s: got %x, %v; want %x", name, got, err, c.want)
		}
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	whole := function(nil, nil, nil)
	for want, module := range map[string][]byte{
		"not WebAssembly": []byte("MZ"), "cut short": whole[:len(whole)-3], "unknown operation 0xfd": function([]byte{0xfd}, nil, nil),
	} {
		if _, err := mapFunctions(module, straighten); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
