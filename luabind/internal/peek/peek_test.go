package peek

import (
	"reflect"
	"strconv"
	"strings"
	"testing"

	lua "github.com/yuin/gopher-lua"
)

func TestCopiesMatchTheRealLayouts(t *testing.T) {
	registry, _ := reflect.TypeFor[lua.LState]().FieldByName("reg")
	if first := registry.Type.Elem().Field(0); first.Name != "array" || first.Type != reflect.TypeFor[[]lua.LValue]() {
		t.Errorf("the registry starts with %v", first)
	}
	if names, _ := reflect.TypeFor[lua.FunctionProto]().FieldByName("stringConstants"); names.Type != reflect.TypeFor[[]string]() {
		t.Errorf("a function's names are %v", names)
	}
	slot, _ := reflect.TypeFor[lua.Upvalue]().FieldByName("index")
	if owner, _ := reflect.TypeFor[lua.Upvalue]().FieldByName("reg"); owner.Type != registry.Type || slot.Type != reflect.TypeFor[int]() {
		t.Errorf("an upvalue has %v and %v", owner, slot)
	}
	current, _ := reflect.TypeFor[lua.LState]().FieldByName("currentFrame")
	for ours, theirs := range map[reflect.Type]reflect.Type{
		reflect.TypeFor[Frame](): current.Type.Elem(),
		reflect.TypeFor[Table](): reflect.TypeFor[lua.LTable](),
	} {
		if ours.NumField() != theirs.NumField() {
			t.Fatalf("%v has %d fields, %v has %d", ours, ours.NumField(), theirs, theirs.NumField())
		}
		for i := range ours.NumField() {
			a, b := ours.Field(i), theirs.Field(i)
			sameType := a.Type == b.Type || a.Type == reflect.PointerTo(ours) && b.Type == reflect.PointerTo(theirs)
			if !strings.EqualFold(a.Name, b.Name) || a.Offset != b.Offset || !sameType {
				t.Errorf("%v has %v where %v has %v", ours, a, theirs, b)
			}
		}
	}
}

func TestFieldIsRawGetStringAtEverySize(t *testing.T) {
	table := &lua.LTable{Metatable: lua.LNil}
	table.RawSet(lua.LTrue, lua.LTrue)
	for size := range 12 {
		table.RawSetString(strconv.Itoa(size), lua.LNumber(size))
		table.RawSetString(strconv.Itoa(size/2*3), lua.LNil)
		for n := range 14 {
			if name := strconv.Itoa(n); Field(table, name) != table.RawGetString(name) {
				t.Errorf("after %d stores, field %s is %v", size, name, Field(table, name))
			}
		}
	}
}
