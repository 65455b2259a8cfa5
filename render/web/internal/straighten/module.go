package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
)

const (
	header      = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
)

// The operations that have a meaning here, or that begin or end a range with like operands.
const (
	opUnreachable  = 0x00
	opNop          = 0x01
	opBlock        = 0x02
	opLoop         = 0x03
	opIf           = 0x04
	opElse         = 0x05
	opEnd          = 0x0b
	opBr           = 0x0c
	opBrIf         = 0x0d
	opBrTable      = 0x0e
	opReturn       = 0x0f
	opCall         = 0x10
	opCallIndirect = 0x11
	opDrop         = 0x1a
	opSelect       = 0x1b
	opLocalGet     = 0x20
	opLocalSet     = 0x21
	opGlobalSet    = 0x24
	opFirstAccess  = 0x28
	opLastAccess   = 0x3e
	opMemorySize   = 0x3f
	opI32Const     = 0x41
	opI64Const     = 0x42
	opF32Const     = 0x43
	opF64Const     = 0x44
	opI32Eqz       = 0x45
	opI32Sub       = 0x6b
	opLastNumeric  = 0xc4
	opExtended     = 0xfc

	lastTruncation = 7
	memoryCopy     = 10
	memoryFill     = 11

	noResult = 0x40
)

// An instruction has its operands as unsigned numbers, which is right for all that are looked at.
type instruction struct {
	op       byte
	operands []uint64
	encoded  []byte
}

func (i instruction) is(op byte, operand uint64) bool { return i.op == op && i.operands[0] == operand }

func made(op byte, operands ...int) instruction {
	i := instruction{op: op, encoded: []byte{op}}
	for _, operand := range operands {
		i.operands, i.encoded = append(i.operands, uint64(operand)), binary.AppendUvarint(i.encoded, uint64(operand))
	}
	return i
}

// branchTable takes the default as the last of its depths.
func branchTable(depths []int) instruction {
	i := made(opBrTable, append([]int{len(depths) - 1}, depths...)...)
	i.operands = i.operands[1:]
	return i
}

// constant takes a number that is not negative.
func constant(n int) instruction {
	const sign, more = 0x40, 0x80
	i := made(opI32Const, n)
	if last := &i.encoded[len(i.encoded)-1]; *last&sign != 0 {
		*last |= more
		i.encoded = append(i.encoded, 0)
	}
	return i
}

// A reader keeps its first error, and then has nothing more to read.
type reader struct {
	rest []byte
	err  error
}

func (r *reader) fail(err error) {
	if r.rest = nil; r.err == nil {
		r.err = err
	}
}

func (r *reader) take(size uint64) (taken []byte) {
	if size > uint64(len(r.rest)) {
		r.fail(errors.New("it is cut short"))
		return []byte{0}
	}
	taken, r.rest = r.rest[:size], r.rest[size:]
	return taken
}

func (r *reader) number() (n uint64) {
	for shift := 0; ; shift += 7 {
		part := r.take(1)[0]
		if n |= uint64(part&0x7f) << shift; part < 0x80 {
			return n
		}
	}
}

func (r *reader) instruction() instruction {
	start := r.rest
	i := instruction{op: r.take(1)[0]}
	read := func(count uint64) {
		for ; count > 0 && r.err == nil; count-- {
			i.operands = append(i.operands, r.number())
		}
	}
	switch op := i.op; {
	case op <= opNop, op == opElse, op == opEnd, op == opReturn, op == opDrop, op == opSelect, op >= opI32Eqz && op <= opLastNumeric:
	case op <= opIf, op == opBr, op == opBrIf, op == opCall, op >= opLocalGet && op <= opGlobalSet, op >= opMemorySize && op <= opI64Const:
		read(1)
	case op == opCallIndirect, op >= opFirstAccess && op <= opLastAccess:
		read(2)
	case op == opBrTable:
		read(r.number() + 1)
	case op == opF32Const:
		r.take(4)
	case op == opF64Const:
		r.take(8)
	case op == opExtended:
		read(r.extendedOperands())
	default:
		r.fail(fmt.Errorf("it has the unknown operation %#x", op))
	}
	i.encoded = start[:len(start)-len(r.rest)]
	return i
}

func (r *reader) extendedOperands() uint64 {
	switch op := r.number(); {
	case op == memoryCopy:
		return 2
	case op == memoryFill:
		return 1
	case op > lastTruncation:
		r.fail(fmt.Errorf("it has the unknown operation %#x %d", opExtended, op))
	}
	return 0
}

func appendSized(to, part []byte) []byte {
	return append(binary.AppendUvarint(to, uint64(len(part))), part...)
}

// mapFunctions returns a module with each function's code changed.
func mapFunctions(module []byte, change func([]instruction) []instruction) ([]byte, error) {
	sections, found := bytes.CutPrefix(module, []byte(header))
	if !found {
		return nil, errors.New("it is not WebAssembly")
	}
	r, changed := reader{rest: sections}, []byte(header)
	for len(r.rest) > 0 {
		id := r.take(1)[0]
		section := r.take(r.number())
		if id == codeSection && r.err == nil {
			section, r.err = mapSection(section, change)
		}
		changed = appendSized(append(changed, id), section)
	}
	return changed, r.err
}

func mapSection(section []byte, change func([]instruction) []instruction) ([]byte, error) {
	r := reader{rest: section}
	changed := binary.AppendUvarint(nil, r.number())
	for len(r.rest) > 0 {
		function := r.take(r.number())
		body := reader{rest: function}
		for kinds := body.number(); kinds > 0 && body.err == nil; kinds-- { // of local variable
			body.number()
			body.take(1)
		}
		rewritten := bytes.Clone(function[:len(function)-len(body.rest)])
		var code []instruction
		for len(body.rest) > 0 {
			code = append(code, body.instruction())
		}
		if body.err != nil {
			r.fail(body.err)
			break
		}
		for _, i := range change(code) {
			rewritten = append(rewritten, i.encoded...)
		}
		changed = appendSized(changed, rewritten)
	}
	return changed, r.err
}
