package host

import (
	"cmp"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/luabind/internal/sandbox"
)

// A right is what the running function may do, beside reading the world.
type right uint8

const (
	mayChange right = iota // a handler: anything
	mayRead                // nothing more
	mayRoll                // use the world's dice, inside a handler
	mayShow                // draw, take input and use dice of its own
)

// A Reader is a kind of function that may not change the world.
type Reader struct {
	right right
	// A message names it by one of these.
	field, phrase string
}

// Interface is the Reader that draws and takes input.
var Interface = Reader{right: mayShow, phrase: "the interface"}

// InField returns the Reader for the function in a declaration's field, such as "solid".
func InField(field string) Reader { return Reader{right: mayRead, field: field} }

// Described returns a Reader that messages name by a phrase, such as "the console".
func Described(phrase string) Reader { return Reader{right: mayRead, phrase: phrase} }

// WithDice returns r, allowed to roll the world's dice.
func (r Reader) WithDice() Reader {
	r.right = mayRoll
	return r
}

func (r Reader) String() string { return cmp.Or(r.phrase, `a "`+r.field+`" function`) }

// Read calls a function that may read the world but not change it.
func (h *Host) Read(reader Reader, scope string, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	defer h.restore(h.reading, h.Scope)
	h.reading, h.Scope = reader, scope
	h.UpdateHero()
	return h.VM.Call(fn, args...)
}

// Query is Read for one of the game's own functions, which is not tried again once it has run away.
func (h *Host) Query(reader Reader, scope string, fn lua.LValue, args ...lua.LValue) ([]lua.LValue, error) {
	defer h.restore(h.reading, h.Scope)
	h.reading, h.Scope = reader, scope
	h.UpdateHero()
	return h.VM.Query(fn, args...)
}

// Consult calls one of the library's hooks that only read.
func (h *Host) Consult(hook string, args ...lua.LValue) ([]lua.LValue, error) {
	return h.Read(InField(hook), "", h.Hooks.RawGetString(hook), args...)
}

func (h *Host) restore(reader Reader, scope string) { h.reading, h.Scope = reader, scope }

// MayAct reports whether the running function may change the world.
func (h *Host) MayAct() bool { return h.InHandler && h.reading.right == mayChange }

// InInterface reports whether the running function is drawing or taking input.
func (h *Host) InInterface() bool { return h.reading.right == mayShow }

// MustLoad refuses a call unless the game is loading.
func (h *Host) MustLoad(L *lua.LState, call string) {
	if !h.Loading {
		Refuse(L, "declare it at the top of a file; use shown or move to bring it in later",
			"%s can only be declared while the game is loading", call)
	}
}

// MustPlay refuses a call while the game is loading.
func (h *Host) MustPlay(L *lua.LState, call string) {
	if h.Loading || h.World == nil {
		Refuse(L, "wrap it in a handler: function() ... end", "%s cannot be used while the game is loading", call)
	}
}

// MustAct refuses a call unless MayAct.
func (h *Host) MustAct(L *lua.LState, call string) {
	h.MustPlay(L, call)
	if !h.MayAct() {
		sandbox.Raise(L, ReadOnly(call, h.reading))
	}
}

// ReadOnly returns the mistake of a call that would change the world, made in a reader.
func ReadOnly(call string, reader Reader) *diag.Diagnostic {
	return diag.At("", 0, "%s cannot be used in %v, which may only read", call, reader).
		WithHint("make the change in a handler, such as use or on_enter").WithCode(diag.CodeReadOnly)
}

// Refuse raises the mistake of a call that is made at the wrong time.
func Refuse(L *lua.LState, hint, format string, args ...any) {
	sandbox.Raise(L, diag.At("", 0, format, args...).WithHint(hint).WithCode(diag.CodeWrongTime))
}
