package luabind

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/story"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// These tests hold the schema, the calls and the editor's definitions to one another, so that a
// name added to one of them and not to the others fails.

func loaded(t *testing.T, script string) (*Game, error) {
	t.Helper()
	files, err := bundle.FromFS(fstest.MapFS{"game.lua": {Data: []byte(script)}})
	if err != nil {
		t.Fatal(err)
	}
	g, err := Load(files, Options{})
	if err == nil {
		t.Cleanup(g.Close)
	}
	return g, err
}

func emptyGame(t *testing.T) *binding {
	t.Helper()
	g, err := loaded(t, `room "r" { map = "@" }`)
	if err != nil {
		t.Fatal(err)
	}
	return g.bound
}

func (g *binding) export(module, name string) lua.LValue {
	return g.VM.Field(g.Loaded["tallow/"+module+".lua"], lua.LString(name))
}

func keysOf(table lua.LValue) []string {
	var keys []string
	for key := range bind.Fields(table) {
		keys = append(keys, key.String())
	}
	slices.Sort(keys)
	return keys
}

// An annotation is a field or a parameter of the definitions.
type annotation struct{ name, kind string }

// definitions returns the fields of each class, and the parameters of each function.
func definitions(t *testing.T) (classes, functions map[string][]annotation) {
	t.Helper()
	classes, functions = map[string][]annotation{}, map[string][]annotation{}
	names, _ := filepath.Glob("../scripts/definitions/*.lua")
	tag := regexp.MustCompile(`^---@(class|field|param) (?:\(partial\) )?(\S+) ?(?:: )?((?:[^\s,]|, tallow)*)`)
	function := regexp.MustCompile(`^function (?:\w+(:))?([\w.]+)\(`)
	bases := map[string][]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		class, params := "", []annotation(nil)
		for line := range strings.Lines(string(text)) {
			switch m, f := tag.FindStringSubmatch(line), function.FindStringSubmatch(line); {
			case f != nil:
				functions[f[1]+f[2]], params = params, nil
			case m == nil:
			case m[1] == "class":
				class = m[2]
				bases[class] = append(bases[class], strings.Split(m[3], ", ")...)
			case m[1] == "param":
				params = append(params, annotation{m[2], m[3]})
			case m[2][0] != '[':
				classes[class] = append(classes[class], annotation{strings.TrimSuffix(m[2], "?"), m[3]})
			}
		}
	}
	own := maps.Clone(classes)
	var all func(class string) []annotation
	all = func(class string) []annotation {
		fields := own[class]
		for _, base := range bases[class] {
			fields = slices.Concat(fields, all(base))
		}
		return fields
	}
	for class := range bases {
		classes[class] = all(class)
	}
	return classes, functions
}

// agree checks the types of the definitions that imply a role.
func agree(t *testing.T, where string, a annotation, shape host.Shape) {
	t.Helper()
	has := func(kinds ...string) bool {
		return slices.ContainsFunc(kinds, func(kind string) bool { return strings.HasPrefix(a.kind, kind) })
	}
	for what, pair := range map[string][2]bool{
		"a handler":           {has("tallow.Handler", "tallow.WithHandler"), shape.Role() == "handler"},
		"a place":             {strings.Contains(a.kind, "tallow.Place"), shape.Role() == "place"},
		"a text":              {has("tallow.Text") || shape.Role() == "text", shape.Role() == "text"},
		"a function of state": {has("tallow.Condition", "tallow.Name") || shape.Bool("derived"), shape.Bool("derived")},
		"a number":            {has("number", "integer") && !has("integer[") || shape.Bool("number"), shape.Bool("number")},
	} {
		if pair[0] != pair[1] {
			t.Errorf("%s %s: the definitions (%s) and the schema disagree on whether it is %s", where, a.name, a.kind, what)
		}
	}
}

func TestEveryFieldIsDefinedAsTheSchemaHasIt(t *testing.T) {
	classes, _ := definitions(t)
	otherwise := map[string]string{"fog": "Fog", "grid": "SheetGrid", "style": "Style"}
	g := emptyGame(t)
	for _, kind := range keysOf(g.Hooks.RawGetString("schema")) {
		var defined []string
		fields := g.FieldsOf(kind)
		for _, a := range classes["tallow."+cmp.Or(otherwise[kind], strings.ToUpper(kind[:1])+kind[1:]+"Fields")] {
			if defined = append(defined, a.name); fields.Shape(a.name).Exists() {
				agree(t, kind, a, fields.Shape(a.name))
			}
		}
		if slices.Sort(defined); !slices.Equal(slices.Compact(defined), keysOf(fields.LTable)) {
			t.Errorf("%s:\n defined %v\n  schema %v", kind, defined, keysOf(fields.LTable))
		}
	}
}

func TestEveryFieldOfAnObjectIsDefined(t *testing.T) {
	classes, _ := definitions(t)
	var have, defined []string
	for group := range bind.List(emptyGame(t).export("objects", "fields")) {
		have = append(have, keysOf(group)...)
	}
	for _, a := range classes["tallow.Object"] {
		defined = append(defined, a.name)
	}
	slices.Sort(have)
	if slices.Sort(defined); len(have) == 0 || !slices.Equal(have, defined) {
		t.Errorf("objects have %v, and the definitions %v", have, defined)
	}
}

// publicCalls lists the functions among the globals, in their tables, and of objects.
func publicCalls(g *binding) []string {
	var names []string
	for name, value := range bind.Fields(g.API) {
		if value.Type() == lua.LTFunction {
			names = append(names, name.String())
		}
		for member, value := range bind.Fields(value) {
			if value.Type() == lua.LTFunction && name != lua.LString("_G") {
				names = append(names, name.String()+"."+member.String())
			}
		}
	}
	for _, methods := range bind.Fields(g.export("objects", "methods")) {
		for _, name := range keysOf(methods) {
			names = append(names, ":"+name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

func TestEveryCallIsDefinedAsTheSchemaHasIt(t *testing.T) {
	_, functions := definitions(t)
	g := emptyGame(t)
	calls := g.Loaded["tallow/calls.lua"]
	if have, listed := publicCalls(g), keysOf(calls); !slices.Equal(have, listed) {
		t.Errorf("the API has\n%v\nand calls.lua\n%v", have, listed)
	}
	for name, call := range bind.Fields(calls) {
		defined, found := functions[name.String()]
		params := slices.Collect(host.Records(call))
		if !found || len(params) != len(defined) {
			t.Errorf("%s: it takes %d arguments, and the definitions have %v", name, len(params), defined)
			continue
		}
		for i, p := range params {
			if got := p.RawGetInt(1).String(); got != defined[i].name {
				t.Errorf("%s: argument %d is %s, and in the definitions %s", name, i+1, got, defined[i].name)
			}
			agree(t, name.String(), defined[i], host.AsShape(p.RawGetInt(2)))
		}
	}
}

func TestEveryGlobalIsInTheReference(t *testing.T) {
	reference, err := os.ReadFile("../docs/reference.md")
	if err != nil {
		t.Fatal(err)
	}
	for name, value := range bind.Fields(emptyGame(t).API) {
		if name != lua.LString("_G") && len(keysOf(value)) == 0 && !regexp.MustCompile("(?m)^### `"+name.String()+"[(`]").Match(reference) {
			t.Errorf("the reference lacks %s", name)
		}
	}
}

// sample returns Lua for a value that fits a shape, in the game of TestCallsRefuseWhatTheSchemaDoes.
func sample(shape host.Shape) string {
	byRole := map[string]string{"item": `"key"`, "room": `"r"`, "place": `"m"`, "sound": `"click"`, "playable": `"monk"`, "achievement": `"a"`, "callback": "function() end"}
	switch {
	case byRole[shape.Role()] != "":
		return byRole[shape.Role()]
	case shape.Bool("string"):
		return `"a"`
	case shape.Bool("number"):
		return "1"
	case shape.Text("expected") == "a grid":
		return `grid.new "..."`
	}
	return `{ "a" }`
}

// inGame runs a line in a handler, or in a function that may only read, and returns the first fault.
func inGame(t *testing.T, line string, reading bool) *diag.Diagnostic {
	t.Helper()
	field := map[bool]string{false: "on_enter", true: "fog"}[reading]
	g, err := loaded(t, `item "key" {} achievement "a" {} timer "bell" { run = "." } screen "s" { outcomes = { "a" } }
room "r" { map = "@m", actor "monk" { at = "m", playable = true, topics = { topic "t" {} } }, `+field+` = function()
`+line+`
end }`)
	if err != nil {
		t.Fatal(err)
	}
	s := story.New(g, story.Settings{})
	defer s.Close()
	s.Settle()
	for _, event := range s.Drain() {
		if event.Kind == story.EventFault {
			return diag.From(event.Err)[0]
		}
	}
	return nil
}

func TestCallsRefuseWhatTheSchemaDoes(t *testing.T) {
	objects := map[string]string{":start": "timers.bell", ":stop": "timers.bell", ":is_running": "timers.bell", ":play": "screens.s"}
	for key, v := range bind.Fields(emptyGame(t).Loaded["tallow/calls.lua"]) {
		name, time := key.String(), host.AsRecord(v).Text("time")
		if name[0] == ':' {
			name = cmp.Or(objects[name], "actors.monk") + name
		}
		params := slices.Collect(host.Records(v))
		var args []string
		for _, p := range params {
			args = append(args, sample(host.AsShape(p.RawGetInt(2))))
		}
		call := func(args []string) string { return name + "(" + strings.Join(args, ", ") + ")" }
		wrong := inGame(t, call(args), true)
		if refused := wrong != nil && (wrong.Code == diag.CodeReadOnly || wrong.Code == diag.CodeWrongTime); refused != (time != "") {
			t.Errorf("%s is for %q, and in a function of state gave %v", name, time, wrong)
		}
		for i, p := range params {
			if host.AsShape(p.RawGetInt(2)).Fits(lua.LTrue) || time != "" && time != "acting" {
				continue
			}
			line := call(slices.Concat(args[:i], []string{"true"}, args[i+1:]))
			if wrong := inGame(t, line, false); wrong == nil || wrong.File != "game.lua" || wrong.Line != 3 {
				t.Errorf("%s gave %v", line, wrong)
			}
		}
	}
}
