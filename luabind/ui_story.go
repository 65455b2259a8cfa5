package luabind

import (
	"fmt"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/world"
)

// later returns a call that has the player do something once the interface's hook is over.
func (g *Game) later(prepare func(L *lua.LState) func() error) lua.LGFunction {
	return func(L *lua.LState) int {
		g.mustShow(L, "tallow.player")
		g.player.Later(prepare(L))
		return 0
	}
}

// storyCalls tell the interface what is going on, and take the player's commands.
func (g *Game) storyCalls() functions {
	simply := func(act func()) lua.LGFunction {
		return g.later(func(*lua.LState) func() error { return func() error { act(); return nil } })
	}
	return functions{
		"command": g.later(func(L *lua.LState) func() error {
			command, confirmation := L.CheckString(1), L.OptString(2, "")
			return func() error {
				err := g.player.Do(command, false)
				if err == nil && confirmation != "" {
					g.player.Notify(confirmation, false)
				}
				return err
			}
		}),
		"answer": g.later(func(L *lua.LState) func() error {
			// What is typed on a screen is never a command with a slash, nor more than one line of a recording.
			answer := strings.TrimLeft(strings.NewReplacer("\n", " ", "\r", " ").Replace(L.CheckString(1)), "/ \t")
			notes := L.ToBool(2)
			return func() error { return g.player.Do(answer, notes) }
		}),
		"dismiss": simply(func() { g.player.Story.Dismiss() }),
		"skip":    simply(func() { g.player.Story.Skip() }),
		"hint":    simply(func() { g.player.Session.AskHint() }),
		"halt":    simply(func() { g.player.Story.Halt() }),
		"pause": func(L *lua.LState) int {
			g.player.Paused = L.ToBool(1)
			return 0
		},
		"mode": func(L *lua.LState) int { return push(L, g.mode(), lua.LBool(g.world.Show.Cutscenes > 0)) },
		"walking": func(L *lua.LState) int {
			return push(L, lua.LBool(g.world.Walking()), lua.LBool(g.world.Poised()))
		},
		"can_undo": func(L *lua.LState) int { return push(L, lua.LBool(g.player.Story.CanUndo())) },
		"title":    func(L *lua.LState) int { return push(L, lua.LString(g.stage.Title)) },
		"cues":     func(L *lua.LState) int { return push(L, lua.LNumber(len(g.world.Show.Cues))) },
		"cue":      g.cueCall,
		"screen":   g.screenCall,
		"description": func(L *lua.LState) int {
			if prompt := g.player.Story.Prompt(); prompt != nil {
				return push(L, lua.LString(prompt.Text))
			}
			return push(L, lua.LString(""))
		},
		"choices": func(L *lua.LState) int {
			var texts []string
			if prompt := g.player.Story.Prompt(); prompt != nil {
				for _, option := range prompt.Options {
					texts = append(texts, option.Text)
				}
			}
			return push(L, stringList(L, texts))
		},
		"log": func(L *lua.LState) int {
			var lines []string
			for _, event := range g.player.Story.Log() {
				lines = append(lines, event.String())
			}
			return push(L, stringList(L, lines))
		},
	}
}

func (g *Game) mode() lua.LValue {
	s := g.player.Story
	switch prompt := s.Prompt(); {
	case prompt != nil && prompt.Screen != "":
		return lua.LString("screen")
	case prompt != nil:
		return lua.LString("menu")
	case g.lastBoard() != nil:
		return lua.LString("board")
	case s.Acting():
		return lua.LString("busy")
	case g.world.Get(world.Ending) != nil:
		return lua.LString("ended")
	}
	return lua.LString("free")
}

// lastBoard returns the cue of a screen that has ended and is still showing, or nil.
func (g *Game) lastBoard() *world.Cue {
	for _, c := range g.world.Show.Cues {
		if c.Kind == world.CueBoard && !c.Over() {
			return c
		}
	}
	return nil
}

// cueCall returns a cue's kind, text, whether it is ambient, and its speaker with their colour.
// One that is over and only waits for others has no kind.
func (g *Game) cueCall(L *lua.LState) int {
	c := g.world.Show.Cues[L.CheckInt(1)-1]
	if c.Over() {
		return 0
	}
	count := push(L, lua.LString(c.Kind), lua.LString(c.Text), lua.LBool(c.Ambient))
	if c.Who != nil {
		count += push(L, lua.LString(c.Who.ID))
		if w := c.Who.Walker; w != nil && w.Color.A > 0 {
			count += push(L, lua.LString(fmt.Sprintf("#%02x%02x%02x", w.Color.R, w.Color.G, w.Color.B)))
		}
	}
	return count
}

// screenCall returns the open screen's id, its board and its count of moves, which is nil once it has ended.
func (g *Game) screenCall(L *lua.LState) int {
	id, board, moves := "", world.Value(nil), lua.LNil
	if prompt := g.player.Story.Prompt(); prompt != nil {
		id, board, moves = prompt.Screen, prompt.Board, lua.LNumber(prompt.Moves)
	} else if c := g.lastBoard(); c != nil {
		id, board = c.Text, c.Board
	}
	if board != g.boardValue || g.shownBoard == nil {
		g.boardValue, g.shownBoard = board, toLua(L, board, nil)
	}
	return push(L, lua.LString(id), g.shownBoard, moves)
}
