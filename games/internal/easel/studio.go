package main

import (
	"fmt"
	"image"
	"image/color"
	"io/fs"
	"strconv"
	"strings"
)

// A picture is the frames of one drawing, and the file that they go to, if any.
type picture struct {
	frames  []canvas
	file    string
	columns int
}

// A studio carries out descriptions.
type studio struct {
	palette  map[rune]color.NRGBA
	pictures map[string]*picture
	current  *picture
	pen      color.NRGBA
	shift    image.Point
}

// A mistake is a fault in a description. Commands panic with one, and run adds its place.
type mistake string

func complain(format string, values ...any) { panic(mistake(fmt.Sprintf(format, values...))) }

// paintAll carries out the descriptions in the order of their names, and returns each sheet by its file.
func paintAll(files fs.FS) (map[string]canvas, error) {
	s := &studio{palette: map[rune]color.NRGBA{'.': {}}, pictures: map[string]*picture{}}
	names, err := fs.Glob(files, "pictures/*.txt")
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		text, err := fs.ReadFile(files, name)
		if err != nil {
			return nil, err
		}
		if err := s.run(name, string(text)); err != nil {
			return nil, err
		}
	}
	sheets := map[string]canvas{}
	for _, p := range s.pictures {
		if p.columns == 0 {
			p.columns = len(p.frames)
		}
		if p.file != "" {
			sheets[p.file] = sheet(p.frames, p.columns)
		}
	}
	return sheets, nil
}

func (s *studio) run(name, text string) (err error) {
	lines, number := strings.Split(text, "\n"), 0
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("%s:%d: %v", name, number+1, fault)
		}
	}()
	for ; number < len(lines); number++ {
		line, _, _ := strings.Cut(lines[number], "//")
		for number+1 < len(lines) && strings.HasPrefix(lines[number+1], " ") {
			number++
			line += lines[number]
		}
		for command := range strings.SplitSeq(line, ";") {
			if all := words(strings.Fields(command)); len(all) > 0 {
				s.do(&all)
			}
		}
	}
	return nil
}

// words are what is left of a command.
type words []string

func (w *words) next() string {
	if len(*w) == 0 {
		complain("the command stops short")
	}
	first := (*w)[0]
	*w = (*w)[1:]
	return first
}

func number(word string) int {
	n, err := strconv.Atoi(word)
	if err != nil {
		complain("%q is not a number", word)
	}
	return n
}

func (w *words) number() int { return number(w.next()) }

func (w *words) point() image.Point { return image.Pt(w.number(), w.number()) }

func (s *studio) points(w *words) []image.Point {
	all := []image.Point{w.point().Add(s.shift)}
	for len(*w) > 0 {
		all = append(all, w.point().Add(s.shift))
	}
	return all
}

func (s *studio) ramp(word string) ramp {
	var r ramp
	for _, letter := range word {
		c, ok := s.palette[letter]
		if !ok {
			complain("there is no colour %q", letter)
		}
		r = append(r, c)
	}
	return r
}

func (s *studio) paint(word string) paint {
	kind, detail, found := strings.Cut(word, ":")
	switch {
	case word == "-":
		return func(spot) color.NRGBA { return color.NRGBA{} }
	case !found && len(word) == 1:
		return flat(s.ramp(word)[0])
	case lightings[kind] != nil:
		strength := float64(number(detail)) / 100
		return func(at spot) color.NRGBA { return lit(at.under, lightings[kind](at)*strength) }
	}
	style, colours := shadings[kind], s.ramp(detail)
	if style == nil {
		style = textures[kind]
	}
	if style == nil {
		complain("there is no paint %q", word)
	}
	return func(at spot) color.NRGBA { return style(colours, at) }
}

// frames returns those of the picture "name", or the one of "name:2".
func (s *studio) frames(word string) []canvas {
	name, which, one := strings.Cut(word, ":")
	p := s.pictures[name]
	if p == nil {
		complain("there is no picture %q", name)
	}
	if one {
		return p.frames[number(which)-1:][:1]
	}
	return p.frames
}

func (s *studio) begin(name, folder string, frames ...canvas) {
	if s.pictures[name] != nil {
		complain("there are two pictures called %q", name)
	}
	s.current, s.pen = &picture{frames: frames}, ink
	if folder != "" {
		s.current.file = folder + "/" + name + ".png"
	}
	s.pictures[name] = s.current
}

func (s *studio) canvas() *canvas { return &s.current.frames[len(s.current.frames)-1] }

var folders = map[string]string{"part": "", "sprite": "sprites", "art": "art"}

var stampings = map[string]func(canvas) canvas{"flip": canvas.flipped, "lay": canvas.laid}

func (s *studio) do(w *words) {
	switch command := w.next(); command {
	case "colours":
		for len(*w) > 0 {
			letter, c := []rune(w.next())[0], color.NRGBA{}
			if _, err := fmt.Sscanf(w.next()+"ff", "#%2x%2x%2x%2x", &c.R, &c.G, &c.B, &c.A); err != nil {
				complain("%c is not followed by a colour", letter)
			}
			s.palette[letter] = c
		}
	case "part", "sprite", "art":
		s.begin(w.next(), folders[command], newCanvas(w.number(), w.number()))
	case "frame":
		s.current.frames = append(s.current.frames, newCanvas(s.canvas().Rect.Dx(), s.canvas().Rect.Dy()))
	case "again":
		s.current.frames = append(s.current.frames, s.canvas().swapped(nil, nil))
	case "puppet":
		s.puppet(w)
	case "portrait":
		s.portrait(w)
	case "pen":
		s.pen = s.ramp(w.next())[0]
	case "outline":
		*s.canvas() = s.canvas().outlined(s.pen)
	case "swap":
		*s.canvas() = s.canvas().swapped(s.ramp(w.next()), s.ramp(w.next()))
	case "times":
		count, step, before := w.number(), w.point(), s.shift
		for range count {
			rest := *w
			s.do(&rest)
			s.shift = s.shift.Add(step)
		}
		s.shift = before
	case "put", "flip", "lay":
		stamp := s.frames(w.next())[0]
		if change := stampings[command]; change != nil {
			stamp = change(stamp)
		}
		for _, at := range s.points(w) {
			s.canvas().put(stamp, at.X, at.Y)
		}
	case "rows":
		at := w.point().Add(s.shift)
		for y, row := range *w {
			for x, c := range s.ramp(row) {
				s.canvas().blend(at.X+x, at.Y+y, c)
			}
		}
	case "shadow":
		at, size := w.point(), w.point()
		s.canvas().fill(oval(box(at.X, at.Y, size.X, size.Y)), func(p spot) color.NRGBA { return over(p.under, castShade) }, color.NRGBA{})
	default:
		s.draw(command, w)
	}
}

// draw paints shapes. A capital letter asks for a line round each.
func (s *studio) draw(command string, w *words) {
	kind, pen := strings.ToLower(command), s.pen
	if kind == command {
		pen = color.NRGBA{}
	}
	with := s.paint(w.next())
	fill := func(form shape) { s.canvas().fill(form, with, pen) }
	switch kind {
	case "poly":
		fill(polygon(s.points(w)))
	case "patch":
		fill(ragged(polygon(s.points(w))))
	case "line":
		fill(stroke(1, s.points(w)...))
	case "stroke":
		fill(stroke(w.number(), s.points(w)...))
	case "trail":
		fill(ragged(stroke(w.number(), s.points(w)...)))
	case "dots":
		for _, at := range s.points(w) {
			fill(stroke(1, at))
		}
	default:
		if boxed[kind] == nil {
			complain("there is no command %q", command)
		}
		for len(*w) > 0 {
			at, size := w.point().Add(s.shift), w.point()
			fill(boxed[kind](box(at.X, at.Y, size.X, size.Y)))
		}
	}
}
