package ui

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// later returns a call that has the player do something once the interface's hook is over.
func (ui *Interface) later(prepare func(L *lua.LState) func() error) lua.LGFunction {
	return func(L *lua.LState) int {
		ui.mustShow(L, "tallow.player")
		ui.player.Later(prepare(L))
		return 0
	}
}

// storyCalls tell the interface what is going on, and take the player's commands.
func (ui *Interface) storyCalls() bind.Functions {
	simply := func(act func()) lua.LGFunction {
		return ui.later(func(*lua.LState) func() error { return func() error { act(); return nil } })
	}
	return bind.Functions{
		"command": ui.later(func(L *lua.LState) func() error {
			command, confirmation := L.CheckString(1), L.OptString(2, "")
			return func() error {
				err := ui.player.Do(command, false)
				if err == nil && confirmation != "" {
					ui.player.Notify(confirmation, false)
				}
				return err
			}
		}),
		"submit": ui.later(func(L *lua.LState) func() error {
			command := host.AsCommand(L.CheckTable(1))
			return func() error { return ui.player.Story.Submit(command) }
		}),
		"choose": ui.later(func(L *lua.LState) func() error {
			i := L.CheckInt(1) - 1
			return func() error { return ui.player.Story.Choose(i) }
		}),
		"answer": ui.later(func(L *lua.LState) func() error {
			// What is typed on a screen is never a command with a slash, nor more than one line of a recording.
			answer := strings.TrimLeft(strings.NewReplacer("\n", " ", "\r", " ").Replace(L.CheckString(1)), "/ \t")
			notes := L.ToBool(2)
			return func() error { return ui.player.Do(answer, notes) }
		}),
		"finish_walk": ui.later(func(L *lua.LState) func() error {
			const longest = 3 // words; a step with more sets off something else too
			goal := L.CheckString(1)
			return func() error {
				ui.player.FinishWalk(func(a world.Action) bool { return len(a) <= longest && a[len(a)-1] == goal })
				return nil
			}
		}),
		"hurry": ui.later(func(L *lua.LState) func() error {
			ticks := L.CheckInt(1)
			return func() error {
				for s := ui.player.Story; ticks > 0 && s.Acting() && s.Prompt() == nil; ticks-- {
					s.Tick()
				}
				return nil
			}
		}),
		"dismiss": simply(func() { ui.player.Story.Dismiss() }),
		"skip":    simply(func() { ui.player.Story.Skip() }),
		"hint":    simply(func() { ui.player.Session.AskHint() }),
		"halt":    simply(func() { ui.player.Story.Halt() }),
		"pause": func(L *lua.LState) int {
			ui.player.Paused = L.ToBool(1)
			return 0
		},
		"mode": func(L *lua.LState) int { return bind.Push(L, ui.mode(), lua.LBool(ui.World.Show.Cutscenes > 0)) },
		"walking": func(L *lua.LState) int {
			return bind.Push(L, lua.LBool(ui.World.Walking()), lua.LBool(ui.World.Poised()))
		},
		"can_undo": func(L *lua.LState) int { return bind.Push(L, lua.LBool(ui.player.Story.CanUndo())) },
		"title":    func(L *lua.LState) int { return bind.Push(L, lua.LString(ui.Stage.Title)) },
		"cues":     func(L *lua.LState) int { return bind.Push(L, lua.LNumber(len(ui.World.Show.Cues))) },
		"cue":      ui.cueCall,
		"screen":   ui.screenCall,
		"description": func(L *lua.LState) int {
			if prompt := ui.player.Story.Prompt(); prompt != nil {
				return bind.Push(L, lua.LString(prompt.Text))
			}
			return bind.Push(L, lua.LString(""))
		},
		"choices": func(L *lua.LState) int {
			var texts []string
			if prompt := ui.player.Story.Prompt(); prompt != nil {
				for _, option := range prompt.Options {
					texts = append(texts, option.Text)
				}
			}
			return bind.Push(L, bind.StringList(L, texts))
		},
		"log": func(L *lua.LState) int {
			var lines []string
			for _, event := range ui.player.Story.Log() {
				lines = append(lines, event.String())
			}
			return bind.Push(L, bind.StringList(L, lines))
		},
	}
}

func (ui *Interface) mode() lua.LValue {
	s := ui.player.Story
	switch prompt := s.Prompt(); {
	case prompt != nil && prompt.Screen != "":
		return lua.LString("screen")
	case prompt != nil:
		return lua.LString("menu")
	case ui.lastBoard() != nil:
		return lua.LString("board")
	case s.Acting():
		return lua.LString("busy")
	case ui.World.Get(world.Ending) != nil:
		return lua.LString("ended")
	}
	return lua.LString("free")
}

// lastBoard returns the cue of a screen that has ended and is still showing, or nil.
func (ui *Interface) lastBoard() *world.Cue {
	for _, c := range ui.World.Show.Cues {
		if c.Kind == world.CueBoard && !c.Over() {
			return c
		}
	}
	return nil
}

// cueCall returns a cue's kind, text, whether it is ambient, and its speaker with their colour.
// One that is over and only waits for others has no kind.
func (ui *Interface) cueCall(L *lua.LState) int {
	c := ui.World.Show.Cues[L.CheckInt(1)-1]
	if c.Over() {
		return 0
	}
	count := bind.Push(L, lua.LString(c.Kind), lua.LString(c.Text), lua.LBool(c.Ambient))
	if c.Who != nil {
		count += bind.Push(L, lua.LString(c.Who.ID))
		if w := c.Who.Walker; w != nil && w.Color.A > 0 {
			count += bind.Push(L, lua.LString(fmt.Sprintf("#%02x%02x%02x", w.Color.R, w.Color.G, w.Color.B)))
		}
	}
	return count
}

// screenCall returns the open screen's id, its board and its count of moves, which is nil once it has ended.
func (ui *Interface) screenCall(L *lua.LState) int {
	id, board, moves := "", world.Value(nil), lua.LNil
	if prompt := ui.player.Story.Prompt(); prompt != nil {
		id, board, moves = prompt.Screen, prompt.Board, lua.LNumber(prompt.Moves)
	} else if c := ui.lastBoard(); c != nil {
		id, board = c.Text, c.Board
	}
	if board != ui.boardValue || ui.shownBoard == nil {
		ui.boardValue, ui.shownBoard = board, bind.ToLua(L, board, nil)
	}
	return bind.Push(L, lua.LString(id), ui.shownBoard, moves)
}
