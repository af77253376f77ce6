package loader

import "container/heap"

// A queueEntry holds what orders a job in a jobQueue.
type queueEntry struct {
	priority Priority
	sequence uint64
	position int // its index plus one, or zero if it is in no queue
}

func (t *queueEntry) queued() bool { return t.position > 0 }

// A jobQueue is a heap with the highest priority first, and then the oldest.
type jobQueue []*job

func (q jobQueue) first() *job { return q[0] }

func (q *jobQueue) add(j *job) { heap.Push(q, j) }

func (q *jobQueue) remove(j *job) {
	if j.queued() {
		heap.Remove(q, j.position-1)
	}
}

func (q *jobQueue) reorder(j *job, p Priority) {
	j.priority = p
	if j.queued() {
		heap.Fix(q, j.position-1)
	}
}

func (q jobQueue) Len() int { return len(q) }

func (q jobQueue) Less(a, b int) bool {
	if q[a].priority != q[b].priority {
		return q[a].priority > q[b].priority
	}
	return q[a].sequence < q[b].sequence
}

func (q jobQueue) Swap(a, b int) {
	q[a], q[b] = q[b], q[a]
	q[a].position, q[b].position = a+1, b+1
}

func (q *jobQueue) Push(x any) {
	j := x.(*job)
	*q = append(*q, j)
	j.position = len(*q)
}

func (q *jobQueue) Pop() any {
	last := len(*q) - 1
	j := (*q)[last]
	(*q)[last], *q, j.position = nil, (*q)[:last], 0
	return j
}
