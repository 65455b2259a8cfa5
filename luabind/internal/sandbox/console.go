package sandbox

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/source"
)

// A Console runs Lua outside any game, with a game's limits. Its globals are never frozen.
type Console struct {
	// Output receives what is printed.
	Output io.Writer
	// Errors receives the mistakes made at the prompt.
	Errors io.Writer
	// Interactive shows prompts. Leave it off when the input is not a terminal.
	Interactive bool
	// Setup, if not nil, adds to the globals.
	Setup func(vm *VM, globals *lua.LTable)
}

func (c Console) open(out *bufio.Writer) (*VM, *lua.LTable) {
	vm := New(Options{Print: func(line string) {
		_, _ = out.WriteString(line) // Flush reports a failure
		_ = out.WriteByte('\n')
		if c.Interactive {
			_ = out.Flush()
		}
	}})
	// As in plain Lua, _G holds everything and has no metatable.
	globals := vm.root.NewTable()
	for name, value := vm.builtins.Next(lua.LNil); name != lua.LNil; name, value = vm.builtins.Next(name) {
		globals.RawSet(name, value)
	}
	globals.RawSetString("_G", globals)
	if c.Setup != nil {
		c.Setup(vm, globals)
	}
	return vm, globals
}

// Run runs a script, which gets args as `...`. A mistake in it is returned as a *diag.Diagnostic.
func (c Console) Run(name string, text []byte, args ...string) error {
	chunk, err := Compile(name, text)
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.Output)
	vm, globals := c.open(out)
	defer vm.Close()
	values := make([]lua.LValue, len(args))
	for i, arg := range args {
		values[i] = lua.LString(arg)
	}
	_, err = vm.Call(vm.Load(chunk, globals), values...)
	if flushed := out.Flush(); err == nil {
		return flushed
	}
	return err
}

// Prompt reads statements and expressions until the input ends, and prints each expression's values.
// An entry goes on over several lines until it is complete. It returns how many entries failed.
func (c Console) Prompt(input io.Reader) (failures int, err error) {
	out := bufio.NewWriter(c.Output)
	vm, globals := c.open(out)
	defer vm.Close()
	lines := bufio.NewScanner(input)
	lines.Buffer(nil, source.MaxBytes)
	for {
		entry, more := c.readEntry(lines)
		mistake := vm.evaluate(entry, globals)
		if err := out.Flush(); err != nil {
			return failures, err
		}
		if mistake != nil {
			failures++
			_, _ = fmt.Fprintln(c.Errors, diag.Detail(mistake))
		}
		if !more {
			c.show("\n")
			return failures, lines.Err()
		}
	}
}

func (c Console) show(prompt string) {
	if c.Interactive {
		_, _ = io.WriteString(c.Output, prompt) // the next Flush reports a broken output
	}
}

func (c Console) readEntry(lines *bufio.Scanner) (entry string, more bool) {
	const longest = 256 << 10 // each line parses the entry again
	for c.show("> "); lines.Scan(); c.show(">> ") {
		if rest, ok := strings.CutPrefix(lines.Text(), "="); ok && entry == "" {
			entry = "return " + rest + "\n"
		} else {
			entry += strings.TrimPrefix(lines.Text(), "\ufeff") + "\n"
		}
		if isExpression(entry) || len(entry) > longest || !source.Unfinished(entry) && !source.Unfinished("return "+entry) {
			return entry, true
		}
	}
	return entry, false
}

func isExpression(entry string) bool {
	_, err := source.Parse("", []byte("return "+entry))
	return err == nil
}

func (vm *VM) evaluate(entry string, globals *lua.LTable) error {
	code := entry
	if isExpression(entry) {
		code = "return " + entry
	}
	chunk, err := Compile("stdin", []byte(code))
	if err != nil {
		return err
	}
	typed := *chunk
	typed.text = func() string { return entry }
	results, err := vm.Call(vm.Load(&typed, globals))
	if err == nil && len(results) > 0 {
		_, err = vm.Call(goFunction(printLine), results...)
	}
	return err
}
