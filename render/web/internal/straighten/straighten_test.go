package main

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

// coin is the function whose calls give a random condition. Calls of others are only noted.
const coin = 0

// randomFunction has Go's form, inside a block that stands for its way of unwinding.
func randomFunction(dice *rand.Rand) (code []instruction, pcs int) {
	parts := 1 + dice.IntN(40)
	code = append([]instruction{made(opBlock, noResult), made(opLoop, noResult)}, slices.Repeat([]instruction{made(opBlock, noResult)}, parts)...)
	var table []int
	for part := range parts {
		table = append(table, slices.Repeat([]int{part}, 1+dice.IntN(4))...)
	}
	code = append(code, made(opLocalGet, pc), branchTable(table))
	for part := range parts {
		loop := parts - 1 - part
		jump := func(inner int) []instruction {
			to := slices.Index(table, part) + dice.IntN(16) - 6
			if dice.IntN(4) == 0 {
				to = dice.IntN(len(table) + 2)
			}
			return []instruction{constant(max(to, 0)), made(opLocalSet, pc), made(opBr, loop+inner)}
		}
		code = append(code, made(opEnd), made(opCall, part+1))
		for range dice.IntN(3) {
			switch code = append(code, made(opCall, coin)); dice.IntN(8) {
			case 0:
				code = append(code, made(opBrIf, loop+1))
			case 1, 2:
				code = slices.Concat(code, []instruction{made(opIf, noResult), made(opCall, 100)}, jump(1), []instruction{made(opEnd)})
			default:
				code = slices.Concat(code, []instruction{made(opIf, noResult)}, jump(1), []instruction{made(opEnd)})
			}
		}
		if dice.IntN(2) == 0 {
			code = append(code, jump(0)...)
		}
	}
	return append(code, made(opEnd), made(opCall, 101), made(opEnd), made(opCall, 102), made(opEnd)), len(table)
}

// callsOf runs code from a value of pc, and returns the first calls that it makes.
func callsOf(code []instruction, local int, dice *rand.Rand) (calls []uint64) {
	endOf := func(at int) int {
		for depth := 0; ; at++ {
			if op := code[at].op; op == opBlock || op == opLoop || op == opIf {
				depth++
			} else if op == opEnd {
				if depth--; depth == 0 {
					return at
				}
			}
		}
	}
	var stack, open []int
	pop := func() (v int) {
		v, stack = stack[len(stack)-1], stack[:len(stack)-1]
		return v
	}
	for at := 0; at < len(code)-1 && len(calls) < 100; at++ {
		leave := -1
		switch i := code[at]; i.op {
		case opBlock, opLoop, opIf:
			if open = append(open, at); i.op == opIf && pop() == 0 {
				leave = 0
			}
		case opEnd:
			open = open[:len(open)-1]
		case opBr, opBrIf:
			if i.op == opBr || pop() != 0 {
				leave = int(i.operands[0])
			}
		case opBrTable:
			leave = int(i.operands[min(uint32(pop()), uint32(len(i.operands)-1))])
		case opCall:
			if calls = append(calls, i.operands[0]); i.operands[0] == coin {
				stack = append(stack, dice.IntN(2))
			}
		case opLocalGet:
			stack = append(stack, local)
		case opLocalSet:
			local = pop()
		case opI32Const: // Its last byte has the sign.
			stack = append(stack, int(i.operands[0])-int(i.encoded[len(i.encoded)-1]&0x40)<<(7*len(i.encoded)-13))
		case opI32Sub:
			stack = append(stack, -pop()+pop())
		case opI32Eqz:
			stack = append(stack, 1-min(pop(), 1))
		}
		if leave >= 0 {
			if at, open = open[len(open)-1-leave], open[:len(open)-leave]; code[at].op != opLoop {
				at = endOf(at) - 1
			}
		}
	}
	return calls
}

func moduleOf(code []instruction) []byte {
	body := []byte{0}
	for _, i := range code {
		body = append(body, i.encoded...)
	}
	return appendSized(append([]byte(header), codeSection), appendSized([]byte{1}, body))
}

func TestAFunctionDoesTheSameFromEveryPlace(t *testing.T) {
	for seed := range uint64(400) {
		given, pcs := randomFunction(rand.New(rand.NewPCG(seed, 0)))
		if _, ok := parse(given); !ok {
			t.Fatalf("seed %d: it is left as it is", seed)
		}
		var got []instruction
		module, err := mapFunctions(moduleOf(given), straighten)
		if _, again := mapFunctions(module, func(code []instruction) []instruction { got = code; return code }); err != nil || again != nil {
			t.Fatal(err, again)
		}
		for from := range pcs {
			dice := func() *rand.Rand { return rand.New(rand.NewPCG(seed, uint64(from))) }
			if got, want := callsOf(got, from, dice()), callsOf(given, from, dice()); !slices.Equal(got, want) {
				t.Fatalf("seed %d, from %d: it calls %v, and should call %v", seed, from, got, want)
			}
		}
	}
}

func TestAFunctionThatReadsPCIsLeft(t *testing.T) {
	code, _ := randomFunction(rand.New(rand.NewPCG(1, 0)))
	if _, ok := parse(slices.Insert(code, len(code)-5, made(opLocalGet, pc), made(opDrop))); ok {
		t.Error("it would be changed")
	}
}

func TestWhatCannotBeReadIsRefused(t *testing.T) {
	whole := moduleOf([]instruction{made(opCall, 1), made(opEnd)})
	for want, module := range map[string][]byte{
		"not WebAssembly": []byte("MZ"), "cut short": whole[:len(whole)-2], "unknown operation 0xfd": moduleOf([]instruction{made(0xfd)}),
	} {
		if _, err := mapFunctions(module, straighten); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
