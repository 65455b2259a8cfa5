package sandbox

import (
	"errors"
	"runtime"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestATaskCanWaitAnywhere(t *testing.T) {
	g := newGame(t, handlerWith("", `print(pcall(say, "in pcall"))
		print(setmetatable({}, { __index = function() return say "in a metamethod" end }).x)
		table.sort({ 1, 2 }, function() print(say "in sort") end)
		print(("x"):gsub(".", say))
		for word in function() return say "in an iterator" end do print(word) break end
		return say "in a tail call"`))
	task, waits := g.Start(g.handler()), 0
	for ; ; waits++ {
		done, err := task.Resume(lua.LString(rune('a' + waits - 1)))
		if err != nil {
			t.Fatal(err)
		} else if done {
			break
		}
		if _, line := task.Where(); line != 3+waits {
			t.Errorf("wait %d is at line %d", waits, line)
		}
	}
	if g.expectPrinted(t, "true\ta|b|c|d\t1|e"); waits != 6 {
		t.Errorf("%d waits", waits)
	}
}

func TestTasksAndCallsInterleave(t *testing.T) {
	g := newGame(t, handlerWith("", `local name = ... for i = 1, 2 do print(name, i) pcall(say, "x") end`))
	a, b := g.Start(g.handler(), lua.LString("a")), g.Start(g.handler(), lua.LString("b"))
	for _, task := range []*Task{a, b, b, a} {
		if done, err := task.Resume(); done {
			t.Fatalf("ended early: %v", err)
		}
		if _, err := g.Call(g.Builtins().RawGetString("error")); err == nil {
			t.Fatal("error did not fail")
		}
	}
	g.expectPrinted(t, "a\t1|b\t1|b\t2|a\t2")
	// Both are left waiting; TestMain notices if Close leaks them.
}

func TestStopAndAbortPassThroughPcall(t *testing.T) {
	g := newGame(t, handlerWith("", `print(xpcall(function(...) print(pcall(nested, ...)) pcall(say, "x") print "after" end, print, ...))`))
	task := g.Start(g.handler(), g.Builtins().RawGetString("print"))
	if done, _ := task.Resume(); done {
		t.Fatal("did not wait")
	}
	task.Stop()
	if done, err := task.Resume(); !done || err != nil {
		t.Errorf("a stopped task gave %v, %v", done, err)
	}
	g.expectPrinted(t, "|true")
	if err := g.play(g.Field(g.env, lua.LString("win"))); !errors.Is(err, won) {
		t.Errorf("got %v", err)
	}
	g.expectPrinted(t, "")
}

func TestTheBudgetSpansWaitsUntilRefilled(t *testing.T) {
	g := newGame(t, handlerWith("", `for i = 1, 200 do local _ = ("x"):rep(1e7) say "x" end`))
	if err := g.play(); err == nil || !strings.Contains(err.Error(), "game.lua:3: the script ran too long") {
		t.Errorf("got %v", err)
	}
	for task, done := g.Start(g.handler()), false; !done; task.Refill() {
		var err error
		if done, err = task.Resume(); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAPanicInABindingIsAnError(t *testing.T) {
	g := newGame(t, handlerWith("", `pcall(...)`))
	err := g.play(g.State().NewFunction(func(*lua.LState) int { panic("broken") }))
	if err == nil || err.Error() != "game.lua:3: internal error: broken" {
		t.Errorf("got %v", err)
	}
}

func TestAQueryThatRanAwayIsNotRunAgain(t *testing.T) {
	g := newGame(t, handlerWith("", `print "asked" while true do local _ = ("x"):rep(1e7) end`))
	for range 3 {
		if _, err := g.Query(g.handler()); err == nil || !strings.Contains(err.Error(), "game.lua:3: the script ran too long") {
			t.Errorf("got %v", err)
		}
	}
	g.expectPrinted(t, "asked")
}

func TestATaskMayMoveBetweenLockedAndUnlockedGoroutines(t *testing.T) {
	g := newGame(t, handlerWith("", `for i = 1, 4 do print(i) say "x" end`))
	task := g.Start(g.handler())
	for turn := range 4 {
		resumed := make(chan error)
		go func() {
			if turn%2 == 1 {
				runtime.LockOSThread()
				defer runtime.UnlockOSThread()
			}
			_, err := task.Resume()
			resumed <- err
		}()
		if err := <-resumed; err != nil {
			t.Fatal(err)
		}
	}
	g.expectPrinted(t, "1|2|3|4")
}
