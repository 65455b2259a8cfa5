package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

const preface = `# Lua reference

<!-- Made from scripts/definitions by "make reference". -->

Every name that a game can use, besides [Lua's own](lua.md). The examples assume a game with the
rooms hall (things gate and lever) and yard (thing well), the items lamp, oil and coin, the actor monk,
the timer fuse, the screen safe, and the state gate_open and coins.

`

// order lists the files that come first; any others follow by name.
var order = []string{"game.lua", "handlers.lua", "screens.lua", "interface.lua", "assets.lua"}

func render(definitions fs.FS) (string, error) {
	names, err := fs.Glob(definitions, "*.lua")
	if err != nil {
		return "", err
	}
	rank := func(name string) uint { return uint(slices.Index(order, name)) }
	slices.SortStableFunc(names, func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	var entries []entry
	for _, name := range names {
		text, err := fs.ReadFile(definitions, name)
		if err != nil {
			return "", err
		}
		for paragraph := range strings.SplitSeq(strings.TrimSpace(string(text)), "\n\n") {
			entries = merge(entries, parse(paragraph))
		}
	}
	var p page
	for _, e := range entries {
		p.add(e)
	}
	return preface + p.contents.String() + "- [Types](#types)\n" + p.body.String() +
		"\n## Types\n\n| Name | Is | Meaning |\n| --- | --- | --- |\n" + p.aliases.String(), nil
}

// An entry is one paragraph of a definitions file.
type entry struct {
	// prose is its plain comments, doc its doc comments, tags their annotations and code the rest.
	prose, doc, tags []string
	code             string
}

func parse(paragraph string) entry {
	var e entry
	for line := range strings.SplitSeq(paragraph, "\n") {
		if tag, ok := strings.CutPrefix(line, "---@"); ok {
			e.tags = append(e.tags, strings.Replace(tag, "(partial) ", "", 1))
		} else if doc, ok := strings.CutPrefix(line, "---"); ok {
			e.doc = append(e.doc, doc)
		} else if prose, ok := strings.CutPrefix(line, "--"); ok {
			e.prose = append(e.prose, strings.TrimPrefix(prose, " "))
		} else {
			e.code = line
		}
	}
	return e
}

// merge adds an entry to the list, or its fields to the first part of the same class.
func merge(entries []entry, e entry) []entry {
	for i := range entries {
		if class := e.class(); class != "" && class == entries[i].class() {
			entries[i].tags = append(entries[i].tags, e.tags[1:]...)
			return entries
		}
	}
	return append(entries, e)
}

// class returns the name of the class that the entry declares, or "".
func (e entry) class() string {
	classes := append(e.tagged("class"), "")
	name, _, _ := strings.Cut(classes[0], " : ")
	return name
}

func (e entry) tagged(name string) []string {
	var found []string
	for _, tag := range e.tags {
		if rest, ok := strings.CutPrefix(tag, name+" "); ok {
			found = append(found, strings.ReplaceAll(rest, "tallow.", ""))
		}
	}
	return found
}

type page struct{ contents, body, aliases strings.Builder }

var (
	function  = regexp.MustCompile(`^function (.*) end$`)
	notAnchor = regexp.MustCompile(`[^a-z0-9 -]`)
)

func (p *page) add(e entry) {
	for i, line := range e.prose {
		if title, ok := strings.CutPrefix(line, "# "); ok {
			anchor := strings.ReplaceAll(notAnchor.ReplaceAllString(strings.ToLower(title), ""), " ", "-")
			fmt.Fprintf(&p.contents, "- [%s](#%s)\n", title, anchor)
			e.prose[i] = "## " + title + "\n"
		}
	}
	p.paragraph(strings.Join(e.prose, "\n"))
	classes, aliases := e.tagged("class"), e.tagged("alias")
	switch {
	case len(aliases) > 0:
		name, kind, _ := strings.Cut(aliases[0], " ")
		fmt.Fprintf(&p.aliases, "| %s | %s | %s |\n", name, codeCell(kind), strings.Join(e.doc, " "))
	case len(classes) > 0 && len(e.tagged("field")) > 0:
		name, bases, extends := strings.Cut(classes[0], " : ")
		p.paragraph("#### " + name)
		p.paragraph(strings.Join(e.doc, "\n"))
		if extends {
			var links []string
			for base := range strings.SplitSeq(bases, ", ") {
				links = append(links, fmt.Sprintf("[%s](#%s)", base, strings.ToLower(base)))
			}
			p.paragraph("Those of " + strings.Join(links, " and ") + ", and:")
		}
		p.table("Field", e.tagged("field"))
	case len(e.doc) > 0 && e.code != "":
		name, _, _ := strings.Cut(function.ReplaceAllString(e.code, "$1"), " = ")
		p.paragraph("### `" + name + "`")
		p.paragraph(strings.Replace(strings.Join(e.doc, "\n"), "\n```\n", "\n```\n\n", 1))
		p.table("Argument", e.tagged("param"))
	}
}

func (p *page) paragraph(text string) {
	if text = strings.TrimSpace(text); text != "" {
		fmt.Fprintf(&p.body, "\n%s\n", text)
	}
}

// table lists annotations. Arguments get one only if some of them have words of their own.
func (p *page) table(heading string, annotations []string) {
	rows, worth := []string{"| " + heading + " | Type | Meaning |", "| --- | --- | --- |"}, heading == "Field"
	for _, annotation := range annotations {
		name, rest, _ := strings.Cut(annotation, " ")
		kind, meaning := splitType(rest)
		if worth = worth || meaning != ""; !strings.HasPrefix(name, "[") {
			rows = append(rows, fmt.Sprintf("| `%s` | %s | %s |", strings.TrimSuffix(name, "?"), codeCell(kind), meaning))
		}
	}
	if worth {
		p.paragraph(strings.Join(rows, "\n"))
	}
}

// splitType cuts an annotation at the first space that is outside its type.
func splitType(text string) (kind, meaning string) {
	depth := 0
	for i, c := range text {
		switch {
		case strings.ContainsRune("({<[", c):
			depth++
		case strings.ContainsRune(")}>]", c):
			depth--
		case c == ' ' && depth == 0 && text[i-1] != ':' && text[i-1] != ',':
			return text[:i], text[i+1:]
		}
	}
	return text, ""
}

func codeCell(text string) string { return "`" + strings.ReplaceAll(text, "|", `\|`) + "`" }
