package save

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"
	"strings"
)

// compact takes valid JSON.
func compact(raw json.RawMessage) json.RawMessage {
	var out bytes.Buffer
	_ = json.Compact(&out, raw)
	return out.Bytes()
}

// unknownKeys ignores letter case, as encoding/json does when it fills a struct.
func unknownKeys(all map[string]json.RawMessage, known []string) map[string]json.RawMessage {
	var unknown map[string]json.RawMessage
	for key, value := range all {
		if slices.ContainsFunc(known, func(k string) bool { return strings.EqualFold(k, key) }) {
			continue
		}
		if unknown == nil {
			unknown = map[string]json.RawMessage{}
		}
		unknown[key] = compact(value)
	}
	return unknown
}

// encode writes the fields of a struct in their order and then the extra keys, indented.
func encode(fields any, extra map[string]json.RawMessage) ([]byte, error) {
	var flat, indented bytes.Buffer
	encoder := json.NewEncoder(&flat)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(fields); err != nil {
		return nil, err
	}
	flat.Truncate(flat.Len() - len("}\n"))
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		flat.WriteByte(',')
		if err := encoder.Encode(key); err != nil {
			return nil, err
		}
		flat.WriteByte(':')
		flat.Write(extra[key])
	}
	flat.WriteString("}\n")
	err := json.Indent(&indented, flat.Bytes(), "", "  ")
	return indented.Bytes(), err
}
