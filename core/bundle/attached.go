package bundle

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"os"
	"os/exec"
	"slices"

	"tallow/core/diag"
)

const (
	maxPlayerSize = 128 << 20
	elfMagic      = "\x7fELF"
	tagSize       = 24
	// checkedWhole is the size of the largest zip whose checksum is tested at the start. In a larger
	// one that would be slow, so each file's own is tested as it is read.
	checkedWhole = 16 << 20
)

// mark is a tag followed by a placement, which Attach fills in in the player's bytes. A packed
// game therefore knows what it is even when its end is lost, and a signature may follow the zip.
var mark = [tagSize + 20]byte{
	0xf7, 't', 'a', 'l', 'l', 'o', 'w', 0x9c, 'g', 'a', 'm', 'e', 0x1d, 'm', 'a', 'r', 'k', 0xe3, 0x5a, 0x81, 0x0b, 0xc6, 0x72, 1,
}

// A placement says where in the executable the zip is. It is zero in a plain player.
type placement struct {
	offset, size int64
	checksum     uint32
}

func readPlacement(b []byte) placement {
	order := binary.LittleEndian
	return placement{int64(order.Uint64(b)), int64(order.Uint64(b[8:])), order.Uint32(b[16:])}
}

func (p placement) write(b []byte) {
	order := binary.LittleEndian
	order.PutUint64(b, uint64(p.offset))
	order.PutUint64(b[8:], uint64(p.size))
	order.PutUint32(b[16:], p.checksum)
}

func isProgram(data []byte) bool {
	return bytes.HasPrefix(data, []byte(elfMagic)) || bytes.HasPrefix(data, []byte("MZ\x90\x00"))
}

// findPlacement returns the part of program that holds its placement, or nil.
func findPlacement(program []byte) []byte {
	at := bytes.Index(program, mark[:tagSize])
	if at < 0 || at+len(mark) > len(program) {
		return nil
	}
	return program[at+tagSize : at+len(mark)]
}

// Attach returns a copy of player, an executable that imports this package, for which Attached
// returns the game in archive, a zip.
func Attach(player, archive []byte) ([]byte, error) {
	marked, err := Marked(player, int64(len(archive)), crc32.ChecksumIEEE(archive))
	if err != nil {
		return nil, err
	}
	return append(marked, archive...), nil
}

// Marked is Attach for an archive that is not in memory: it returns what goes before a zip of that
// size and CRC-32, which is as long as player.
func Marked(player []byte, size int64, checksum uint32) ([]byte, error) {
	marked := slices.Clone(player)
	slot := findPlacement(marked)
	switch {
	case slot == nil:
		return nil, errors.New("this is not a Tallow player")
	case readPlacement(slot) != placement{}:
		return nil, errors.New("this is a packed game, not a plain player")
	}
	placement{int64(len(player)), size, checksum}.write(slot)
	return marked, nil
}

// Attached returns the game packed into the running executable, or nil, nil if it is no packed
// game. A packed game that is damaged or cut short gives a *diag.Diagnostic.
func Attached() (*Files, error) {
	place := readPlacement(mark[tagSize:])
	if place == (placement{}) {
		return nil, nil //nolint:nilnil // Being a plain player is no error.
	}
	path, err := os.Executable()
	if err == nil {
		var files *Files
		if files, err = place.openFile(path); err == nil {
			return files, nil
		}
	}
	// With no /proc, or when started through the dynamic loader, the system names no file or the wrong one.
	if path, _ := exec.LookPath(os.Args[0]); path != "" {
		return place.openFile(path)
	}
	return nil, diag.From(err)[0]
}

// openFile leaves the file open for as long as the game is played.
func (p placement) openFile(path string) (*Files, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, diag.At(path, 0, "the game cannot read its own file: %v", cause(err))
	}
	files, err := p.open(path, file)
	if err != nil {
		_ = file.Close()
	}
	return files, err
}

func openPacked(label string, program io.ReaderAt) (*Files, error) {
	const step = 1 << 20
	piece := make([]byte, step+len(mark))
	for at, n := int64(0), len(piece); at < maxPlayerSize && n == len(piece); at += step {
		n, _ = program.ReadAt(piece, at) // What cannot be read has no mark.
		if slot := findPlacement(piece[:n]); slot != nil {
			if place := readPlacement(slot); place != (placement{}) {
				return place.open(label, program)
			}
			break
		}
	}
	return nil, diag.At(label, 0, "this program is not a packed game, or it is cut short")
}

func (p placement) open(label string, program io.ReaderAt) (*Files, error) {
	const hint = "download or copy it again"
	damaged := diag.At(label, 0, "the packed game is damaged").WithHint(hint)
	if p.offset < 0 || p.offset > maxPlayerSize || p.size < 0 || p.size > maxArchiveSize {
		return nil, damaged
	}
	archive, sum := io.NewSectionReader(program, p.offset, p.size), crc32.NewIEEE()
	from := int64(0)
	if p.size > checkedWhole {
		from = p.size - 1
	}
	switch n, err := io.Copy(sum, io.NewSectionReader(archive, from, p.size-from)); {
	case err != nil:
		return nil, diag.At(label, 0, "the packed game cannot be read: %v", cause(err))
	case from+n < p.size:
		return nil, diag.At(label, 0, "the packed game is damaged: it is cut short").WithHint(hint)
	case from == 0 && sum.Sum32() != p.checksum:
		return nil, damaged
	}
	return openZip(label, archive, p.size)
}
