package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// The limits of docs/limits.md.
const (
	maxSteps          = 60_000_000
	maxMemory         = 256 << 20
	maxStringBytes    = 32 << 20
	maxCallDepth      = 20_000
	maxStackSlots     = 500_000
	maxProtectedDepth = 200
	maxResults        = 100_000
)

// Costs in steps. A step is about as long as the simplest instruction.
const (
	bytesPerStep      = 32
	protectedCallCost = 20
	failureCost       = 400
	blockCost         = 100
	newKeyCost        = 36
	gapCost           = 8 // for each empty slot of an array
	stringCost        = 4
	printCost         = 150

	meanStride     = 64
	heavy          = 10_000
	stepsPerCensus = 100_000
)

func init() {
	// A store at a lower index fills the whole gap before it, at 16 bytes a slot.
	lua.MaxArrayIndex = 1 << 20
}

// A run is the account of one outermost call or task.
//
// Instructions differ in cost by orders of magnitude, and weighing each would double their time. So
// one in about meanStride is weighed, and stands for those since the last. The strides vary, lest they
// fall in step with a loop, but they follow a fixed sequence: a script always stops at the same point.
type run struct {
	countdown int
	stride    int
	dice      uint32
	wary      int // how many more instructions to weigh one by one, after a heavy one
	left      int
	census    int // the value of left at which to look at the heap
	ledger    *ledger
	own       ledger
}

// A ledger holds what lasts as long as the values that a run makes.
type ledger struct {
	baseline  uint64 // the size of the heap at the first census, and with what others have added since
	suspected bool   // the run has been seen to hold much memory
	serials   map[lua.LValue]int
}

func (r *run) begin(vm *VM) {
	r.own, r.ledger = ledger{}, &vm.loading
	if vm.heap.frozen {
		r.ledger = &r.own
	}
	r.refill()
}

func (r *run) refill() {
	r.countdown, r.stride, r.dice, r.wary = meanStride, meanStride, 1, 0
	r.left, r.census = maxSteps, maxSteps-stepsPerCensus
}

// Done is called by gopher-lua before each instruction.
func (t *thread) Done() <-chan struct{} {
	r := t.run
	if r.countdown--; r.countdown <= 0 {
		t.sample()
	}
	if t.vm.inspector.symbols != nil {
		t.vm.inspector.inspect(t)
	}
	return nil
}

func (t *thread) sample() {
	r := t.run
	weight := t.weigh(peek.Top(t.L))
	steps := min(r.stride*weight, maxSteps/8)
	r.dice = r.dice*1664525 + 1013904223
	r.stride = meanStride/2 + int(r.dice>>16)%meanStride
	if weight > heavy {
		r.wary = 4 * meanStride
	}
	if r.wary > 0 {
		r.wary, r.stride = r.wary-1, 1
	}
	r.countdown = r.stride
	t.charge(steps)
}

// weigh returns the cost of the instruction that f is about to run.
func (t *thread) weigh(f *peek.Frame) int {
	switch i := f.Running(); i.Op() {
	case lua.OP_MOVEN:
		return 1 + i.C()/2
	case lua.OP_NEWTABLE:
		return 28
	case lua.OP_SETTABLE: // only constructors use these two
		return newKeyCost + lengthOf(t.operand(f, i.B()))/256
	case lua.OP_SETTABLEKS:
		return newKeyCost + t.fieldLength(f, i.B())/256
	case lua.OP_CLOSURE:
		return 14 + 6*int(f.Fn.Proto.FunctionPrototypes[i.Bx()].NumUpvalues)
	case lua.OP_CALL, lua.OP_TAILCALL, lua.OP_TFORLOOP:
		return 5 + t.L.GetTop()/8
	case lua.OP_RETURN, lua.OP_SETLIST:
		return 2 + t.L.GetTop()/8
	case lua.OP_VARARG:
		return 2 + f.NArgs/2
	case lua.OP_ADD, lua.OP_SUB, lua.OP_MUL, lua.OP_DIV, lua.OP_UNM, lua.OP_FORLOOP:
		return 2
	case lua.OP_GETGLOBAL:
		return 3
	case lua.OP_GETTABLE:
		return (2 + lengthOf(t.operand(f, i.C()))/256) * lookups(t.operand(f, i.B()))
	case lua.OP_GETTABLEKS, lua.OP_SELF:
		return (2 + t.fieldLength(f, i.C())/256) * lookups(t.operand(f, i.B()))
	case lua.OP_EQ:
		return 1 + min(lengthOf(t.operand(f, i.B())), lengthOf(t.operand(f, i.C())))/256
	case lua.OP_LT, lua.OP_LE:
		return 1 + min(lengthOf(t.operand(f, i.B())), lengthOf(t.operand(f, i.C())))/3
	}
	return 1
}

// operand returns the value of an operand B or C of a frame.
func (t *thread) operand(f *peek.Frame, n int) lua.LValue {
	if n&peek.ConstantBit != 0 {
		return f.Fn.Proto.Constants[n&^peek.ConstantBit]
	}
	return f.Register(t.L, n)
}

// fieldLength returns that of the name in an operand of an instruction that takes only names.
func (t *thread) fieldLength(f *peek.Frame, n int) int {
	if n&peek.ConstantBit != 0 {
		return len(peek.Names(f.Fn.Proto)[n&^peek.ConstantBit])
	}
	return lengthOf(f.Register(t.L, n))
}

func lengthOf(v lua.LValue) int {
	text, _ := v.(lua.LString)
	return len(text)
}

// lookups returns how many tables reading a field of v may search.
func lookups(v lua.LValue) int {
	n := 1
	for table, ok := v.(*lua.LTable); ok && n < lua.MaxTableGetLoop; n++ {
		if table, ok = metafield(table, "__index").(*lua.LTable); !ok {
			break
		}
	}
	return n
}

// Charge spends steps of the running script's budget on the work of a binding, at about 15 ns a step.
// It does not return if the budget is spent.
func Charge(L *lua.LState, steps int) { threadOf(L).charge(steps) }

func (t *thread) charge(steps int) {
	r := t.run
	if r.left -= steps; r.left < r.census {
		t.audit()
	}
}

func (t *thread) audit() {
	r := t.run
	if t == t.vm.host {
		r.refill()
		return
	}
	if r.left < 0 {
		r.countdown = 0
		t.halt("look for a loop that never ends, or a pattern that backtracks",
			"the script ran too long (more than %d million steps)", maxSteps/1_000_000)
	}
	r.census = max(r.left-stepsPerCensus, 0)
	if t.overMemory() {
		t.halt("look for a table or a string that grows without end", "the script uses too much memory (more than %d MB)", maxMemory>>20)
	}
}

// reserve accounts for a string that is about to be made.
func (t *thread) reserve(bytes int) {
	t.limitString(bytes)
	t.charge(stringCost + bytes/bytesPerStep)
}

func (t *thread) limitString(bytes int) {
	if bytes > maxStringBytes {
		t.fail("look for a string that doubles or grows in a loop", "the string would be too long (more than %d MB)", maxStringBytes>>20)
	}
}

// reserveResults accounts for n values that are about to be pushed.
func (t *thread) reserveResults(n int) {
	if n > maxResults {
		t.fail("", "too many results (more than %d)", maxResults)
	}
	t.charge(n)
}
