//go:build unix

package cli

import (
	"os/exec"
	"syscall"
)

// startHumbly starts a program that is to have only the processor time that others leave.
func startHumbly(program *exec.Cmd) error {
	const lowest = 19
	program.SysProcAttr = &syscall.SysProcAttr{Setpgid: true} // On Linux, only a group takes in all its threads.
	err := program.Start()
	if err == nil {
		_ = syscall.Setpriority(syscall.PRIO_PGRP, program.Process.Pid, lowest) // It works without.
	}
	return err
}
