package locale

import (
	"slices"

	"tallow/core/locale/internal/po"
)

const optionalNote = "Optional: for this speaker alone. If it is empty, the entry with no context is used."

// withSpeakers adds a message for each speaker of words that are written for different speakers,
// and for each speaker to whom a translator has given an entry.
func withSpeakers(messages []Message, existing []*po.Entry) []Message {
	first, shared, given := map[string][]string{}, map[string]bool{}, map[po.Key]bool{}
	for _, m := range messages {
		if m.Context != "" || len(m.Speakers) == 0 {
			continue
		}
		if first[m.ID] == nil {
			first[m.ID] = m.Speakers
		}
		shared[m.ID] = shared[m.ID] || !slices.Equal(first[m.ID], m.Speakers)
	}
	for _, e := range existing {
		given[e.Key] = e.Started()
	}
	var all []Message
	for _, m := range messages {
		all = append(all, m)
		for _, speaker := range m.Speakers {
			if context := speakerContext + speaker; m.Context == "" && (shared[m.ID] || given[key(context, m.ID)]) {
				all = append(all, Message{Context: context, ID: m.ID, Plural: m.Plural, Places: m.Places, Notes: []string{optionalNote}})
			}
		}
	}
	return all
}
