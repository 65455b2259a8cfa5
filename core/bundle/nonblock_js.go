package bundle

// A browser has no pipes.
const nonBlocking = 0
