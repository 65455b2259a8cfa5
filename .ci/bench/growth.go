package main

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// growth measures reloads, and how costs rise with the size of a game.
func (b *bench) growth() error {
	demo := filepath.Join(b.dir, "games", "demo")
	if err := os.CopyFS(demo, os.DirFS("games/castle")); err != nil {
		return err
	}
	took, err := b.reload(demo)
	if err != nil {
		return err
	}
	limit("Edit to new frame, the demo", "ms", took, 30, "")

	sizes := []int{20, 200, 2000}
	works := []struct {
		name    string
		measure func(game string) (float64, error)
		times   []float64
	}{
		{name: "Load", measure: b.load}, {name: "Check", measure: b.command("check")}, {name: "Save", measure: b.save},
		{name: "Pack", measure: b.command("pack", "-o", filepath.Join(b.dir, "packed"))}, {name: "Reload", measure: b.reload},
		{name: "Translate", measure: b.command("translate", "fr")},
		{name: "Voice", measure: b.command("voice", "-o", filepath.Join(b.dir, "script.csv"))},
		{name: "Shot", measure: b.command("shot", "-o", filepath.Join(b.dir, "shot.png"))},
	}
	for _, size := range sizes {
		game, err := b.writeRooms(size)
		if err != nil {
			return err
		}
		for i := range works {
			if took, err = works[i].measure(game); err != nil {
				return err
			}
			works[i].times = append(works[i].times, took)
		}
	}
	for _, work := range works {
		// Ten times the rooms is linear at ten times the cost; the rest allows for caches and noise.
		compare(work.name+", 2,000 rooms", "ms", work.times[2], "20: "+figure(work.times[0], "ms")+"; 200:", work.times[1], 13)
	}
	return cmp.Or(b.editWhileSolving(), b.record(), b.soak(), b.solve())
}

func (b *bench) solve() error {
	results, err := benchmarks("go", "test", "-run", "^$", "-bench", "Solve(Demo|LargeGame)$", "-benchtime", "1x", "./core/solve")
	if err != nil {
		return err
	}
	limit("Proving the demo", "ms", results["SolveDemo"]["ns/op"]/1e6, 60_000, "")
	limit("Proving a game of 30 rooms with 8 puzzles open at a time", "ms", results["SolveLargeGame"]["ns/op"]/1e6, 5000, "")
	return nil
}

func repeat(times int, once func() (float64, error)) (float64, error) {
	var all []float64
	for range times {
		took, err := once()
		if err != nil {
			return 0, err
		}
		all = append(all, took)
	}
	return median(all), nil
}

func (b *bench) load(game string) (float64, error) {
	return repeat(3, func() (float64, error) {
		p, err := start(b.env, b.tallow, "run", game, "--text")
		if err != nil {
			return 0, err
		}
		defer p.stop()
		_, err = p.await("== ")
		return since(p.started), err
	})
}

// command times one that takes a game and ends by itself.
func (b *bench) command(name string, args ...string) func(game string) (float64, error) {
	return func(game string) (float64, error) {
		return repeat(3, func() (float64, error) {
			began := time.Now()
			_, err := output(b.tallow, append([]string{name, game}, args...)...)
			return since(began), err
		})
	}
}

func (b *bench) record() error {
	game, err := b.writeRooms(1)
	if err != nil {
		return err
	}
	var took []float64
	for _, commands := range []int{1000, 10_000} {
		command := exec.Command(b.tallow, "run", game, "--text", "--record", filepath.Join(b.dir, "recorded.play"))
		command.Env, command.Stdin = b.env, strings.NewReader(strings.Repeat("look thing0\n", commands))
		began := time.Now()
		if err := command.Run(); err != nil {
			return fmt.Errorf("recording: %w", err)
		}
		took = append(took, since(began))
	}
	compare("Recording 10,000 commands", "ms", took[1], "1,000:", took[0], 13)
	return nil
}

func (b *bench) save(game string) (float64, error) {
	p, err := start(b.env, b.tallow, "run", game, "--text")
	if err != nil {
		return 0, err
	}
	defer p.stop()
	if _, err := p.await("== "); err != nil {
		return 0, err
	}
	return repeat(rounds, func() (float64, error) {
		began := time.Now()
		if _, err := io.WriteString(p.input, "/save bench\n"); err != nil {
			return 0, err
		}
		_, err := p.await("Saved")
		return since(began), err
	})
}

func (b *bench) soak() error {
	results, err := benchmarks("go", "test", "-run", "^$", "-bench", "HourOfPlay", "-benchtime", "1x", "./luabind/internal/ui")
	if err != nil {
		return err
	}
	hour := results["HourOfPlay"]
	compare("Live heap after 1,000 reloads", "MB", hour["MB-after-reloads"], "before", hour["MB-before-reloads"], 1.05)
	limit("The same with an hour's play among them, last quarter", "MB", hour["MB-last-quarter"], -1, "first quarter "+figure(hour["MB-first-quarter"], "MB"))
	return nil
}
