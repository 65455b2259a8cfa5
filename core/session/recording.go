package session

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"tallow/core/diag"
	"tallow/core/story"
	"tallow/core/walkthrough"
)

// A recording keeps a file up to date by writing only its end again.
type recording struct {
	// recorded is the story's count of inputs when the file was last written.
	recorded int
	// heading is the text before the first step, or "" if the whole file is to be written again.
	heading string
	steps   []recordedStep
}

type recordedStep struct {
	story.Step
	// end is the length of the file up to and with this step.
	end int64
}

// startRecording keeps a file that is in the way as a backup, and makes sure that a new one can be written.
func (s *Session) startRecording() error {
	name := s.config.Record
	if name == "" {
		return nil
	}
	info, err := os.Stat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = os.MkdirAll(filepath.Dir(name), 0o777)
	case err == nil && info.Mode().IsRegular() && info.Size() > 0:
		err = os.Rename(name, name+".bak")
	}
	if err == nil {
		err = os.WriteFile(name, nil, 0o666)
	}
	if err != nil {
		return diag.At(name, 0, "cannot record here: %v", errors.Unwrap(err))
	}
	return nil
}

// record brings the file up to date whenever a command has played out, so that a crash loses little.
func (s *Session) record(last bool) {
	if s.config.Record == "" || !last && (s.recorded == s.Story.Inputs() || !s.Story.Settled()) {
		return
	}
	if s.recorded = s.Story.Inputs(); last {
		s.heading = ""
	}
	if err := s.writeRecording(); err != nil {
		s.heading = ""
		s.notify("cannot record: " + err.Error())
	}
}

func (s *Session) writeRecording() error {
	journal := s.Story.Journal()
	steps := journal.Steps
	journal.Steps = nil
	heading, err := s.walkthrough("Recorded from play.", journal)
	if err != nil {
		return err
	}
	var text []byte
	var from int64
	if s.steps = s.steps[:s.unchanged(steps)]; heading == s.heading && len(s.steps) > 0 {
		from = s.steps[len(s.steps)-1].end
	} else {
		s.heading, s.steps, text = heading, nil, []byte(heading)
	}
	for _, step := range steps[len(s.steps):] {
		lines, _ := walkthrough.Format("", story.Journal{Steps: []story.Step{step}}, "", false) // Only a heading can fail.
		text, step.Output = append(text, lines...), slices.Clone(step.Output)
		s.steps = append(s.steps, recordedStep{step, from + int64(len(text))})
	}
	return s.replaceEnd(from, text)
}

// unchanged returns how many of the steps the file has already. Play changes a journal only at its end.
func (r *recording) unchanged(steps []story.Step) int {
	const sure = 16 // equal steps in a row
	same := min(len(r.steps), len(steps))
	for i := same - 1; i >= max(same-sure, 0); i-- {
		if r.steps[i].Command != steps[i].Command || !slices.Equal(r.steps[i].Output, steps[i].Output) {
			same = i
		}
	}
	return same
}

// replaceEnd puts text in place of all that the file has from an offset on.
func (s *Session) replaceEnd(from int64, text []byte) error {
	if from == 0 {
		return os.WriteFile(s.config.Record, text, 0o666)
	}
	if info, err := os.Stat(s.config.Record); err != nil || !info.Mode().IsRegular() || info.Size() < from {
		s.heading = "" // Someone has removed or emptied it.
		return s.writeRecording()
	}
	file, err := os.OpenFile(s.config.Record, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	_, err = file.WriteAt(text, from)
	return errors.Join(err, file.Truncate(from+int64(len(text))), file.Close())
}
