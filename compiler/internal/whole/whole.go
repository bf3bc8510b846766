// Package whole is the arithmetic by which a counter's weights are divided by their common factor.
package whole

// GCD returns the greatest common divisor, which is never negative.
func GCD(a, b int64) int64 {
	for b != 0 {
		a, b = b, a%b
	}
	return max(a, -a)
}

// DivideUp divides by a positive number, and rounds up.
func DivideUp(a, b int64) int64 {
	if a > 0 {
		a += b - 1
	}
	return a / b
}
