package luabind

import (
	lua "github.com/yuin/gopher-lua"

	"tallow/core/wordle"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/sandbox"
)

// A speller gives the language whose rules the wordle calls follow, unless they are told another.
type speller func() string

// rulesAt reads optional rules. Anything but a table is passed over, as the count that gsub adds must be.
func (language speller) rulesAt(L *lua.LState, n int) wordle.Rules {
	var rules wordle.Rules
	if given, ok := L.Get(n).(*lua.LTable); ok {
		rules.Language = lua.LVAsString(given.RawGetString("language"))
		rules.IgnoreAccents = lua.LVAsBool(given.RawGetString("ignore_accents"))
	}
	if rules.Language == "" && language != nil {
		rules.Language = language()
	}
	return rules
}

func (language speller) calls() bind.Functions {
	return bind.Functions{
		"score": language.scorer("wordle.score", wordle.Rules.Score),
		"exact": language.scorer("wordle.exact", wordle.Rules.Exact),
		"fold": func(L *lua.LState) int {
			return bind.Push(L, lua.LString(language.rulesAt(L, 2).Fold(word(L, 1, "wordle.fold"))))
		},
		"letters": func(L *lua.LState) int {
			return bind.Push(L, bind.StringList(L, language.rulesAt(L, 2).Letters(word(L, 1, "wordle.letters"))))
		},
		"ignored": language.ignoredHint,
	}
}

// bindWordle makes the wordle calls follow the game's language, and gives the library its keyboards.
func (g *binding) bindWordle() {
	language := speller(func() string {
		if game := host.AsRecord(g.Registered("game")); game.Exists() {
			return lua.LVAsString(game.Field("language"))
		}
		return ""
	})
	language.calls().AddTo(g.VM, host.AsRecord(g.API.RawGetString("wordle")).LTable)
	bind.Functions{
		"language": func(L *lua.LState) int { return bind.Push(L, lua.LString(g.assets.LanguageCode())) },
		"first_non_string": func(L *lua.LState) int {
			sandbox.Charge(L, L.CheckTable(1).Len())
			for item := range bind.List(L.Get(1)) {
				if item.Type() != lua.LTString {
					return bind.Push(L, item)
				}
			}
			return bind.Push(L, lua.LNil)
		},
		"keyboard": func(L *lua.LState) int {
			words := bind.Strings(L.Get(2))
			sandbox.Charge(L, 5*len(words))
			return bind.Push(L, bind.StringList(L, language.rulesAt(L, 3).Keyboard(L.CheckString(1), words)))
		},
	}.AddTo(g.VM, g.Engine)
}

func word(L *lua.LState, n int, call string) string {
	text := sandbox.String(L, n, call)
	if len(text) > 64 {
		sandbox.Charge(L, 20*len(text))
	}
	return text
}

func (language speller) scorer(call string, score func(rules wordle.Rules, answer, guess string) (string, error)) lua.LGFunction {
	return func(L *lua.LState) int {
		marks, err := score(language.rulesAt(L, 3), word(L, 1, call), word(L, 2, call))
		if err != nil {
			bind.Fail(L, "", "%s: %v", call, err)
		}
		return bind.Push(L, lua.LString(marks))
	}
}

func (language speller) ignoredHint(L *lua.LState) int {
	const call = "wordle.ignored"
	answer, earlier := word(L, 1, call), bind.Strings(sandbox.Table(L, 2, call))
	sandbox.Charge(L, 20*len(answer)*len(earlier))
	hint, ignored := language.rulesAt(L, 4).HardMode(answer, earlier, word(L, 3, call))
	switch {
	case !ignored:
		return bind.Push(L, lua.LNil)
	case hint.Position == 0:
		return bind.Push(L, lua.LString(hint.Letter))
	}
	return bind.Push(L, lua.LString(hint.Letter), lua.LNumber(hint.Position))
}
