// Package graph holds the graph plumbing of large networks: compact adjacency lists and their cycles.
package graph

// Lists holds one list of values for each of a run of keys, in two flat arrays.
type Lists[V comparable] struct {
	starts []int32
	values []V
}

// Group builds the lists for keys 0 to keys-1. It calls each twice, which must add the same pairs both times.
// Every list keeps the order of adding.
func Group[V comparable](keys int, each func(add func(key int32, value V))) Lists[V] {
	starts := make([]int32, keys+2)
	each(func(key int32, _ V) { starts[key+2]++ })
	for i := 2; i < len(starts); i++ {
		starts[i] += starts[i-1]
	}
	values := make([]V, starts[keys+1])
	each(func(key int32, value V) {
		values[starts[key+1]] = value
		starts[key+1]++
	})
	return Lists[V]{starts[:keys+1], values}
}

// Of returns the list of a key.
func (l *Lists[V]) Of(key int32) []V { return l.values[l.starts[key]:l.starts[key+1]] }

// Len returns the number of values in all lists.
func (l *Lists[V]) Len() int { return len(l.values) }

// Keys returns the number of keys.
func (l *Lists[V]) Keys() int32 { return int32(len(l.starts) - 1) }

// Components finds the strongly connected components of the graph in which each vertex lists those that it
// depends on. A component comes after all that it depends on.
func Components(dependsOn Lists[int32]) Lists[int32] {
	// Tarjan's algorithm, with an explicit stack since chains may be millions long.
	type visit struct{ vertex, edge, number int32 }
	n := dependsOn.Keys()
	low := make([]int32, n) // 0 before the visit, above n once in a component
	components := Lists[int32]{starts: []int32{0}}
	var path []visit
	var open []int32
	enter := func(v int32) {
		open = append(open, v)
		low[v] = int32(len(open))
		path = append(path, visit{vertex: v, number: low[v]})
	}
	for root := range n {
		if low[root] == 0 {
			enter(root)
		}
		for len(path) > 0 {
			top := &path[len(path)-1]
			if edges := dependsOn.Of(top.vertex); int(top.edge) < len(edges) {
				if next := edges[top.edge]; low[next] == 0 {
					enter(next)
				} else {
					low[top.vertex] = min(low[top.vertex], low[next])
					top.edge++
				}
				continue
			}
			if low[top.vertex] == top.number {
				members := open[top.number-1:]
				for _, v := range members {
					low[v] = n + 1
				}
				components.values = append(components.values, members...)
				components.starts = append(components.starts, int32(len(components.values)))
				open = open[:top.number-1]
			}
			path = path[:len(path)-1]
		}
	}
	return components
}
