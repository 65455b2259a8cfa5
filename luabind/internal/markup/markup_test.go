package markup_test

import (
	"image/color"
	"slices"
	"testing"

	"tallow/core/scene"
	"tallow/core/world"
	"tallow/luabind/internal/markup"
)

func TestTagsBecomeSpansAndBeats(t *testing.T) {
	line, wrong := markup.Parse("é{b}a{color=#f00}{i}b{/b}{/color}{pause=0.5}{speed=2}c{/i}{/speed}", nil)
	if wrong != nil || line.Text != "éabc" {
		t.Fatalf("got %q, %v", line.Text, wrong)
	}
	red := color.NRGBA{R: 255, A: 255}
	for at, want := range map[int]scene.Span{0: {}, 2: {Bold: true}, 3: {Bold: true, Italic: true, Color: red}, 4: {Italic: true}} {
		if got := line.Spans.At(at); got != want {
			t.Errorf("byte %d is %+v, want %+v", at, got, want)
		}
	}
	if want := []world.Beat{{At: 4, Pause: 30}, {At: 4, Speed: 2}, {At: 5}}; !slices.Equal(line.Beats, want) {
		t.Errorf("got %v, want %v", line.Beats, want)
	}
}

func TestAValueIsNeverMarkup(t *testing.T) {
	values := map[string]string{"name": "{b}x{/b}{i}", "i": "7"}
	line, wrong := markup.Parse("{name} {i} {other}", func(name string) (string, bool) { return values[name], values[name] != "" })
	if wrong != nil || line.Text != "{b}x{/b}{i} 7 {other}" || line.Spans != "" {
		t.Errorf("got %+v, %v", line, wrong)
	}
}

func TestAWrongTagIsNamedAndShown(t *testing.T) {
	for text, want := range map[string]string{
		"{i}a":           "a: {i} is never closed",
		"a{/b}":          "a{/b}: {/b} closes nothing",
		"{colour=#fff}a": "{colour=#fff}a: {colour=#fff} is not markup",
		"{color=red}a":   "{color=red}a: {color=red} needs a colour",
		"{speed=0}a":     "{speed=0}a: {speed=0} needs a speed from 0.1 to 100",
		"{pause}":        "{pause}: {pause} needs a number of seconds up to 60",
		"{pause=nan}":    "{pause=nan}: {pause=nan} needs a number of seconds up to 60",
		"{b=1}a":         "{b=1}a: {b=1} takes no value",
	} {
		if line, wrong := markup.Parse(text, nil); wrong == nil || line.Text+": "+wrong.Message != want {
			t.Errorf("%s gave %q, %v", text, line.Text, wrong)
		}
	}
}
