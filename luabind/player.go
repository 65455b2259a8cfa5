package luabind

// This file has what a session asks of a game on the player's behalf, outside the story.

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
)

// consult calls a function of the library's interface that only reads, by its path among the hooks.
func (g *binding) consult(path []string, args ...lua.LValue) (lua.LValue, error) {
	fn := g.Hooks.RawGetString("ui")
	for _, name := range path {
		fn = host.AsRecord(fn).RawGetString(name)
		if fn == lua.LNil { // in a module that the game has replaced
			return fn, nil
		}
	}
	results, err := g.Read(host.InField(path[len(path)-1]), "", fn, args...)
	return bind.First(results), err
}

func (g *Game) honours(name string, args ...lua.LValue) string {
	words, _ := g.bound.consult([]string{"honours", name}, args...) // It runs none of the game's code.
	return lua.LVAsString(words)
}

// AchievementNews returns the words that announce an achievement.
func (g *Game) AchievementNews(id string) string { return g.honours("news", lua.LString(id)) }

// AchievementList returns a line for each of the game's achievements, given the ids of those that are won.
func (g *Game) AchievementList(won []string) string {
	return g.honours("list", bind.StringList(g.bound.VM.State(), won))
}

// Credits returns the game's credits, or "".
func (g *Game) Credits() string { return g.honours("credits") }

// WritesHints reports whether the game has a function that gives hints.
func (g *Game) WritesHints() bool {
	return host.AsRecord(g.bound.Registered("game")).Field("hints").Type() == lua.LTFunction
}

// WrittenHints returns what that function gives now, the gentlest first.
func (g *Game) WrittenHints() ([]string, error) {
	hints, err := g.bound.consult([]string{"written_hints"})
	return bind.Strings(hints), err
}

// Kept returns the names in state that carry over into a new game.
func (g *Game) Kept() []string {
	return bind.Strings(g.bound.Setting(host.AsRecord(g.bound.Registered("game")), "keep"))
}
