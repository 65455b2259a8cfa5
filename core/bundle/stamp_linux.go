package bundle

import (
	"io/fs"
	"syscall"
)

// stampOf includes the change time, which tools that restore a file's time cannot set.
func stampOf(info fs.FileInfo) stamp {
	s := stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
	if system, ok := info.Sys().(*syscall.Stat_t); ok {
		s.changed, s.inode = system.Ctim.Nano(), system.Ino
	}
	return s
}
