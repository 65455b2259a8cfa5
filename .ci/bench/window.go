package main

import (
	"cmp"
	"fmt"
	"os/exec"
	"strconv"
	"time"
)

// A start is so short that it takes more rounds to see through the machine's noise.
const rounds, startRounds = 7, 41

// A trial is one way of running one program, and what each round of it measured.
type trial struct {
	env     []string
	command []string
	frames  int
	// settle is left uncounted after the first frame.
	settle time.Duration
	// Times are in milliseconds, memory in megabytes, and load in per cent of a core.
	first, perFrame, load, memory, presented []float64
}

func (t *trial) round() error {
	p, err := start(t.env, t.command[0], t.command[1:]...)
	if err != nil {
		return err
	}
	defer p.stop()
	if _, err := p.await("FIRST"); err != nil {
		return err
	}
	t.first = append(t.first, since(p.started))
	time.Sleep(t.settle)
	began := time.Now()
	before, beforeErr := p.cpu()
	presented, err := p.await("DONE")
	after, afterErr := p.cpu()
	if err := cmp.Or(err, beforeErr, afterErr); err != nil {
		return err
	}
	count, _ := strconv.ParseFloat(presented, 64) // LÖVE gives none.
	t.presented = append(t.presented, count)
	t.perFrame = append(t.perFrame, (after-before)/float64(t.frames))
	t.load = append(t.load, 100*(after-before)/since(began))
	t.memory = append(t.memory, p.stop())
	return nil
}

// inTurn runs the trials round after round, so that a busy spell slows all alike.
func inTurn(count int, trials []*trial) error {
	for range count {
		for _, t := range trials {
			if err := t.round(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (b *bench) tallowTrial(game string, frames int, flags ...string) *trial {
	command := append([]string{b.tallow, "run", game, "--frames", strconv.Itoa(frames)}, flags...)
	return &trial{env: b.env, command: command, frames: frames}
}

func (b *bench) window() error {
	const frames, stillSeconds = 600, 4
	small, smallErr := b.writeScene("small", 15, 10, walkers)
	large, largeErr := b.writeScene("large", 1024, 1024, walkers)
	scrolled, scrolledErr := b.writeScene("scrolled", 1024, 1024, scrolling)
	empty, emptyErr := b.writeScene("still", 15, 10, "")
	if err := cmp.Or(smallErr, largeErr, scrolledErr, emptyErr); err != nil {
		return err
	}
	picked, gl := b.tallowTrial(small, frames), b.tallowTrial(small, frames/3, "--renderer", "gpu")
	huge, scroll := b.tallowTrial(large, frames), b.tallowTrial(scrolled, frames)
	still, demo := b.tallowTrial(empty, stillSeconds*60, "--paced"), b.tallowTrial("games/castle", 1)
	demoMinute := b.tallowTrial("games/castle", 60*60)
	sceneStart := b.tallowTrial(small, 1)
	trials, starts := []*trial{picked, gl, huge, scroll, still, demoMinute}, []*trial{sceneStart, demo}
	love, loveStill, loveStart := &trial{frames: frames / 3}, &trial{frames: 1}, &trial{frames: 1}
	if scene, found := b.has("peers/love-scene"); found {
		love.command, love.env = []string{"love", scene}, b.with("HOLD=1", fmt.Sprint("N=", love.frames))
		loveStill.command, loveStill.env = love.command, b.with("HOLD=1", "IDLE=poll", fmt.Sprint("SECS=", stillSeconds))
		loveStart.command, loveStart.env = love.command, b.with("HOLD=1", "N=2")
		trials, starts = append(trials, love, loveStill), append(starts, loveStart)
	}
	still.settle, loveStill.settle = time.Second, time.Second
	// In the middle of the screen, the pointer would be over the room and make a cursor appear.
	away := exec.Command("xdotool", "mousemove", "0", "0")
	away.Env = b.env
	if err := away.Run(); err != nil {
		return fmt.Errorf("xdotool: %w", err)
	}
	if err := cmp.Or(inTurn(rounds, trials), inTurn(startRounds, starts)); err != nil {
		return err
	}
	if shown := median(picked.presented); shown < frames*0.95 {
		return fmt.Errorf("only %g of the scene's %d frames were presented, so its cost would be understated", shown, frames)
	}
	compare("Start to first frame", "ms", median(sceneStart.first), "LÖVE", median(loveStart.first), 0.6)
	compare("The same, for the demo", "ms", median(demo.first), "LÖVE", median(loveStart.first), 0.4)
	compare("Peak memory", "MB", median(picked.memory), "LÖVE", median(love.memory), 0.4)
	compare("The same, for the demo's start", "MB", median(demo.memory), "LÖVE", median(love.memory), 0.4)
	limit("The same, for a minute of the demo", "MB", median(demoMinute.memory), -1, "")
	compare("CPU per frame, OpenGL", "ms", median(gl.perFrame), "LÖVE", median(love.perFrame), 0.7)
	compare("CPU per frame, the renderer that Tallow picks", "ms", median(picked.perFrame), "LÖVE", median(love.perFrame), 0.35)
	compare("The same view of a 1024x1024 room", "ms", median(huge.perFrame), "15x10", median(picked.perFrame), 1.3)
	limit("CPU per frame, scrolling five layers of that room", "ms", median(scroll.perFrame), -1, "")
	limit("A still scene, share of a core", "%", median(still.load), 2, "LÖVE "+figure(median(loveStill.load), "%"))
	limit("A still scene, frames presented after the first", "", median(still.presented)-1, 0, "")
	return nil
}
