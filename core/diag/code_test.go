package diag_test

import (
	"testing"

	"tallow/core/diag"
)

func TestPinpointMarksTheSubjectOrTheLine(t *testing.T) {
	for subject, want := range map[string][2]int{"kye": {18, 21}, "gain": {12, 16}, "ai": {3, 22}, "": {3, 22}} {
		d := diag.Diagnostic{Source: `  é_kye(); gain "kye" `, Subject: subject}
		if d.Pinpoint(); [2]int{d.Column, d.EndColumn} != want {
			t.Errorf("%q: got %d to %d, want %v", subject, d.Column, d.EndColumn, want)
		}
	}
}
