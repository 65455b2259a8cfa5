package analysis

// Following every call with its own arguments can take exponential time, so reading has a budget. A
// step is one expression, or one thing that it may give. Each handler has a few steps of its own, and
// may borrow from a pool that grows with the scripts. When they run out, the rest of that handler is
// read plainly: no function is read twice, and a value with many options counts as "anything". That
// finds less, never more, and takes time in proportion to the text.
const (
	stepsPerHandler = 2000
	stepsPerNode    = 40
	smallestPool    = 4_000_000
	// One handler may borrow no more than this share of the pool, so that the others get their turn.
	poolShare = 8
	// plainOptions is the most options that a value has once the steps have run out.
	plainOptions = 4
	// deepestCall is the depth below which calls are followed without their arguments.
	deepestCall = 24
	// mostComparisons is how many names may be compared with misspelt ones in all, to find hints.
	mostComparisons = 1_000_000
)

type budget struct {
	pool int
	// left is what the present handler may still spend, and borrowed how much of it was the pool's.
	left, borrowed int
	// total counts every step, those past the budget too.
	total       int
	comparisons int
}

// begin gives back what the last handler did not need, and starts the next with steps of its own.
func (b *budget) begin(steps int) {
	b.pool += min(max(b.left, 0), b.borrowed)
	b.borrowed = b.pool / poolShare
	b.pool -= b.borrowed
	b.left = steps + b.borrowed
}

func (b *budget) spend(steps int) { b.left, b.total = b.left-steps, b.total+steps }

func (b *budget) spent() bool { return b.left < 0 }

// paid spends the cost of handling v, and returns it, or "anything" if it can no longer be afforded.
func (b *budget) paid(v Value) Value {
	if b.spent() && len(v.Options) > plainOptions {
		v = Value{Joined: v.Joined}
	}
	b.spend(1 + len(v.Options))
	return v
}

// entriesOf is Value.entries within the budget.
func (b *budget) entriesOf(v Value, withFields bool) Value {
	if b.spent() {
		return Value{}
	}
	all, visited := v.entries(withFields)
	b.spend(visited)
	return b.paid(all)
}
