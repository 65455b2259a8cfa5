package voice

import (
	"cmp"
	"encoding/csv"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"tallow/core/world"
)

// A Line is one that can be said.
type Line struct {
	world.Script
	// Text is what is said in the language of the recording, and Place where a script has it.
	Text, Place string
}

// A Status says what is to be done about a Row.
type Status string

// The statuses. A line that has only a placeholder is missing.
const (
	Missing  Status = "missing"
	Recorded Status = "recorded"
	Stale    Status = "stale" // a recording of words that nobody says any more
)

// A Row is one of the recording script.
type Row struct {
	ID, Speaker, Text, Place string
	Status                   Status
	// File is its recording or its placeholder, if it has one.
	File string
}

var columns = []string{"id", "speaker", "text", "place", "status"}

// Rows returns a row for each line, once, and then for each recording that no line has. A stale
// row gets its words from an earlier script, which may be nil.
func Rows(lines []Line, recordings map[string]string, isPlaceholder func(file string) bool, earlier io.Reader) []Row {
	var rows []Row
	listed := map[string]bool{}
	for _, line := range lines {
		id := ID(line.Script)
		if listed[id] {
			continue
		}
		row := Row{ID: id, Speaker: Label(line.Speaker), Text: line.Text, Place: line.Place, Status: Missing, File: recordings[id]}
		if row.File != "" && !isPlaceholder(row.File) {
			row.Status = Recorded
		}
		rows, listed[id] = append(rows, row), true
	}
	before := read(earlier)
	for _, id := range slices.Sorted(maps.Keys(recordings)) {
		if !listed[id] {
			label, _, _ := strings.Cut(id, "_")
			rows = append(rows, Row{id, cmp.Or(before[id].Speaker, label), before[id].Text, recordings[id], Stale, recordings[id]})
		}
	}
	return rows
}

// read returns what can be made of a script, by id.
func read(script io.Reader) map[string]Row {
	rows := map[string]Row{}
	if script == nil {
		return rows
	}
	r := csv.NewReader(script)
	r.FieldsPerRecord, r.LazyQuotes = -1, true
	records, _ := r.ReadAll() // it only adds words to stale rows
	for _, record := range records {
		if len(record) >= 3 {
			rows[record[0]] = Row{Speaker: unguarded(record[1]), Text: unguarded(record[2])}
		}
	}
	return rows
}

// Write writes the rows as CSV. A spreadsheet takes no cell for a formula, and reads accents rightly.
func Write(out io.Writer, rows []Row) error {
	records, ascii := [][]string{columns}, true
	for _, row := range rows {
		record := []string{row.ID, row.Speaker, row.Text, row.Place, string(row.Status)}
		for i, cell := range record {
			record[i] = guarded(strings.ToValidUTF8(cell, "\ufffd"))
			ascii = ascii && utf8.RuneCountInString(record[i]) == len(record[i])
		}
		records = append(records, record)
	}
	if !ascii {
		if _, err := io.WriteString(out, "\ufeff"); err != nil {
			return err
		}
	}
	return csv.NewWriter(out).WriteAll(records)
}

func guarded(cell string) string {
	if start := strings.TrimLeftFunc(cell, unicode.IsSpace); start != "" && strings.ContainsRune("=+-@", rune(start[0])) {
		return "'" + cell
	}
	return cell
}

func unguarded(cell string) string {
	if rest, quoted := strings.CutPrefix(cell, "'"); quoted && guarded(rest) == cell {
		return rest
	}
	return cell
}
