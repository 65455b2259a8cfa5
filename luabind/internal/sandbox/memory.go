package sandbox

import (
	"runtime"
	"runtime/metrics"
	"strings"
	"unsafe"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// suspect is how much a script must hold itself to be blamed for the growth of the process. It is well
// below maxMemory because a footprint cannot see the spare room in Go's maps.
const suspect = maxMemory / 4

// overMemory tells whether the live heap has grown by more than maxMemory through the running scripts.
// Growth alone proves nothing, as it may be that of pictures, or of a solver on another goroutine.
func (t *thread) overMemory() bool {
	l := t.run.ledger
	samples := [...]metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(samples[:])
	if l.baseline == 0 {
		l.baseline = samples[1].Value.Uint64()
	}
	if samples[0].Value.Uint64() < l.baseline+maxMemory && samples[1].Value.Uint64() < 2*l.baseline+maxMemory*3/2 {
		return false
	}
	if !l.suspected && t.footprint() <= suspect {
		l.baseline = max(l.baseline, samples[0].Value.Uint64(), samples[1].Value.Uint64()/2)
		return false
	}
	l.suspected = true
	runtime.GC()
	metrics.Read(samples[:])
	return samples[0].Value.Uint64() > l.baseline+maxMemory
}

// About what Go spends on each part of a Lua value, in bytes.
const (
	slotBytes     = 16
	objectBytes   = 96
	fieldBytes    = 110 // in a map, in the list of keys and in that list's index
	smallMapBytes = 500
	// sharedString is the length from which it is worth finding out whether a string was counted before.
	sharedString = 128
)

// footprint estimates the bytes in all that is reachable from the running scripts and is not frozen.
// It stops counting once they pass suspect.
func (t *thread) footprint() int {
	c := census{frozen: t.vm.heap.allMarks(), seen: map[unsafe.Pointer]struct{}{}}
	for env := range t.vm.envs {
		c.reach(env)
	}
	for table := range t.vm.heap.owned {
		c.reach(table)
	}
	threads := []*thread{t}
	for task := range t.vm.tasks {
		threads = append(threads, task.thread, task.blocked)
	}
	for _, running := range threads {
		for ; running != nil; running = running.parent {
			for _, v := range peek.Stack(running.L) {
				c.reach(v)
			}
		}
	}
	for len(c.pending) > 0 && c.bytes <= suspect {
		last := c.pending[len(c.pending)-1]
		c.pending = c.pending[:len(c.pending)-1]
		c.open(last)
	}
	return c.bytes
}

type census struct {
	frozen  *marks
	seen    map[unsafe.Pointer]struct{}
	pending []lua.LValue
	bytes   int
}

func (c *census) reach(v lua.LValue) {
	if c.bytes > suspect {
		return
	}
	var address unsafe.Pointer
	switch v := v.(type) {
	case lua.LNumber:
		c.bytes += slotBytes / 2
	case lua.LString:
		if len(v) < sharedString || add(c.seen, unsafe.Pointer(unsafe.StringData(string(v)))) {
			c.bytes += slotBytes + len(v)
		}
	case *lua.LTable:
		if !c.frozen.hasTable(v) {
			address = unsafe.Pointer(v)
		}
	case *lua.LFunction:
		address = unsafe.Pointer(v)
	case *lua.LUserData:
		address = unsafe.Pointer(v)
	}
	if address != nil && add(c.seen, address) {
		c.bytes, c.pending = c.bytes+objectBytes, append(c.pending, v)
	}
}

func (c *census) open(v lua.LValue) {
	switch v := v.(type) {
	case *lua.LTable:
		inside := peek.Inside(v)
		c.bytes += slotBytes*cap(inside.Array) + fieldBytes*len(inside.Keys)
		if inside.Strdict != nil || inside.Dict != nil {
			c.bytes += smallMapBytes
		}
		c.reach(inside.Metatable)
		for _, item := range inside.Array {
			c.reach(item)
		}
		for _, key := range inside.Keys {
			c.reach(key)
			c.reach(v.RawGetH(key))
		}
	case *lua.LFunction:
		for _, upvalue := range v.Upvalues {
			if upvalue != nil && !c.frozen.hasUpvalue(upvalue) {
				c.bytes += objectBytes / 2
				c.reach(upvalue.Value())
			}
		}
	case *lua.LUserData:
		if held, ok := v.Value.(lua.LValue); ok {
			c.reach(held)
		}
	}
}

// detached returns a part of whole that does not keep a much longer whole alive, unseen by footprint.
func (t *thread) detached(part, whole string) lua.LString {
	if len(whole) >= sharedString && len(part) < len(whole)/4 {
		t.charge(len(part) / (8 * bytesPerStep))
		part = strings.Clone(part)
	}
	return lua.LString(part)
}
