package assets

import (
	"container/list"
	"slices"
	"sync"
	"time"

	"tallow/core/bundle"
)

// inUse is how long after its last use a value counts as still on screen or sounding.
const inUse = time.Second

// A cache holds what was lately made from large files, for every version of a game and up to a number
// of bytes. It goes over that number rather than drop what is in use. It is safe for concurrent use.
type cache[T any] struct {
	room int
	// make returns the value of a file and its size in bytes.
	make func(*bundle.File) (T, int, error)

	lock    sync.Mutex
	held    int
	entries map[*bundle.File]*cached[T]
	// order has the files that are made, the least lately used first.
	order list.List
	// pinned are in use however long ago they were asked for: making one may take longer than inUse.
	pinned []*bundle.File
}

type cached[T any] struct {
	once  sync.Once
	value T
	err   error

	size  int
	used  time.Time
	place *list.Element
}

// get waits if another goroutine is making the value.
func (c *cache[T]) get(file *bundle.File) (T, error) {
	c.lock.Lock()
	entry := c.entries[file]
	if entry == nil {
		if c.entries == nil {
			c.entries = map[*bundle.File]*cached[T]{}
		}
		entry = &cached[T]{}
		c.entries[file] = entry
	}
	if entry.used = time.Now(); entry.place != nil {
		c.order.MoveToBack(entry.place)
	}
	c.lock.Unlock()
	entry.once.Do(func() {
		const overhead = 1 << 10 // so that even errors are dropped in time
		entry.value, entry.size, entry.err = c.make(file)
		entry.size += overhead
		c.admit(file, entry)
	})
	return entry.value, entry.err
}

func (c *cache[T]) admit(file *bundle.File, entry *cached[T]) {
	c.lock.Lock()
	defer c.lock.Unlock()
	entry.used, entry.place = time.Now(), c.order.PushBack(file)
	c.held += entry.size
	for place := c.order.Front(); c.held > c.room; {
		oldest, next := place.Value.(*bundle.File), place.Next()
		if next == nil || time.Since(c.entries[oldest].used) < inUse {
			return
		}
		if !slices.Contains(c.pinned, oldest) {
			c.held -= c.entries[oldest].size
			c.order.Remove(place)
			delete(c.entries, oldest)
		}
		place = next
	}
}

// pin keeps the values of files, in place of those that it last kept.
func (c *cache[T]) pin(files []*bundle.File) {
	c.lock.Lock()
	defer c.lock.Unlock()
	c.pinned = files
}
