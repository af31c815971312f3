// Package bit turns conditions into numbers. In a loop over millions of rows, arithmetic
// on those stands in for branches that the processor would often mispredict.
package bit

// Of returns 1 for true and 0 for false. It compiles to no branch.
func Of(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
