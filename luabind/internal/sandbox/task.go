package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
)

// A Task is a call that a binding can suspend with Block. It waits on a goroutine, because
// gopher-lua cannot yield across pcall, a metamethod or an iterator.
type Task struct {
	vm       *VM
	fn       lua.LValue
	values   []lua.LValue // the arguments, then what each Resume passes in
	thread   *thread
	blocked  *thread // thread, or that of a pcall inside it
	worker   *worker
	run      *run
	own      run
	failed   *failure
	running  bool
	stopping bool
	done     bool
}

// A worker is a goroutine that runs one task after another, keeping its grown stack.
//
// iter.Pull would switch faster, but the Go runtime ends the process if its coroutine passes between a
// goroutine that is locked to a thread, as a window's is, and any other. Channels have no such rule.
type worker struct {
	task       *Task
	wake, rest chan struct{}
}

// next lets the worker run until its task blocks or ends.
func (w *worker) next() {
	w.wake <- struct{}{}
	<-w.rest
}

// yield is the worker's side of next.
func (w *worker) yield() {
	w.rest <- struct{}{}
	<-w.wake
}

// stop ends a worker that has no task.
func (w *worker) stop() { close(w.wake) }

func (vm *VM) hire() *worker {
	if n := len(vm.workers); n > 0 {
		w := vm.workers[n-1]
		vm.workers = vm.workers[:n-1]
		return w
	}
	w := &worker{wake: make(chan struct{}, 1), rest: make(chan struct{}, 1)}
	go func() {
		for range w.wake {
			w.task.failed = w.task.thread.call(w.task.fn, w.task.values)
			w.task.done = true
			w.rest <- struct{}{}
		}
	}()
	return w
}

// Start returns a task that will call fn with args at its first Resume.
func (vm *VM) Start(fn lua.LValue, args ...lua.LValue) *Task {
	t := &Task{vm: vm, fn: fn, values: args}
	t.run = &t.own
	t.run.begin(vm)
	return t
}

// Fork is Start for a task that spends the same budget as t.
func (t *Task) Fork(fn lua.LValue) *Task { return &Task{vm: t.vm, fn: fn, run: t.run} }

// Resume runs the task until it blocks or ends; values are what the pending Block returns. The error
// is a *diag.Diagnostic, and comes with done. Resuming a task that has ended does nothing.
func (t *Task) Resume(values ...lua.LValue) (done bool, err error) {
	switch {
	case t.done:
		return true, nil
	case t.running:
		panic("sandbox: a running task was resumed")
	case t.worker == nil:
		t.thread, t.worker = t.vm.acquire(nil), t.vm.hire()
		t.thread.task, t.thread.run, t.worker.task = t, t.run, t
		t.vm.tasks[t] = struct{}{}
	default:
		t.values = values
	}
	outer := t.vm.current
	t.running = true
	t.worker.next()
	t.running, t.vm.current = false, outer
	if !t.done {
		return false, nil
	}
	t.retire()
	if t.failed != nil && !t.stopping {
		return true, t.failed.diagnostic(t.vm)
	}
	return true, nil
}

func (t *Task) retire() {
	const maxWorkers = 4
	delete(t.vm.tasks, t)
	t.vm.release(t.thread)
	if t.worker.task = nil; len(t.vm.workers) < maxWorkers {
		t.vm.workers = append(t.vm.workers, t.worker)
	} else {
		t.worker.stop()
	}
	t.thread, t.worker, t.values = nil, nil, nil
}

// Stop abandons a task that is not running. No more of its Lua code runs, even inside pcall.
func (t *Task) Stop() {
	t.stopping = true
	if t.worker == nil {
		t.done = true
	}
	_, _ = t.Resume() // a stopped task reports nothing
}

// Refill gives the task a whole budget again. Until then, all its Resumes share one.
func (t *Task) Refill() { t.run.refill() }

// Where returns the place in the author's code at which a blocked task waits, or "", 0.
func (t *Task) Where() (file string, line int) {
	at := t.blocked.where()
	return at.file, at.line
}

var stopped = &failure{fatal: true, given: &diag.Diagnostic{Message: "stopped"}}

// Block suspends the running task, and returns the values of the Resume that wakes it.
func Block(L *lua.LState) []lua.LValue {
	t := threadOf(L)
	task := t.task
	if task == nil {
		t.fail("", "this function cannot wait")
		return nil
	}
	t.charge(blockCost)
	if !task.stopping {
		task.blocked = t
		task.worker.yield()
		task.blocked, t.vm.current = nil, t
	}
	if task.stopping {
		panic(stopped)
	}
	return task.values
}
