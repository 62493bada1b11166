package evict

// table finds a key's node. All the queues of a policy share one, and a key
// is in at most one of them.
type table struct {
	nodes  []node
	queues []*queue
	sizes  []int  // by key, if the queues are measured in bytes
	warmth uint32 // keeps the compiler from dropping prefetch's loads
}

type node struct {
	newer, older Key
	count        uint32
	queue        uint32 // its id; 0 is none
}

// queue is a doubly linked list. Keys join at the front and leave at the back.
type queue struct {
	*table
	front, back Key
	len, bytes  int
	id          uint32
	name        string
	ghost       bool
}

func (t *table) newQueue(name string) *queue {
	q := &queue{table: t, front: None, back: None, id: uint32(len(t.queues) + 1), name: name}
	t.queues = append(t.queues, q)
	return q
}

func (t *table) newGhosts(name string) *queue {
	q := t.newQueue(name)
	q.ghost = true
	return q
}

func (t *table) at(k Key) *node { return &t.nodes[k] }

func (t *table) queueOf(k Key) *queue { return t.queues[t.nodes[k].queue-1] }

func (t *table) Knows(k Key) bool { return int(k) < len(t.nodes) && t.nodes[k].queue != 0 }

func (t *table) Remove(k Key) {
	if t.Knows(k) {
		t.queueOf(k).remove(k)
	}
}

func (q *queue) has(k Key) bool { return int(k) < len(q.nodes) && q.nodes[k].queue == q.id }

// push adds a key that is in no queue, with a count of 0.
func (q *queue) push(k Key) {
	if int(k) >= len(q.nodes) {
		q.nodes = grown(q.nodes, k)
	}
	q.nodes[k] = node{newer: None, older: q.front, queue: q.id}
	if q.front == None {
		q.back = k
	} else {
		q.nodes[q.front].newer = k
	}
	q.front = k
	q.len++
	if q.sizes != nil {
		q.bytes += q.sizes[k]
	}
}

func (q *queue) remove(k Key) {
	n := &q.nodes[k]
	if n.newer == None {
		q.front = n.older
	} else {
		q.nodes[n.newer].older = n.older
	}
	if n.older == None {
		q.back = n.newer
	} else {
		q.nodes[n.older].newer = n.newer
	}
	n.queue = 0
	q.len--
	if q.sizes != nil {
		q.bytes -= q.sizes[k]
	}
}

// load is how much of the capacity the queue takes.
func (q *queue) load() int {
	if q.sizes != nil {
		return q.bytes
	}
	return q.len
}

// pop removes the key at the back.
func (q *queue) pop() Key {
	k := q.back
	q.remove(k)
	return k
}

// toFront moves a key here from whichever queue has it, this one included.
func (q *queue) toFront(k Key) {
	if q.hasInMiddle(k) {
		q.relink(k) // the usual hit
		return
	}
	q.queueOf(k).remove(k)
	q.push(k)
}

func (q *queue) hasInMiddle(k Key) bool {
	n := &q.nodes[k]
	return n.queue == q.id && n.newer != None && n.older != None
}

// relink is remove and push for a key in the middle, where only links change.
func (q *queue) relink(k Key) {
	nodes := q.nodes
	n := &nodes[k]
	nodes[n.newer].older = n.older
	nodes[n.older].newer = n.newer
	n.newer = None
	n.older = q.front
	nodes[q.front].newer = k
	q.front = k
}

// grown has room for index k.
func grown[T any](old []T, k Key) []T {
	bigger := make([]T, max(int(k)+1, 2*len(old)))
	copy(bigger, old)
	return bigger
}
