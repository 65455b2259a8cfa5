package host

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/grid"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/sandbox"
)

// Bounded returns a declaration's number, or notes that it is out of range and returns fallback.
func (h *Host) Bounded(r Record, field string, v lua.LValue, low, high, fallback float64) float64 {
	n, ok := v.(lua.LNumber)
	if ok && float64(n) >= low && float64(n) <= high {
		return float64(n)
	}
	if v != lua.LNil {
		h.Note(h.Mistake(r, field, "%s must be from %v to %v, not %s", field, low, high, sandbox.Describe(v)))
	}
	return fallback
}

// Derive binds a field that is a value or a function of state. convert's error says what is wrong with a value.
func Derive[T comparable](h *Host, r Record, field string, v lua.LValue, convert func(lua.LValue) (T, *diag.Diagnostic)) world.Derived[T] {
	if v.Type() != lua.LTFunction {
		value, wrong := convert(v)
		if wrong != nil {
			h.Note(h.Blame(r, field, wrong))
		}
		return world.Derived[T]{Constant: value}
	}
	scope, handle := r.Text("room"), r.RawGetString("handle")
	return world.Derived[T]{Func: func() (value T, err error) {
		results, err := h.Query(InField(field), scope, v, handle)
		if err != nil {
			return value, err
		}
		value, wrong := convert(bind.First(results))
		if wrong != nil {
			return value, h.Blame(r, field, wrong)
		}
		return value, nil
	}}
}

// Condition binds a field that is true or false, or a function of state that says which.
func (h *Host) Condition(r Record, field string, v lua.LValue) world.Derived[bool] {
	if v.Type() != lua.LTFunction {
		return world.Derived[bool]{Constant: lua.LVAsBool(v)}
	}
	return Derive(h, r, field, v, func(v lua.LValue) (bool, *diag.Diagnostic) { return lua.LVAsBool(v), nil })
}

// Radius converts a distance in tiles; false is none.
func Radius(v lua.LValue) (float64, *diag.Diagnostic) {
	if n, ok := v.(lua.LNumber); ok && n >= 0 || !lua.LVAsBool(v) {
		return min(float64(n), 2*grid.MaxSide), nil
	}
	return 0, diag.At("", 0, "a distance must be 0 or more tiles, not %s", sandbox.Describe(v))
}
