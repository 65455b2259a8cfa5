// Package pattern matches Lua 5.1 patterns, and reports its work so that a caller can stop it.
package pattern

import (
	"slices"
	"strings"
)

const (
	maxCaptures = 32
	maxDepth    = 5000
	reportEvery = 4096
)

// The End of a Capture that holds no text.
const (
	Position = -1 // the capture was "()"
	Open     = -2 // its bracket was never closed, which is a mistake only if it is used
)

// A Capture is the text [Start, End) of the subject, or the position Start.
type Capture struct{ Start, End int }

// A Host is told of a match's progress. Either method may panic to abandon it.
type Host interface {
	// Worked reports roughly how many characters have been examined since the last report.
	Worked(steps int)
	// Malformed reports a mistake in the pattern, and must not return.
	Malformed(message string)
}

// A Matcher matches one pattern against one subject.
type Matcher struct {
	Host             Host
	Subject, Pattern string
	// Captures are those of the last successful match.
	Captures []Capture

	depth, work int
}

// Find returns the first match that starts at or after from; if anchored, only at from.
// The pattern's own "^" must have been removed.
func (m *Matcher) Find(from int, anchored bool) (start, end int, found bool) {
	for start = from; start <= len(m.Subject); start++ {
		m.Captures = m.Captures[:0]
		if end = m.match(start, 0); end >= 0 || anchored {
			found = end >= 0
			break
		}
	}
	m.Host.Worked(m.work)
	m.work = 0
	return start, end, found
}

func (m *Matcher) spend(steps int) {
	if m.work += steps; m.work >= reportEvery {
		m.Host.Worked(m.work)
		m.work = 0
	}
}

// match returns where Pattern[p:] ends when matched at Subject[s:], or -1.
func (m *Matcher) match(s, p int) int {
	if m.depth++; m.depth > maxDepth {
		m.Host.Malformed("pattern too complex")
	}
	end := m.sequence(s, p)
	m.depth--
	return end
}

func (m *Matcher) sequence(s, p int) int {
	for s >= 0 && p < len(m.Pattern) {
		m.spend(1)
		switch rest := m.Pattern[p:]; {
		case strings.HasPrefix(rest, "()"):
			return m.openCapture(Capture{s, Position}, p+2)
		case rest[0] == '(':
			return m.openCapture(Capture{s, Open}, p+1)
		case rest[0] == ')':
			return m.closeCapture(s, p+1)
		case rest == "$":
			if s < len(m.Subject) {
				return -1
			}
			return s
		case strings.HasPrefix(rest, "%b"):
			s, p = m.balanced(s, rest[2:]), p+4
		case strings.HasPrefix(rest, "%f"):
			s, p = m.frontier(s, p+2)
		case len(rest) > 1 && rest[0] == '%' && '0' <= rest[1] && rest[1] <= '9':
			s, p = m.backReference(s, int(rest[1])-'1'), p+2
		default:
			item := m.item(p)
			p += len(item)
			if p < len(m.Pattern) && isRepeat(m.Pattern[p]) {
				return m.repeat(s, item, m.Pattern[p], p+1)
			}
			if !m.accepts(item, s) {
				return -1
			}
			s++
		}
	}
	return s
}

func isRepeat(c byte) bool { return c == '*' || c == '+' || c == '-' || c == '?' }

func (m *Matcher) repeat(s int, item string, how byte, next int) int {
	if how == '-' {
		for ; ; s++ {
			if end := m.match(s, next); end >= 0 || !m.accepts(item, s) {
				return end
			}
		}
	}
	least, most := s, s
	if how == '+' {
		least++
	}
	for (how != '?' || most == s) && m.accepts(item, most) {
		most++
	}
	for ; most >= least; most-- {
		if end := m.match(most, next); end >= 0 {
			return end
		}
	}
	return -1
}

func (m *Matcher) openCapture(c Capture, next int) int {
	if len(m.Captures) == maxCaptures {
		m.Host.Malformed("too many captures")
	}
	m.Captures = append(m.Captures, c)
	end := m.match(c.Start, next)
	if end < 0 {
		m.Captures = m.Captures[:len(m.Captures)-1]
	}
	return end
}

func (m *Matcher) closeCapture(s, next int) int {
	for i, c := range slices.Backward(m.Captures) {
		if c.End == Open {
			m.Captures[i].End = s
			end := m.match(s, next)
			if end < 0 {
				m.Captures[i].End = Open
			}
			return end
		}
	}
	m.Host.Malformed("invalid pattern capture")
	return -1
}

func (m *Matcher) backReference(s, index int) int {
	if index < 0 || index >= len(m.Captures) || m.Captures[index].End == Open {
		m.Host.Malformed("invalid capture index")
	}
	c := m.Captures[index]
	if c.End == Position {
		return -1
	}
	m.spend((c.End - c.Start) / 32)
	if !strings.HasPrefix(m.Subject[s:], m.Subject[c.Start:c.End]) {
		return -1
	}
	return s + c.End - c.Start
}

func (m *Matcher) balanced(s int, pair string) int {
	if len(pair) < 2 {
		m.Host.Malformed("unbalanced pattern")
	}
	if s >= len(m.Subject) || m.Subject[s] != pair[0] {
		return -1
	}
	for depth := 1; s+1 < len(m.Subject); {
		s++
		m.spend(1)
		switch m.Subject[s] {
		case pair[1]:
			if depth--; depth == 0 {
				return s + 1
			}
		case pair[0]:
			depth++
		}
	}
	return -1
}

func (m *Matcher) frontier(s, p int) (int, int) {
	if !strings.HasPrefix(m.Pattern[p:], "[") {
		m.Host.Malformed("missing '[' after '%f' in pattern")
	}
	set := m.item(p)
	var before, after byte
	if s > 0 {
		before = m.Subject[s-1]
	}
	if s < len(m.Subject) {
		after = m.Subject[s]
	}
	if inSet(before, set) || !inSet(after, set) {
		return -1, p
	}
	return s, p + len(set)
}

// item returns the part of the pattern at p that stands for one character.
func (m *Matcher) item(p int) string {
	rest := m.Pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.Host.Malformed("malformed pattern (ends with '%')")
		}
		return rest[:2]
	case '[':
		first := 1
		if strings.HasPrefix(rest, "[^") {
			first++
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				m.spend(i / 2)
				return rest[:i+1]
			}
		}
		m.Host.Malformed("malformed pattern (missing ']')")
	}
	return rest[:1]
}

func (m *Matcher) accepts(item string, s int) bool {
	if s >= len(m.Subject) {
		return false
	}
	m.spend(1 + len(item)/4)
	switch c := m.Subject[s]; item[0] {
	case '.':
		return true
	case '%':
		return inClass(c, item[1])
	case '[':
		return inSet(c, item)
	default:
		return c == item[0]
	}
}

func inSet(c byte, set string) bool {
	set, negated := strings.CutPrefix(set[1:len(set)-1], "^")
	for i := 0; i < len(set); i++ {
		found := c == set[i]
		if set[i] == '%' && i+1 < len(set) {
			i++
			found = inClass(c, set[i])
		} else if i+2 < len(set) && set[i+1] == '-' {
			found = set[i] <= c && c <= set[i+2]
			i += 2
		}
		if found {
			return !negated
		}
	}
	return negated
}

func inClass(c, class byte) bool {
	letter, digit := 'a' <= c|0x20 && c|0x20 <= 'z', '0' <= c && c <= '9'
	var in bool
	switch class | 0x20 {
	case 'a':
		in = letter
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = digit
	case 'l':
		in = letter && c >= 'a'
	case 'p':
		in = '!' <= c && c <= '~' && !letter && !digit
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = letter && c <= 'Z'
	case 'w':
		in = letter || digit
	case 'x':
		in = digit || letter && c|0x20 <= 'f'
	case 'z':
		in = c == 0
	default:
		return c == class
	}
	return in == (class >= 'a')
}
