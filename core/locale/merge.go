package locale

import (
	"slices"
	"strings"

	"tallow/core/locale/internal/po"
)

// carryOver moves the work in old to entries, and returns what is left as obsolete entries.
func carryOver(old, entries []*po.Entry) (obsolete []*po.Entry) {
	old, byKey := withoutRepeats(old)
	var fresh []*po.Entry
	for _, e := range entries {
		if same := byKey[e.Key]; same != nil {
			inherit(e, same)
			delete(byKey, e.Key)
		} else {
			fresh = append(fresh, e)
		}
	}
	dropped := slices.DeleteFunc(old, func(e *po.Entry) bool { return byKey[e.Key] == nil })
	index := newLikeness(dropped)
	for _, e := range fresh {
		if similar := index.nearest(e.Key); similar != nil {
			inherit(e, similar)
			delete(byKey, similar.Key)
		}
	}
	for _, e := range dropped {
		if byKey[e.Key] == nil || !e.Started() && len(e.Comments) == 0 {
			continue
		}
		e.Obsolete, e.Notes, e.Places = true, nil, nil
		obsolete = append(obsolete, e)
	}
	return obsolete
}

// withoutRepeats leaves out the header, and folds each obsolete entry into any other with its key.
func withoutRepeats(old []*po.Entry) (entries []*po.Entry, byKey map[po.Key]*po.Entry) {
	byKey = map[po.Key]*po.Entry{}
	for _, e := range old {
		if !e.Obsolete || byKey[e.Key] == nil {
			byKey[e.Key] = e
		}
	}
	for _, e := range old {
		kept := byKey[e.Key]
		switch {
		case e.Key == po.Key{}:
		case e == kept:
			entries = append(entries, e)
		default:
			kept.Comments = append(kept.Comments, e.Comments...)
			if e.Started() && !slices.Equal(e.Forms, kept.Forms) {
				kept.Comments = append(kept.Comments, "Earlier translation: "+strings.Join(e.Forms, " / "))
			}
		}
	}
	return entries, byKey
}

// inherit gives e the work done on from.
func inherit(e, from *po.Entry) {
	e.Forms, e.Comments, e.Flags = from.Forms, slices.Clone(from.Comments), from.Flags
	e.Fuzzy, e.Previous = from.Fuzzy, from.Previous
	switch {
	case e.Source == from.Source || !from.Started():
	case from.Fuzzy && e.Source == from.Previous && (from.Plural == "") == (e.Plural == ""):
		e.Fuzzy = false // the change was taken back
	case !from.Fuzzy:
		e.Fuzzy, e.Previous = true, from.Source
	}
}
