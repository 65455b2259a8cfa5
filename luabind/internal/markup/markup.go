// Package markup reads the tags in a line of speech: {i}…{/i}, {b}…{/b}, {color=#rrggbb}…{/color},
// {speed=2}…{/speed} and {pause=0.5}.
package markup

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"tallow/core/diag"
	"tallow/core/locale"
	"tallow/core/picture"
	"tallow/core/scene"
	"tallow/core/world"
)

// The limits of a tag's value.
const (
	slowest, fastest = 0.1, 100
	longestPause     = 60
)

var (
	tagPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{(/?)([A-Za-z]+)(?:(=)([^{}]*))?\}`) })
	tagNames   = []string{"i", "b", "color", "speed", "pause"}
)

// A Line is a text without its tags, and what they asked for.
type Line struct {
	Text  string
	Spans scene.Spans
	Beats []world.Beat
}

// Values finds what is to be filled in for a {name}. It may be nil.
type Values func(name string) (value string, found bool)

// A tag is one that is open, from byte start of the line.
type tag struct {
	written, name string
	span          scene.Span
	speed         float64
}

type reader struct {
	text  strings.Builder
	open  []tag
	spans []scene.Span
	beats []world.Beat
	wrong *diag.Diagnostic
}

// Parse reads a text and fills in its values, in which nothing is a tag. A value that is called i
// or b hides that tag. The Line is always usable: a tag that is wrong stays as it is written, and
// the first such is returned too, as a diagnostic with no place.
func Parse(text string, values Values) (Line, *diag.Diagnostic) {
	if values == nil {
		values = func(string) (string, bool) { return "", false }
	}
	var r reader
	done := 0
	for _, m := range tagPattern().FindAllStringSubmatchIndex(text, -1) {
		written, closing, name, valued := text[m[0]:m[1]], m[3] > m[2], text[m[4]:m[5]], m[6] >= 0
		if !closing && !valued {
			if _, filled := values(name); filled || !slices.Contains(tagNames, name) {
				continue
			}
		}
		r.text.WriteString(locale.Fill(text[done:m[0]], values))
		done = m[1]
		if wrong := r.take(written, name, closing, text[max(m[8], 0):max(m[9], 0)]); wrong != nil {
			r.text.WriteString(written)
			r.fail(written, wrong)
		}
	}
	r.text.WriteString(locale.Fill(text[done:], values))
	for len(r.open) > 0 {
		last := r.open[len(r.open)-1]
		r.fail(last.written, diag.At("", 0, "%s is never closed", last.written).WithHint("end it with {/"+last.name+"}"))
		r.close(len(r.open) - 1)
	}
	slices.SortStableFunc(r.spans, func(a, b scene.Span) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	return Line{Text: r.text.String(), Spans: scene.PackSpans(r.spans...), Beats: r.beats}, r.wrong
}

func (r *reader) fail(written string, wrong *diag.Diagnostic) {
	if r.wrong == nil {
		r.wrong, wrong.Code, wrong.Subject = wrong, diag.CodeMarkup, written
	}
}

func (r *reader) take(written, name string, closing bool, value string) *diag.Diagnostic {
	if !slices.Contains(tagNames, name) {
		return diag.At("", 0, "%s is not markup", written).
			WithHint(cmp.Or(diag.Suggest(name, tagNames), "the tags are i, b, color, speed and pause"))
	}
	if closing {
		for i, t := range slices.Backward(r.open) {
			if t.name == name && value == "" {
				r.close(i)
				return nil
			}
		}
		return diag.At("", 0, "%s closes nothing", written)
	}
	t := tag{written: written, name: name, span: scene.Span{Start: r.text.Len(), Italic: name == "i", Bold: name == "b"}}
	number, err := strconv.ParseFloat(value, 64)
	switch name {
	case "color":
		if t.span.Color, err = picture.ParseColor(value); err != nil {
			return diag.At("", 0, "%s needs a colour", written).WithHint("write {color=#ff5555}")
		}
	case "speed":
		if t.speed = number; err != nil || !(number >= slowest && number <= fastest) {
			return diag.At("", 0, "%s needs a speed from %v to %v", written, slowest, fastest).WithHint("write {speed=2}")
		}
	case "pause":
		if err != nil || !(number >= 0 && number <= longestPause) {
			return diag.At("", 0, "%s needs a number of seconds up to %v", written, longestPause).WithHint("write {pause=0.5}")
		}
		r.beat(int(math.Round(number * scene.TicksPerSecond)))
		return nil
	default:
		if strings.Contains(written, "=") {
			return diag.At("", 0, "%s takes no value", written).WithHint("write {" + name + "}")
		}
	}
	if r.open = append(r.open, t); t.speed > 0 {
		r.beat(0)
	}
	return nil
}

func (r *reader) close(i int) {
	t := r.open[i]
	r.open = slices.Delete(r.open, i, i+1)
	if t.span.End = r.text.Len(); t.speed > 0 {
		r.beat(0)
	} else if t.span.End > t.span.Start {
		r.spans = slices.Insert(r.spans, 0, t.span) // of two over the same bytes, the inner comes last
	}
}

// beat notes a pause here, and the speed from here on.
func (r *reader) beat(pause int) {
	b := world.Beat{At: r.text.Len(), Pause: pause}
	for _, t := range r.open {
		b.Speed = cmp.Or(t.speed, b.Speed)
	}
	r.beats = append(r.beats, b)
}

// Evident returns a tag of the text's that cannot be the name of a value, or "".
func Evident(text string) string {
	for _, m := range tagPattern().FindAllStringSubmatch(text, -1) {
		if m[1]+m[3] != "" && slices.Contains(tagNames, m[2]) {
			return m[0]
		}
	}
	return ""
}
