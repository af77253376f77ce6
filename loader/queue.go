package loader

import "container/heap"

// A ticket is a job's place in a queue.
type ticket struct {
	priority Priority
	number   uint64
	place    int // its index plus one, or zero if it is in no queue
}

func (t *ticket) queued() bool { return t.place > 0 }

// A jobQueue is a heap with the highest priority first, and then the oldest.
type jobQueue []*job

func (q jobQueue) first() *job { return q[0] }

func (q *jobQueue) add(j *job) { heap.Push(q, j) }

func (q *jobQueue) remove(j *job) {
	if j.queued() {
		heap.Remove(q, j.place-1)
	}
}

func (q *jobQueue) reorder(j *job, p Priority) {
	j.priority = p
	if j.queued() {
		heap.Fix(q, j.place-1)
	}
}

func (q jobQueue) Len() int { return len(q) }

func (q jobQueue) Less(a, b int) bool {
	if q[a].priority != q[b].priority {
		return q[a].priority > q[b].priority
	}
	return q[a].number < q[b].number
}

func (q jobQueue) Swap(a, b int) {
	q[a], q[b] = q[b], q[a]
	q[a].place, q[b].place = a+1, b+1
}

func (q *jobQueue) Push(x any) {
	j := x.(*job)
	*q = append(*q, j)
	j.place = len(*q)
}

func (q *jobQueue) Pop() any {
	last := len(*q) - 1
	j := (*q)[last]
	(*q)[last], *q, j.place = nil, (*q)[:last], 0
	return j
}
