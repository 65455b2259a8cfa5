package path

type entry struct {
	key  int64
	node int32
}

// A queue is a binary heap, least key first. container/heap would box every entry.
type queue []entry

func (q *queue) push(e entry) {
	*q = append(*q, e)
	q.raise(len(*q)-1, e)
}

// raise puts e at i, or as far above it as its key belongs.
func (q *queue) raise(i int, e entry) {
	heap := *q
	for i > 0 && heap[(i-1)/2].key > e.key {
		heap[i] = heap[(i-1)/2]
		i = (i - 1) / 2
	}
	heap[i] = e
}

func (q *queue) pop() int32 {
	heap := *q
	top, end := heap[0].node, len(heap)-1
	last, hole := heap[end], 0
	for child := 1; child < end; child = 2*hole + 1 {
		child += int(uint64(heap[child+1].key-heap[child].key) >> 63)
		heap[hole], hole = heap[child], child
	}
	q.raise(hole, last)
	*q = heap[:end]
	return top
}
