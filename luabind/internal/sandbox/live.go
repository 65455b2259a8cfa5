package sandbox

import (
	"math/big"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// A set of what a function may still read has a bit for each register, then for each upvalue, then
// one for its varargs.
const (
	firstUpvalue = 256
	varargs      = firstUpvalue + 512
)

// A flow is what one instruction reads and overwrites, and which may come after it.
type flow struct {
	reads, kills big.Int
	next         []int
}

func mark(set *big.Int, first, last int) {
	for n := first; n <= last; n++ {
		set.SetBit(set, n, 1)
	}
}

// liveAfter returns, for each instruction, what the function may read after it and has not got from it.
// It returns nil for code that it cannot follow.
func liveAfter(proto *lua.FunctionProto) []big.Int {
	flows := make([]flow, len(proto.Code))
	for pc := 0; pc < len(flows); pc++ {
		i := peek.Instruction(proto.Code[pc])
		if i.Op() == lua.OP_SETLIST && i.C() == 0 {
			return nil // the next word is not an instruction
		}
		pc += flows[pc].describe(proto, pc)
	}
	before, after := make([]big.Int, len(flows)+2), make([]big.Int, len(flows))
	for busy := true; busy; {
		busy = false
		for pc := range slices.Backward(flows) {
			var live big.Int
			for _, next := range flows[pc].next {
				live.Or(&live, &before[next])
			}
			after[pc].AndNot(&live, &flows[pc].kills)
			if live.Or(&after[pc], &flows[pc].reads); live.Cmp(&before[pc]) != 0 {
				before[pc], busy = live, true
			}
		}
	}
	return after
}

// describe fills in f, and returns how many of the following words belong to the instruction.
func (f *flow) describe(proto *lua.FunctionProto, pc int) (extra int) {
	const jumpBias, lastRegister = 1<<17 - 1, firstUpvalue - 1
	i := peek.Instruction(proto.Code[pc])
	a, b, c, jump := i.A(), i.B(), i.C(), pc+1+i.Bx()-jumpBias
	read := func(operands ...int) {
		for _, n := range operands {
			if n&peek.ConstantBit == 0 {
				mark(&f.reads, n, n)
			}
		}
	}
	upTo := func(last int) int {
		if b == 0 {
			return lastRegister
		}
		return last
	}
	f.next = []int{pc + 1}
	killed := a // the last register from a on that it overwrites
	switch i.Op() {
	case lua.OP_MOVE, lua.OP_MOVEN, lua.OP_UNM, lua.OP_NOT, lua.OP_LEN:
		read(b)
	case lua.OP_LOADK, lua.OP_GETGLOBAL, lua.OP_NEWTABLE:
	case lua.OP_LOADBOOL:
		f.next[0] += min(c, 1)
	case lua.OP_LOADNIL:
		killed = b
	case lua.OP_GETUPVAL:
		mark(&f.reads, firstUpvalue+b, firstUpvalue+b)
	case lua.OP_GETTABLE, lua.OP_GETTABLEKS, lua.OP_SELF, lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_MOD, lua.OP_POW:
		read(b, c)
		if i.Op() == lua.OP_SELF {
			killed++
		}
	case lua.OP_CONCAT:
		mark(&f.reads, b, c)
	case lua.OP_CALL, lua.OP_TAILCALL:
		mark(&f.reads, a, upTo(a+b-1))
		killed = lastRegister
	case lua.OP_VARARG:
		mark(&f.reads, varargs, varargs)
		killed = upTo(a + b - 2)
	case lua.OP_CLOSURE:
		extra = int(proto.FunctionPrototypes[i.Bx()].NumUpvalues)
		f.captures(proto.Code[pc+1 : pc+1+extra])
		f.next[0] += extra
	case lua.OP_FORLOOP:
		mark(&f.reads, a, a+2)
		a, killed, f.next = a+3, a+3, append(f.next, jump)
	case lua.OP_TFORLOOP:
		mark(&f.reads, a, a+2)
		a, killed, f.next = a+3, lastRegister, append(f.next, pc+2)
	default:
		f.describeWithNoResult(i, jump, read, upTo)
		return 0
	}
	mark(&f.kills, a, killed)
	return extra
}

func (f *flow) describeWithNoResult(i peek.Instruction, jump int, read func(...int), upTo func(int) int) {
	a, b, c, skip := i.A(), i.B(), i.C(), f.next[0]+1
	switch i.Op() {
	case lua.OP_SETGLOBAL:
		read(a)
	case lua.OP_SETUPVAL:
		read(a)
		mark(&f.reads, firstUpvalue+b, firstUpvalue+b) // another closure may share it
	case lua.OP_SETTABLE, lua.OP_SETTABLEKS:
		read(a, b, c)
	case lua.OP_SETLIST:
		mark(&f.reads, a, upTo(a+b))
	case lua.OP_JMP:
		f.next[0] = jump
	case lua.OP_FORPREP:
		mark(&f.reads, a, a+2)
		f.next[0] = jump
	case lua.OP_EQ, lua.OP_LT, lua.OP_LE:
		read(b, c)
		f.next = append(f.next, skip)
	case lua.OP_TEST:
		read(a)
		f.next = append(f.next, skip)
	case lua.OP_TESTSET:
		read(b)
		f.next = append(f.next, skip)
	case lua.OP_RETURN:
		mark(&f.reads, a, upTo(a+b-2))
		f.next = nil
	}
}

// captures notes the words after OP_CLOSURE, each of which names a register or an upvalue.
func (f *flow) captures(words []uint32) {
	for _, word := range words {
		n := peek.Instruction(word).B()
		if peek.Instruction(word).Op() == lua.OP_GETUPVAL {
			n += firstUpvalue
		}
		mark(&f.reads, n, n)
	}
}
