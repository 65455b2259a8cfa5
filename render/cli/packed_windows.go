package cli

import (
	"os"
	"slices"

	"golang.org/x/sys/windows"
)

const parentProcess = ^uint32(0)

// findConsole gives the standard streams that are not redirected to the console that started the
// game, or for --text to a new one. It reports whether anything printed can be seen.
func findConsole(args []string) bool {
	streams := []struct {
		file   **os.File
		device string
	}{{&os.Stdin, "CONIN$"}, {&os.Stdout, "CONOUT$"}, {&os.Stderr, "CONOUT$"}}
	open := make([]bool, len(streams))
	for i, stream := range streams {
		kind, _ := windows.GetFileType(windows.Handle((*stream.file).Fd()))
		open[i] = kind == windows.FILE_TYPE_DISK || kind == windows.FILE_TYPE_PIPE
	}
	if !slices.Contains(open, false) {
		return true
	}
	kernel := windows.NewLazySystemDLL("kernel32.dll")
	found, _, _ := kernel.NewProc("AttachConsole").Call(uintptr(parentProcess))
	if found == 0 && !open[0] && slices.Contains(args, "--text") {
		found, _, _ = kernel.NewProc("AllocConsole").Call()
	}
	for i, stream := range streams {
		if found == 0 || open[i] {
			continue
		}
		if file, err := os.OpenFile(stream.device, os.O_RDWR, 0); err == nil {
			*stream.file = file
		}
	}
	return found != 0 || open[2]
}

// alert tells a player who double-clicked the game why it does not start.
func alert(title, text string) {
	wideTitle, _ := windows.UTF16PtrFromString(title)
	wideText, _ := windows.UTF16PtrFromString(text)
	_, _ = windows.MessageBox(0, wideText, wideTitle, windows.MB_ICONERROR) // There is nobody else to tell.
}
