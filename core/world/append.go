package world

import "strings"

// Append returns t with a Value or a Tree at the end of a list, without opening t up.
// The names of path must lead to a list.
func (t Table) Append(path []string, item any) Table {
	start, end := 0, len(t.text)
	for _, name := range path {
		label := string(append(appendJSON(nil, keyText(name)), ':'))
		for start++; !strings.HasPrefix(t.text[start:], label); {
			start = endOfEntry(t.text, start) + 1
		}
		start += len(label)
		end = endOfEntry(t.text, start)
	}
	comma := ","
	if end-start == len("[]") {
		comma = ""
	}
	return Table{t.text[:end-1] + comma + string(appendJSON(nil, item)) + t.text[end-1:]}
}

// endOfEntry returns where the comma or bracket is that ends the entry of a table in which i lies.
func endOfEntry(text string, i int) int {
	for depth := 0; ; i++ {
		switch text[i] {
		case '"':
			for i++; text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			if depth--; depth < 0 {
				return i
			}
		case ',':
			if depth == 0 {
				return i
			}
		}
	}
}
