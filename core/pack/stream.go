package pack

import (
	"bufio"
	"hash/crc32"
	"io"
	"os"

	"tallow/core/bundle"
	"tallow/core/diag"
	"tallow/core/internal/atomicfile"
)

// largestForWindows is the size from which Windows refuses to start a program.
const largestForWindows = 4<<30 - 1

// An Order says what WriteFile is to make.
type Order struct {
	Path   string
	Target Target
	Player Player
	// Zipped asks for what Zip gives, in place of what Executable does.
	Zipped bool
	// Progress, if set, is told now and then what part of the work is done, from 0 to 1.
	Progress func(done float64)
}

// WriteFile writes the bytes that Executable or Zip would return, as Write would, and returns their
// number. It needs little memory, however large the game.
func (g Game) WriteFile(order Order) (size int64, err error) {
	program, err := g.program(order.Target, order.Player)
	if err != nil {
		return 0, err
	}
	work := &meter{total: sizeOf(g.Files), tell: order.Progress}
	if order.Zipped {
		work.total += work.total + int64(len(program))
	}
	err = g.replace(order.Path, func(file *os.File) error {
		if !order.Zipped {
			size, err = g.writeExecutable(file, order.Target, program, work)
			return err
		}
		// The start of the executable depends on its end, so it is made whole before it is zipped.
		staged, err := atomicfile.StageWith(order.Path, 0o600, func(executable *os.File) error {
			length, err := g.writeExecutable(executable, order.Target, program, work)
			if err != nil {
				return err
			}
			size, err = buffered(file, func(to io.Writer) error {
				return g.writeUpload(to, order.Target, io.TeeReader(io.NewSectionReader(executable, 0, length), work))
			})
			return err
		})
		staged.Discard()
		return err
	})
	return size, err
}

func (g Game) writeExecutable(file *os.File, target Target, program []byte, work *meter) (size int64, err error) {
	if _, err := file.Seek(int64(len(program)), io.SeekStart); err != nil {
		return 0, err
	}
	sum := crc32.NewIEEE()
	archived, err := buffered(io.MultiWriter(file, sum), func(to io.Writer) error { return writeArchive(to, work, g.Files) })
	if err != nil {
		return 0, err
	}
	if size = int64(len(program)) + archived; target == Windows && size > largestForWindows {
		return 0, diag.At("", 0, "the packed game would pass 4 GB, and Windows starts no program that large")
	}
	if program, err = bundle.Marked(program, archived, sum.Sum32()); err == nil {
		_, err = file.WriteAt(program, 0)
	}
	return size, err
}

// buffered lets write send many small pieces cheaply, and returns how many bytes it sent.
func buffered(to io.Writer, write func(io.Writer) error) (int64, error) {
	var count meter
	buffer := bufio.NewWriterSize(io.MultiWriter(to, &count), 1<<20)
	err := write(buffer)
	if err == nil {
		err = buffer.Flush()
	}
	return count.done, err
}

// A meter counts the bytes that are written to it.
type meter struct {
	done, total int64
	tell        func(done float64)
}

func (m *meter) Write(data []byte) (int, error) {
	if m.done += int64(len(data)); m.tell != nil && m.total > 0 {
		m.tell(min(float64(m.done)/float64(m.total), 1))
	}
	return len(data), nil
}
