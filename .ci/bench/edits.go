package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// An editor changes the colour of a running game's interface, and times the way from writing
// game.lua to the frame that shows it.
type editor struct {
	*process
	script   string
	original []byte
	edits    int
}

func (b *bench) newEditor(game string) (*editor, error) {
	e := &editor{script: filepath.Join(game, "game.lua")}
	var err error
	if e.original, err = os.ReadFile(e.script); err != nil {
		return nil, err
	}
	if e.process, err = start(b.env, b.tallow, "run", game, "--frames", "100000", "--paced"); err != nil {
		return nil, err
	}
	_, err = e.await("FIRST")
	return e, err
}

func (e *editor) edit() (float64, error) {
	e.edits++
	time.Sleep(time.Duration(e.edits) * time.Millisecond) // so that edits fall at every point of a tick
	began := time.Now()
	if err := os.WriteFile(e.script, fmt.Appendf(e.original, "game.theme = { trim = \"#%06x\" }\n", e.edits*999), 0o666); err != nil {
		return 0, err
	}
	_, err := e.await("RELOADED")
	return since(began), err
}

// reload returns the median of edits a second apart.
func (b *bench) reload(game string) (float64, error) {
	e, err := b.newEditor(game)
	if err != nil {
		return 0, err
	}
	defer e.stop()
	return repeat(2*rounds+1, func() (float64, error) {
		time.Sleep(time.Second)
		return e.edit()
	})
}

// editWhileSolving makes each edit only once the search that the last one started is seen to be at work.
func (b *bench) editWhileSolving() error {
	game, err := b.writeRooms(200)
	if err != nil {
		return err
	}
	e, err := b.newEditor(game)
	if err != nil {
		return err
	}
	defer e.stop()
	var took, waits []float64
	for i := range 31 {
		if i > 0 {
			began := time.Now()
			if err := e.untilBusy(); err != nil {
				return err
			}
			waits = append(waits, since(began))
			time.Sleep(time.Duration(i%10) * 30 * time.Millisecond) // so that edits meet its loading and its searching
		}
		one, err := e.edit()
		if err != nil {
			return err
		}
		took = append(took, one)
	}
	const work = "Edit to new frame, 200 rooms and 3,000 objects, while the solver searches"
	limit(work, "ms", median(took[1:]), 60, "it starts after "+figure(median(waits), "ms"))
	limit("The worst of 30", "ms", slices.Max(took[1:]), 100, "")
	return nil
}

// untilBusy waits until the process that searches has used the processor.
func (e *editor) untilBusy() error {
	const step, longest, enough = 5 * time.Millisecond, time.Minute, 20 // milliseconds
	e.watchdog.Reset(longestRun)
	time.Sleep(20 * step) // for the last one to end
	for began := time.Now(); time.Since(began) < longest; time.Sleep(step) {
		lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", e.Process.Pid)) // The pattern is sound.
		for _, list := range lists {
			children, _ := os.ReadFile(list) // Its thread may have ended.
			for child := range strings.FieldsSeq(string(children)) {
				pid, _ := strconv.Atoi(child)
				if used, err := cpuOf(pid); err == nil && used > enough {
					return nil
				}
			}
		}
	}
	return fmt.Errorf("the solver did not start within %v of an edit", longest)
}
