// Package ui gives the library's interface its calls: drawing, input, and what the player can do.
package ui

import (
	"image/color"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/pen"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/assets"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// An Interface is a game's link to the screen. It is idle until Attach.
type Interface struct {
	*host.Host
	assets *assets.Store
	player *play.Player
	// view is the interface's own state, made after the heap is frozen.
	view    *lua.LTable
	drawing bool
	// areaPrefix goes before the ids of areas, so that no two overlays share one.
	areaPrefix string
	// profile is the store's, once it has been read.
	profile map[string]string

	colors map[string]color.NRGBA
	styles map[*lua.LTable]pen.Style
	// shownBoard is boardValue opened up.
	boardValue world.Value
	shownBoard lua.LValue
	routeFlood
}

// New adds the public calls draw and input, and fills the module "tallow.player".
func New(h *host.Host, store *assets.Store) *Interface {
	ui := &Interface{Host: h, assets: store}
	ui.bindDraw()
	ui.bindInput()
	for _, calls := range []bind.Functions{ui.storyCalls(), ui.pictureCalls(), ui.sessionCalls(), ui.windowCalls(), ui.speechCalls(), ui.authorCalls()} {
		calls.AddTo(h.VM, h.Player)
	}
	return ui
}

// Attach implements play.Interface.
func (ui *Interface) Attach(p *play.Player, memory world.Value) {
	ui.player = p
	ui.assets.Tell = func(text string) { p.Notify(text, true) }
	ui.view, _ = bind.ToLua(ui.VM.State(), memory, nil).(*lua.LTable)
	fresh := ui.view == nil
	if fresh {
		ui.view = ui.VM.State().CreateTable(0, 8)
	}
	p.Fail(ui.callInterface("attached", lua.LNil))
	if fresh {
		p.Fail(ui.callInterface("start", lua.LBool(p.Config.Title)))
	}
}

// Memory implements play.Interface. The game's own scratch tables are left out if one is not plain data.
func (ui *Interface) Memory() world.Value {
	const remade = "bindings" // by attaching, and slow to copy
	defer ui.view.RawSetString(remade, ui.view.RawGetString(remade))
	ui.view.RawSetString(remade, lua.LNil)
	memory, err := bind.ToValue(ui.view)
	if err != nil {
		for _, scratch := range []string{"screen", "title", "overlays"} {
			ui.view.RawSetString(scratch, lua.LNil)
		}
		memory, _ = bind.ToValue(ui.view) // Failing again, the interface starts afresh.
	}
	return memory
}

func (ui *Interface) callInterface(hook string, argument lua.LValue) error {
	hooks, _ := ui.Hooks.RawGetString("ui").(*lua.LTable)
	if hooks == nil || hooks.RawGetString(hook) == lua.LNil {
		return nil
	}
	_, err := ui.Read(host.Interface, "", hooks.RawGetString(hook), ui.view, argument)
	ui.areaPrefix = ""
	if fault := ui.World.Fault(); err == nil {
		err = fault
	}
	return err
}

// Input implements play.Interface.
func (ui *Interface) Input(event scene.Event) error {
	t := ui.VM.State().CreateTable(0, 9)
	t.RawSetString("kind", lua.LString(event.Kind))
	t.RawSetString("name", lua.LString(event.Name))
	t.RawSetString("position", bind.Optional(event.Position))
	t.RawSetString("x", lua.LNumber(event.X))
	t.RawSetString("y", lua.LNumber(event.Y))
	t.RawSetString("shift", lua.LBool(event.Shift))
	t.RawSetString("control", lua.LBool(event.Control))
	t.RawSetString("alt", lua.LBool(event.Alt))
	t.RawSetString("repeated", lua.LBool(event.Repeat))
	return ui.callInterface("input", t)
}

// Update implements play.Interface.
func (ui *Interface) Update() error { return ui.callInterface("update", lua.LNil) }

// Draw implements play.Interface.
func (ui *Interface) Draw() error { return ui.drawWith("draw") }

// DrawMenus implements play.Interface.
func (ui *Interface) DrawMenus() error { return ui.drawWith("draw_menus") }

func (ui *Interface) drawWith(hook string) error {
	ui.drawing, ui.player.Pen.Language, ui.player.Pen.Fonts = true, ui.assets.LanguageCode(), ui.assets.Fonts()
	defer func() { ui.drawing = false }()
	return ui.callInterface(hook, lua.LNil)
}

// mustShow refuses a call from a handler, whose result must not depend on the window.
func (ui *Interface) mustShow(L *lua.LState, call string) {
	if ui.player == nil || !ui.InInterface() {
		host.Refuse(L, "use it in a screen's draw, input or update", "%s can only be used by a screen in the window", call)
	}
}

func (ui *Interface) mustDraw(L *lua.LState, call string) {
	if !ui.drawing || !ui.InInterface() {
		host.Refuse(L, `declare one with screen "id" { draw = function(board, view) ... end }`,
			"%s can only be used in a screen's draw function", call)
	}
}

func pushNumbers(L *lua.LState, numbers ...float32) int {
	for _, n := range numbers {
		L.Push(lua.LNumber(n))
	}
	return len(numbers)
}
