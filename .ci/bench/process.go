package main

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"syscall"
	"time"

	"golang.org/x/sys/unix"
)

// longestRun ends a program that never prints what is awaited.
const longestRun = 3 * time.Minute

// A process is a program under measurement.
type process struct {
	*exec.Cmd
	input    io.WriteCloser
	lines    *bufio.Scanner
	errors   bytes.Buffer
	started  time.Time
	watchdog *time.Timer
}

func start(env []string, program string, args ...string) (*process, error) {
	p := &process{Cmd: exec.Command(program, args...)}
	p.Env, p.Stderr = env, &p.errors
	out, err := p.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if p.input, err = p.StdinPipe(); err != nil {
		return nil, err
	}
	p.lines, p.started = bufio.NewScanner(out), time.Now()
	if err := p.Start(); err != nil {
		return nil, err
	}
	p.watchdog = time.AfterFunc(longestRun, func() { _ = p.Process.Kill() })
	return p, nil
}

// await returns the rest of the next line that starts with prefix.
func (p *process) await(prefix string) (string, error) {
	for p.lines.Scan() {
		if rest, found := strings.CutPrefix(p.lines.Text(), prefix); found {
			return strings.TrimSpace(rest), nil
		}
	}
	p.stop()
	return "", fmt.Errorf("%s never printed %q\n%s", p, prefix, &p.errors)
}

// cpu returns the processor time that all its threads have used, in milliseconds.
func (p *process) cpu() (float64, error) { return cpuOf(p.Process.Pid) }

func cpuOf(pid int) (float64, error) {
	var t unix.Timespec
	err := unix.ClockGettime(int32(^pid<<3|2), &t) // what clock_getcpuclockid computes
	return float64(t.Nano()) / 1e6, err
}

// stop ends the process and returns its peak memory in megabytes.
func (p *process) stop() float64 {
	p.watchdog.Reset(5 * time.Second)
	defer p.watchdog.Stop()
	if p.ProcessState == nil {
		_ = p.Process.Signal(syscall.SIGTERM) // It may have ended already,
		_ = p.Wait()                          // and if not, its status tells only of this signal.
	}
	return float64(p.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
}

func since(t time.Time) float64 { return float64(time.Since(t)) / float64(time.Millisecond) }

func (b *bench) with(settings ...string) []string { return slices.Concat(b.env, settings) }

func startDisplay(size string) (display string, stop func(), err error) {
	server, err := start(os.Environ(), "Xvfb", "-displayfd", "1", "-screen", "0", size, "-nolisten", "tcp", "-noreset")
	if err != nil {
		return "", nil, err
	}
	number, err := server.await("")
	server.watchdog.Stop()
	return ":" + number, func() { server.stop() }, err
}
