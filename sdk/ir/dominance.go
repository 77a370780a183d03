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
func (r *Region) ReversePostorder() []*Block {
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
			stack = append(stack, frame{next, next.Successors()})
		}
	}
	slices.Reverse(order)
	return order
}

// Dominance computes the region's dominator tree, by Cooper, Harvey and Kennedy's iteration.
func (r *Region) Dominance() *Dominance {
	order := r.ReversePostorder()
	n := len(order)
	d := &Dominance{order, make(map[*Block]int, n), make([]int, n), make([]int, n), make([]int, n)}
	for i, b := range order {
		d.position[b], d.parent[i] = i, -1
	}
	for changed := n > 1; changed; {
		changed = false
		for i := 1; i < n; i++ {
			if parent := d.meetPredecessors(order[i]); parent != d.parent[i] {
				d.parent[i], changed = parent, true
			}
		}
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

func (d *Dominance) meetPredecessors(b *Block) int {
	var known []int
	for _, branch := range b.branches {
		if p, ok := d.position[branch.block]; ok && (p == 0 || d.parent[p] >= 0) {
			known = append(known, p)
		}
	}
	// From the deepest up, so that a long chain of predecessors is climbed once.
	slices.Sort(known)
	common := -1
	for _, p := range slices.Backward(known) {
		for common >= 0 && p != common {
			if p > common {
				p = d.parent[p]
			} else {
				common = d.parent[common]
			}
		}
		common = p
	}
	return common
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
