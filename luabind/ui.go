package luabind

import (
	"image/color"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/pen"
	"tallow/core/play"
	"tallow/core/scene"
	"tallow/core/world"
)

// display is a game's link to the screen. It is idle until Attach.
type display struct {
	player *play.Player
	// playerModule is "tallow.player", the library's private calls on the player.
	playerModule *lua.LTable
	// view is the interface's own state, made after the heap is frozen.
	view    *lua.LTable
	drawing bool

	colors map[string]color.NRGBA
	styles map[*lua.LTable]pen.Style
	// shownBoard is boardValue opened up.
	boardValue world.Value
	shownBoard lua.LValue
	routeFlood
}

var _ play.Interface = (*Game)(nil)

func (g *Game) bindDisplay() {
	g.playerModule = g.vm.State().CreateTable(0, 50)
	g.bindDraw()
	g.bindInput()
	for _, calls := range []functions{g.storyCalls(), g.pictureCalls(), g.sessionCalls(), g.authorCalls()} {
		calls.addTo(g.vm, g.playerModule)
	}
}

// Attach implements play.Interface.
func (g *Game) Attach(p *play.Player, memory world.Value) {
	g.player = p
	g.view, _ = toLua(g.vm.State(), memory, nil).(*lua.LTable)
	if g.view == nil {
		g.view = g.vm.State().CreateTable(0, 8)
		p.Fail(g.callInterface("start", lua.LBool(p.Config.Title)))
	}
}

// Memory implements play.Interface. A screen's scratch table is left out if it is not plain data.
func (g *Game) Memory() world.Value {
	memory, err := toValue(g.view)
	if err != nil {
		g.view.RawSetString("screen", lua.LNil)
		memory, _ = toValue(g.view) // Failing again, the interface starts afresh.
	}
	return memory
}

func (g *Game) callInterface(hook string, argument lua.LValue) error {
	hooks, _ := g.hooks.RawGetString("ui").(*lua.LTable)
	if hooks == nil {
		return nil
	}
	_, err := g.read(readerInterface, "", hooks.RawGetString(hook), g.view, argument)
	if fault := g.world.Fault(); err == nil {
		err = fault
	}
	return err
}

// Input implements play.Interface.
func (g *Game) Input(event scene.Event) error {
	t := g.vm.State().CreateTable(0, 8)
	t.RawSetString("kind", lua.LString(event.Kind))
	t.RawSetString("name", lua.LString(event.Name))
	t.RawSetString("x", lua.LNumber(event.X))
	t.RawSetString("y", lua.LNumber(event.Y))
	t.RawSetString("shift", lua.LBool(event.Shift))
	t.RawSetString("control", lua.LBool(event.Control))
	t.RawSetString("alt", lua.LBool(event.Alt))
	t.RawSetString("repeated", lua.LBool(event.Repeat))
	return g.callInterface("input", t)
}

// Update implements play.Interface.
func (g *Game) Update() error { return g.callInterface("update", lua.LNil) }

// Draw implements play.Interface.
func (g *Game) Draw() error { return g.drawWith("draw") }

// DrawMenus implements play.Interface.
func (g *Game) DrawMenus() error { return g.drawWith("draw_menus") }

func (g *Game) drawWith(hook string) error {
	g.drawing = true
	defer func() { g.drawing = false }()
	return g.callInterface(hook, lua.LNil)
}

// mustShow refuses a call from a handler, whose result must not depend on the window.
func (g *Game) mustShow(L *lua.LState, call string) {
	if g.player == nil || g.reader != readerInterface {
		fail(L, "use it in a screen's draw, input or update", "%s can only be used by a screen in the window", call)
	}
}

func (g *Game) mustDraw(L *lua.LState, call string) {
	if !g.drawing || g.reader != readerInterface {
		fail(L, `declare one with screen "id" { draw = function(board, view) ... end }`,
			"%s can only be used in a screen's draw function", call)
	}
}

func pushNumbers(L *lua.LState, numbers ...float32) int {
	for _, n := range numbers {
		L.Push(lua.LNumber(n))
	}
	return len(numbers)
}
