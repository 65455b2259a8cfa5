package sandbox

import (
	"fmt"
	"strings"
	"testing"
)

// objects returns a script that declares n objects in five lines each.
func objects(n int) string {
	var script strings.Builder
	script.WriteString("things = {}\n")
	for i := range n {
		fmt.Fprintf(&script, `things[%d] = { name = "thing %[1]d", at = { 1, 2 },
			use = function(self)
				if self.open and self.at[1] > 0 then return say "It is open." end
				say("Thing " .. self.name)
			end }
		`, i+1)
	}
	return script.String()
}

func BenchmarkCompile4000Lines(b *testing.B) {
	script, version := objects(800), 0
	for b.Loop() {
		version++
		if _, err := Compile("bench.lua", fmt.Appendf(nil, "%s--%d", script, version)); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFreeze3000Objects(b *testing.B) {
	g := newGame(b, objects(3000))
	for b.Loop() {
		g.heap = heap{}
		g.Freeze()
	}
}

func BenchmarkCall(b *testing.B) {
	g := newGame(b, handlerWith("local t = { open = true }", "return not t.open"))
	for handler := g.handler(); b.Loop(); {
		if _, err := g.Call(handler); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkTaskWithThreeWaits(b *testing.B) {
	g := newGame(b, handlerWith("", `say "a" say "b" say "c"`))
	for b.Loop() {
		if err := g.play(); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkStoppedTask(b *testing.B) {
	g := newGame(b, handlerWith("", `say "a"`))
	for b.Loop() {
		task := g.Start(g.handler())
		if done, err := task.Resume(); done {
			b.Fatal(err)
		}
		task.Stop()
	}
}
