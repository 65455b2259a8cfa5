package cli

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// startHumbly starts a program that is to have only the processor time that others leave.
func startHumbly(program *exec.Cmd) error {
	program.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.IDLE_PRIORITY_CLASS | windows.CREATE_NO_WINDOW}
	return program.Start()
}
