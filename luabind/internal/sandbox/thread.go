package sandbox

import (
	"context"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/peek"
)

// A thread runs one protected call. Each has a Lua stack of its own, because gopher-lua detaches
// every local of a stack from its closures when it raises an error.
//
// A thread is also its state's context, which is how a binding finds the VM, and how the budget
// sees each instruction.
type thread struct {
	context.Context
	vm     *VM
	L      *lua.LState
	run    *run
	own    run     // used if the thread has no parent
	parent *thread // the one that made this protected call
	depth  int
	task   *Task // nil where blocking is not allowed
	failed *failure
	tails  []place // by frame: the author's last tail call there
	worn   bool    // its stack may have grown large
}

type place struct {
	file string
	line int
}

func threadOf(L *lua.LState) *thread { return L.Context().(*thread) }

func (vm *VM) newThread() *thread {
	t := &thread{Context: context.Background(), vm: vm}
	t.L, _ = vm.root.NewThread()
	scrub(t.L)
	t.L.SetContext(t)
	return t
}

// scrub overwrites the call frames that a new state holds. gopher-lua takes them from a pool without
// clearing them, and each could keep a whole closed VM alive.
func scrub(L *lua.LState) {
	L.Push(descend)
	L.Call(0, 0)
}

var descend = &lua.LFunction{IsG: true, GFunction: func(L *lua.LState) int {
	if frame := peek.Top(L); frame.Idx < lua.FramesPerSegment-1 {
		L.Push(frame.Fn)
		L.Call(0, 0)
	}
	return 0
}}

func (vm *VM) acquire(parent *thread) *thread {
	var t *thread
	if n := len(vm.idle); n > 0 {
		t, vm.idle = vm.idle[n-1], vm.idle[:n-1]
	} else {
		t = vm.newThread()
	}
	t.parent = parent
	if parent != nil {
		t.run, t.task, t.depth = parent.run, parent.task, parent.depth+1
	} else {
		t.run, t.task, t.depth = &t.own, nil, 0
		t.run.begin(vm)
	}
	return t
}

func (vm *VM) release(t *thread) {
	const maxIdle = 16
	t.L.SetTop(0)
	t.parent, t.task, t.run, t.failed = nil, nil, nil, nil
	if !t.worn && len(vm.idle) < maxIdle {
		vm.idle = append(vm.idle, t)
	}
}

// call leaves the results of fn on the thread's stack.
func (t *thread) call(fn lua.LValue, args []lua.LValue) *failure {
	if t.depth > maxProtectedDepth {
		return t.parent.stackOverflow()
	}
	t.run.left -= protectedCallCost
	outer := t.vm.current
	t.vm.current = t
	t.L.Push(t.vm.entry)
	t.L.Push(fn)
	for _, arg := range args {
		t.L.Push(arg)
	}
	_ = t.L.PCall(len(args)+1, lua.MultRet, nil) // enter has recorded any failure
	t.vm.current = outer
	return t.failed
}

// unwound has a trace so that PCall does not build one, which is slow and can itself panic.
var unwound = &lua.ApiError{Object: lua.LNil, StackTrace: "unwound"}

// enter is the bottom frame of every thread. It looks at a failure while the stack is still whole.
func enter(L *lua.LState) int {
	defer func() {
		if cause := recover(); cause != nil {
			t := threadOf(L)
			t.failed = t.explain(cause)
			L.Panic = func(*lua.LState) {}
			L.Error(lua.LString(""), 0) // closes the upvalues
			panic(unwound)
		}
	}()
	L.Call(L.GetTop()-1, lua.MultRet)
	return L.GetTop()
}

// Where returns the innermost place in the author's code that led to the running binding, or "", 0
// if there is none.
func Where(L *lua.LState) (file string, line int) {
	at := threadOf(L).where()
	return at.file, at.line
}

func (t *thread) where() place {
	for ; t != nil; t = t.parent {
		if at := t.whereFrom(peek.Top(t.L)); at.file != "" {
			return at
		}
	}
	return place{}
}

func (t *thread) whereFrom(f *peek.Frame) place {
	for ; f != nil; f = f.Parent {
		switch {
		case f.Fn.IsG:
		case !t.vm.isLibrary(f.Fn.Proto.SourceName):
			return placeOf(f)
		case f.TailCall > 0 && f.Idx < len(t.tails) && t.tails[f.Idx].file != "":
			return t.tails[f.Idx]
		}
	}
	return place{}
}

func placeOf(f *peek.Frame) place { return place{f.Fn.Proto.SourceName, f.Line()} }

// noteTailCall remembers the author's line before a tail call erases its frame.
func noteTailCall(L *lua.LState) int {
	t, f := threadOf(L), peek.Top(L).Parent
	if t.vm.options.IsLibrary == nil {
		return 0
	}
	for len(t.tails) <= f.Idx {
		t.tails = append(t.tails, place{})
	}
	if !t.vm.isLibrary(f.Fn.Proto.SourceName) {
		t.tails[f.Idx] = placeOf(f)
	} else if f.TailCall == 0 {
		t.tails[f.Idx] = place{}
	}
	return 0
}

// script returns the frame of the Lua function that is running or that called the running Go
// function, or nil.
func (t *thread) script() *peek.Frame {
	f := peek.Top(t.L)
	if f != nil && f.Fn.IsG {
		f = f.Parent
	}
	if f == nil || f.Fn.IsG {
		return nil
	}
	return f
}
