package play

import (
	"image"
	"image/color"
	"slices"

	"tallow/core/pen"
	"tallow/core/scene"
	"tallow/core/story"
	"tallow/core/view"
	"tallow/core/world"
)

// drawing remembers what the interface was last drawn from, since running it is most of a frame's cost.
type drawing struct {
	fresh   bool
	from    moment
	cues    []*world.Cue
	figures []image.Rectangle
}

// A moment is what an interface can see of a story, apart from its cues and figures.
type moment struct {
	world               *world.World
	revision, cutscenes int
	prompt              *story.Prompt
	acting, walking     bool
	window              image.Rectangle
}

// Redraw has the interface drawn again for the next frame. Input, and any change in the story or in
// where things are on screen, do so by themselves.
func (p *Player) Redraw() { p.fresh = false }

// refresh draws the interface if what it shows may have changed.
func (p *Player) refresh() {
	w := p.Story.World()
	if !p.fresh {
		p.begin() // The screen may have changed its shape.
	}
	p.View.Update(w, p.sprites)
	now := moment{w, w.Revision(), w.Show.Cutscenes, p.Story.Prompt(), p.Story.Acting(), w.Walking(), p.View.Window()}
	figures := p.View.Figures()
	if p.fresh && now == p.from && slices.Equal(p.cues, w.Show.Cues) &&
		slices.EqualFunc(p.figures, figures, func(box image.Rectangle, f view.Figure) bool { return box == f.Box }) {
		return
	}
	p.fresh, p.from, p.cues, p.figures = true, now, append(p.cues[:0], w.Show.Cues...), p.figures[:0]
	for i := range figures {
		p.figures = append(p.figures, figures[i].Box)
	}
	p.drawInterface()
	focus := p.Pen.Focused()
	if p.Pointing {
		focus = p.Pen.AreaAt(p.PointerX, p.PointerY)
	}
	if focus != p.Pen.Focus { // What lies under a resting pointer has changed.
		p.Pen.Focus = focus
		p.drawInterface()
	}
}

func (p *Player) drawInterface() {
	p.begin()
	p.Pen.TextSize = float32(p.Session.Options().TextSize)
	p.Fail(p.game.Draw())
	p.Pen.OnFloor = false
	p.Pen.Recount()
	if err := p.game.DrawMenus(); err != nil {
		p.Fail(err)
		p.drawFault()
	}
}

// drawFault shows why the interface could not be drawn, which the interface cannot be asked to do.
func (p *Player) drawFault() {
	const margin = 4
	style := pen.Style{Size: 5.5, Color: scene.White}
	box := pen.Box{X: margin, Y: margin, W: p.Pen.Units(float32(p.Size().X)) - 2*margin}
	_, height := p.Pen.Measure(p.Fault, style, box)
	p.Pen.Fill(pen.Box{W: box.W + 2*margin, H: height + 2*margin}, color.NRGBA{R: 0x6e, G: 0x21, B: 0x40, A: 0xff})
	p.Pen.Text(p.Fault, style, box)
}

// Draw implements scene.Game.
func (p *Player) Draw(frame *scene.Frame) {
	p.refresh()
	frame.Width, frame.Height, frame.Fonts, frame.Smooth = p.Size().X, p.Size().Y, p.Pen.Fonts, p.Layout.Smooth
	p.View.Draw(frame, p.Pen.Floor)
	frame.Overlay = append(frame.Overlay, p.Pen.Overlay...)
}
