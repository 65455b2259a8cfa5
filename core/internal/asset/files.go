package asset

import (
	"encoding/json"
	"errors"
	"io/fs"
	"path"
	"strings"

	"tallow/core/diag"
)

// UnreadableError is the error for a file that Read did not give. It unwraps to a *diag.Diagnostic.
type UnreadableError struct {
	Name  string
	Cause error
}

func (u *UnreadableError) Error() string { return u.diagnostic().Error() }

func (u *UnreadableError) Unwrap() []error { return []error{u.diagnostic(), u.Cause} }

func (u *UnreadableError) diagnostic() *diag.Diagnostic {
	if d, ok := errors.AsType[*diag.Diagnostic](u.Cause); ok {
		return diag.At(u.Name, 0, "%s", d.Message).WithHint(d.Hint)
	}
	if errors.Is(u.Cause, fs.ErrNotExist) {
		return diag.At(u.Name, 0, "there is no such file")
	}
	if failed, ok := errors.AsType[*fs.PathError](u.Cause); ok {
		return diag.At(u.Name, 0, "%v", failed.Err)
	}
	return diag.At(u.Name, 0, "%v", u.Cause)
}

// NamedAt moves an UnreadableError to the place that names the file, which is where it is mended.
// Other errors are returned as they are.
func NamedAt(file string, line int, what string, err error) error {
	if u, ok := errors.AsType[*UnreadableError](err); ok {
		d := u.diagnostic()
		return diag.At(file, line, "cannot read the %s %s: %s", what, u.Name, d.Message).WithHint(d.Hint)
	}
	return err
}

// Resolve returns the path of the file that another, from, calls ref. Whether the result may be
// read, when it is absolute or climbs out of the game, is for Read to say.
func Resolve(from, ref string) string {
	ref = strings.ReplaceAll(ref, `\`, "/")
	if path.IsAbs(ref) || len(ref) > 2 && ref[1:3] == ":/" {
		return path.Clean(ref)
	}
	return path.Join(path.Dir(from), ref)
}

// JSONError places an error of json.Unmarshal in text, the content of the named file.
func JSONError(name, text string, err error) error {
	line := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		if strings.Contains(syntax.Error(), "unexpected end") {
			return diag.At(name, line(syntax.Offset), "the file is cut short")
		}
		return diag.At(name, line(syntax.Offset), "the JSON is broken: %v", err)
	}
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return diag.At(name, 0, "%q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	return diag.At(name, 0, "the JSON does not have the expected form")
}
