package solve

// Shredding returns options under which, if on, every handler is cut wherever it can be.
func Shredding(on bool) Options { return Options{shred: on} }
