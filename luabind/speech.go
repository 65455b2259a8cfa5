package luabind

import (
	"slices"

	lua "github.com/yuin/gopher-lua"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/world"
	"tallow/luabind/internal/bind"
	"tallow/luabind/internal/host"
	"tallow/luabind/internal/markup"
	"tallow/luabind/internal/sandbox"
)

// longestLine is the most bytes that can be said at once.
const longestLine = 10_000

// speak shows the library's tallow.Line: as speech if it has a speaker, and otherwise as a card.
func (g *binding) speak(L *lua.LState) int {
	line := host.AsRecord(L.CheckTable(1))
	c := &world.Cue{Kind: world.CueCard, Text: line.Text("text"), Ambient: line.Bool("ambient"), Delivery: deliveryOf(line)}
	if len(c.Text) > longestLine {
		bind.Fail(L, "split it over several lines", "the text is %d bytes long, and the limit is %d", len(c.Text), longestLine)
	}
	if c.Who = g.Stage.Body(line.Text("speaker")); c.Who != nil {
		c.Kind = world.CueSpeech
	}
	if c.Mood != "" && c.Who != nil && c.Who.Walker != nil {
		if wrong := g.assets.MissingMood(c.Who.Walker.Portrait.In(g.World), c.Mood); wrong != nil {
			sandbox.Raise(L, wrong)
		}
	}
	c.Ticks = c.ReadingTicks()
	g.await(L, &story.Request{Cue: c, Speaker: line.Text("name"), Ticks: world.ReadingTicks(line.Text("source"))})
	return 0
}

func deliveryOf(line host.Record) world.Delivery {
	d := world.Delivery{
		Mood:   line.Text("mood"),
		Script: world.Script{Speaker: line.Text("speaker"), Context: line.Text("context"), Words: line.Text("source")},
	}
	if styling, ok := line.RawGetString("styling").(*lua.LUserData); ok {
		styled, _ := styling.Value.(markup.Line)
		d.Spans, d.Beats = styled.Spans, styled.Beats
	}
	return d
}

func (g *binding) portraitOf(r host.Record) world.Derived[string] {
	return host.Derive(g.Host, r, "portrait", g.Setting(r, "portrait"), func(v lua.LValue) (string, *diag.Diagnostic) {
		if !lua.LVAsBool(v) || g.assets.HasSprite(v.String()) {
			return lua.LVAsString(v), nil
		}
		return "", g.assets.NoSprite(v.String()).Within("portrait")
	})
}

// playSound takes a sound's id, and perhaps its volume and whether it is to loop.
func (g *binding) playSound(L *lua.LState) int {
	id, volume, show := L.CheckString(1), float64(L.OptNumber(2, 1)), &g.World.Show
	caption := g.assets.MustHaveSound(L, "play_sound", id)
	if L.ToBool(3) {
		g.World.Set(world.Key{Space: world.SpaceLoop, Name: id}, volume)
	} else {
		if !slices.Contains(show.Sounds, id) {
			show.Sounds = append(show.Sounds, id)
		}
		if show.Volumes == nil {
			show.Volumes = map[string]float64{}
		}
		show.Volumes[id] = volume
	}
	if caption != "" {
		g.await(L, &story.Request{Cue: &world.Cue{Kind: world.CueCaption, Text: caption, Ticks: world.ReadingTicks(caption), Ambient: true}})
	}
	return 0
}

func (g *binding) stopSound(L *lua.LState) int {
	id, show := L.CheckString(1), &g.World.Show
	g.assets.MustHaveSound(L, "stop_sound", id)
	g.World.Set(world.Key{Space: world.SpaceLoop, Name: id}, nil)
	if show.Sounds = slices.DeleteFunc(show.Sounds, func(other string) bool { return other == id }); !slices.Contains(show.Hushed, id) {
		show.Hushed = append(show.Hushed, id)
	}
	return 0
}
