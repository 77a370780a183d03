package ir

import "slices"

// Dominance is the dominator tree of a region's blocks, as they were when it was made.
type Dominance struct {
	order    []*Block // the reachable blocks in reverse postorder
	position map[*Block]int
	parent   []int // the immediate dominator of each
	// A block's subtree is the interval [first, first+size) of a preorder of the tree.
	first, size []int
}

// ReversePostorder returns the blocks that can be reached from the entry,
// each before its successors except along back edges.
func (r *Region) ReversePostorder() []*Block { return r.search(func(_, _ *Block) {}) }

// search goes depth first, and tells enter of each block after the entry and of the one that led to it.
// It returns the reverse postorder.
func (r *Region) search(enter func(block, from *Block)) []*Block {
	if r.first == nil {
		return nil
	}
	type frame struct {
		block *Block
		left  []*Block
	}
	var order []*Block
	seen := map[*Block]bool{r.first: true}
	for stack := []frame{{r.first, r.first.Successors()}}; len(stack) > 0; {
		top := &stack[len(stack)-1]
		if len(top.left) == 0 {
			order, stack = append(order, top.block), stack[:len(stack)-1]
			continue
		}
		next := top.left[len(top.left)-1] // the last first, so that the result lists the first first
		top.left = top.left[:len(top.left)-1]
		if !seen[next] {
			seen[next] = true
			enter(next, top.block)
			stack = append(stack, frame{next, next.Successors()})
		}
	}
	slices.Reverse(order)
	return order
}

// Dominance computes the region's dominator tree.
func (r *Region) Dominance() *Dominance {
	position := map[*Block]int{r.first: 0} // in preorder at first
	tree := searchTree{{block: r.first}}
	order := r.search(func(block, from *Block) {
		position[block] = len(tree)
		tree = append(tree, searchNode{block: block, parent: position[from]})
	})
	tree.findDominators(position)
	clear(position)
	n := len(order)
	d := &Dominance{order, position, make([]int, n), make([]int, n), make([]int, n)}
	for i, b := range order {
		position[b] = i
	}
	for _, node := range tree[1:] {
		d.parent[position[node.block]] = position[tree[node.dominator].block]
	}
	for i := n - 1; i >= 0; i-- {
		if d.size[i]++; i > 0 {
			d.size[d.parent[i]] += d.size[i]
		}
	}
	taken := make([]int, n)
	for i := 1; i < n; i++ {
		parent := d.parent[i]
		d.first[i] = d.first[parent] + 1 + taken[parent]
		taken[parent] += d.size[i]
	}
	return d
}

// A searchTree has the blocks of a depth-first search in preorder. Its nodes refer to each other by index.
type searchTree []searchNode

type searchNode struct {
	block  *Block
	parent int
	// semi is the earliest node with a path to this one through later nodes only.
	semi, dominator int
	// least has the earliest semi from here up to, but without, ancestor.
	ancestor, least int
	// waiting starts the list, linked by nextWaiting, of the nodes whose semi this is.
	waiting, nextWaiting int
}

// findDominators is Lengauer and Tarjan's algorithm, with path compression.
func (t searchTree) findDominators(position map[*Block]int) {
	for i := range t {
		t[i].semi, t[i].least, t[i].ancestor = i, i, t[i].parent
	}
	var path []int
	// leastAbove follows the tree upwards from v through the nodes that come after done.
	leastAbove := func(v, done int) int {
		for u := v; t[u].ancestor > done; u = t[u].ancestor {
			path = append(path, u)
		}
		for _, u := range slices.Backward(path) {
			above := &t[t[u].ancestor]
			if t[above.least].semi < t[t[u].least].semi {
				t[u].least = above.least
			}
			t[u].ancestor = above.ancestor
		}
		path = path[:0]
		return t[v].least
	}
	for i := len(t) - 1; i > 0; i-- {
		node := &t[i]
		for _, branch := range node.block.branches {
			if p, reachable := position[branch.block]; reachable {
				node.semi = min(node.semi, t[leastAbove(p, i)].semi)
			}
		}
		node.nextWaiting, t[node.semi].waiting = t[node.semi].waiting, i
		for v := t[node.parent].waiting; v != 0; v = t[v].nextWaiting {
			if t[v].dominator = leastAbove(v, i-1); t[t[v].dominator].semi == t[v].semi {
				t[v].dominator = node.parent
			}
		}
		t[node.parent].waiting = 0
	}
	for i := 1; i < len(t); i++ {
		if t[i].dominator != t[i].semi {
			t[i].dominator = t[t[i].dominator].dominator
		}
	}
}

// Blocks returns the reachable blocks, each after those that dominate it.
func (d *Dominance) Blocks() []*Block { return d.order }

// Reachable reports whether a path leads from the entry to the block.
func (d *Dominance) Reachable(b *Block) bool {
	_, ok := d.position[b]
	return ok
}

// Parent returns a block's immediate dominator, or nil for the entry and for unreachable blocks.
func (d *Dominance) Parent(b *Block) *Block {
	if i := d.position[b]; i > 0 {
		return d.order[d.parent[i]]
	}
	return nil
}

// Dominates reports whether every path from the entry to b goes through a.
func (d *Dominance) Dominates(a, b *Block) bool {
	j, reachable := d.position[b]
	i, ok := d.position[a]
	return !reachable || ok && d.first[i] <= d.first[j] && d.first[j] < d.first[i]+d.size[i]
}
