package browser_test

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"tallow/core/grid"
	"tallow/core/scene"
	"tallow/core/story"
	"tallow/core/world"
)

// obey carries out a line of a walkthrough with the mouse, and waits until the game wants another.
func (w *twin) obey(line string) {
	w.Helper()
	switch prompt := w.Story.Prompt(); {
	case prompt == nil:
		plan, err := w.Story.Rules().Plan(line)
		if err != nil || plan.Refusal != "" {
			w.Fatalf("> %s: %v %s", line, err, plan.Refusal)
		}
		w.carryOut(strings.Fields(plan.Command))
	case len(prompt.Options) > 0:
		w.choose(prompt, line)
	default:
		w.typeLine(strings.ToLower(line))
	}
	w.passUntil(w.Story.Settled)
}

func (w *twin) choose(prompt *story.Prompt, answer string) {
	w.Helper()
	plain := func(text string) string { return strings.TrimRight(story.Fold(text), ".!?… ") }
	row := 1 + slices.IndexFunc(prompt.Options, func(o story.Option) bool { return plain(o.ID) == plain(answer) || plain(o.Text) == plain(answer) })
	if n, err := strconv.Atoi(answer); err == nil {
		row = n
	}
	w.scrollTo(fmt.Sprint("row:", row), "scroll:1", "scroll:-1")
}

// scrollTo clicks an area, after as many clicks on the arrows as it takes to bring it into sight.
func (w *twin) scrollTo(area string, arrows ...string) {
	w.Helper()
	const longestList = 30
	for _, arrow := range arrows {
		for range longestList {
			if w.clickArea(area) {
				return
			} else if !w.clickArea(arrow) {
				break
			}
		}
	}
	w.Fatalf("there is no %s to click", area)
}

// carryOut takes the words of a story.Command.
func (w *twin) carryOut(words []string) {
	w.Helper()
	number := func(i int) float64 {
		n, err := strconv.ParseFloat(words[i], 64)
		check(w.tab, err)
		return n
	}
	switch {
	case len(words) == 0: // It only asks for words, as "look" does.
	case words[0] == "wait":
		w.pass(int(number(1)*scene.TicksPerSecond + 0.5))
	case words[0] == "walk" && len(words) == 3:
		w.walkTo(grid.Point{X: int(number(1)) - 1, Y: int(number(2)) - 1})
	case words[0] == "walk" && w.key(words[1]) == "":
		w.walkTo(w.Story.World().Farthest(world.Direction(words[1])))
	case len(words) == 4:
		w.approach(w.key(words[3]))
		w.clickArea("verb:use")
		w.clickObject(w.key(words[1]))
		w.clickObject(w.key(words[3]))
	default:
		target := w.key(words[1])
		w.approach(target)
		if !w.clickArea("verb:" + words[0]) {
			w.Fatalf("there is no button for %s", words[0])
		}
		w.clickObject(target)
		if words[0] == "use" && w.carried(target) && w.Story.Settled() {
			w.clickObject(target) // The first click only took it in hand.
		}
	}
}

// key returns the full id of what a command names by its shortest, or "".
func (w *twin) key(word string) string {
	now := w.Story.World()
	for _, id := range []string{now.Room().ID + "." + word, word} {
		if now.Stage.Body(id) != nil {
			return id
		}
	}
	return ""
}

func (w *twin) carried(id string) bool {
	held, err := w.Session.Holds(fmt.Sprintf("has(%q)", id))
	return held && err == nil
}

func (w *twin) onScreen(id string) bool {
	w.draw()
	usable, _ := w.View.Usable()
	return slices.ContainsFunc(usable, func(b *world.Body) bool { return b.ID == id })
}

// approach walks until an object can be pointed at.
func (w *twin) approach(id string) {
	w.Helper()
	if w.carried(id) {
		return
	}
	for tries := 0; !w.onScreen(id); tries++ {
		figure, here := w.View.FigureOf(w.Story.World().Stage.Body(id))
		if !here || tries > 20 {
			w.Fatalf("%s does not come into sight", id)
		}
		w.headFor(w.View.TileAt(figure.Box.Max.Sub(image.Pt(figure.Box.Dx()/2, 1))), world.Nearish)
		w.passUntil(func() bool { return w.Story.Settled() || w.Story.World().Poised() && w.onScreen(id) })
	}
}

func (w *twin) clickObject(id string) {
	w.Helper()
	if w.carried(id) {
		w.scrollTo("item:"+id, "earlier", "later")
		return
	}
	figure, _ := w.View.FigureOf(w.Story.World().Stage.Body(id))
	if !w.clickWhere(func(pixel image.Point, area string) bool {
		return area == "" && pixel.In(figure.Box) && w.View.At(pixel) == figure.Body
	}) {
		w.Fatalf("%s cannot be pointed at", id)
	}
}

func (w *twin) clickTile(tile grid.Point) bool {
	w.Helper()
	shown := image.Rectangle{Max: w.View.Window().Size()}
	return w.clickWhere(func(pixel image.Point, area string) bool {
		return area == "" && pixel.In(shown) && w.View.TileAt(pixel) == tile && w.View.At(pixel) == nil
	})
}

// walkTo clicks along the way to a tile that is off the screen, without letting the hero stop.
func (w *twin) walkTo(tile grid.Point) {
	w.Helper()
	for tries := 0; !w.clickTile(tile); tries++ {
		if tries > 100 {
			w.Fatalf("tile %v does not come into sight", tile)
		}
		w.headFor(tile, world.Nearish)
		from := w.Story.World().Tile()
		w.passUntil(func() bool { return w.Story.Settled() || w.Story.World().Poised() && w.Story.World().Tile() != from })
	}
}

// headFor clicks the furthest step towards a tile that can be clicked.
func (w *twin) headFor(tile grid.Point, reach world.Reach) {
	w.Helper()
	now := w.Story.World()
	steps, _ := now.Route(now.Room(), now.Tile(), tile, reach)
	for _, step := range slices.Backward(steps) {
		if w.clickTile(step) {
			return
		}
	}
	w.Fatalf("no step towards %v can be clicked", tile)
}
