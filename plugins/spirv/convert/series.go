package convert

import (
	"math"
	"math/big"
)

// terms returns how many terms of a series suit x's width.
func (x num) terms(single, double int) int {
	if x.width() > 32 {
		return double
	}
	return single
}

// polynomial returns the sum of coefficient(i) * x^i for i below n.
func (x num) polynomial(n int, coefficient func(i int) float64) num {
	sum := x.float(coefficient(n - 1))
	for i := n - 2; i >= 0; i-- {
		sum = sum.fma(x, x.float(coefficient(i)))
	}
	return sum
}

func factorial(n int) float64 {
	product := 1.0
	for i := 2; i <= n; i++ {
		product *= float64(i)
	}
	return product
}

// alternating returns 1 for an even i, and -1 for an odd one.
func alternating(i int) float64 { return float64(1 - 2*(i%2)) }

const (
	halfPiDigits = "1.570796326794896619231321691639751442098584699687552910487472296"
	ln2Digits    = "0.693147180559945309417232121458176568075500134360255254120680009"
)

// minusMultiple returns x - k*c for a whole k. It takes c in short pieces, whose products with k are exact.
func (x num) minusMultiple(k num, digits string, pieces int) num {
	rest, _, _ := big.ParseFloat(digits, 10, 200, big.ToNearestEven)
	for i := range pieces {
		bits := uint(x.terms(8, 24))
		if i == pieces-1 {
			bits = uint(x.terms(24, 53))
		}
		piece := new(big.Float).SetPrec(bits).Set(rest)
		rest.Sub(rest, piece)
		value, _ := piece.Float64()
		x = k.fma(x.float(-value), x)
	}
	return x
}

// interpolate returns the coefficients of the polynomial that equals f at n Chebyshev points of [-1, 1].
func interpolate(f func(float64) float64, n int) []float64 {
	coefficients := make([]float64, n)
	previous, chebyshev := make([]float64, n+1), make([]float64, n+1)
	chebyshev[0] = 1
	for degree := range n {
		weight := 0.0
		for j := range n {
			angle := math.Pi * (float64(j) + 0.5) / float64(n)
			weight += float64(f(math.Cos(angle)) * math.Cos(float64(degree)*angle))
		}
		// Both the weights and the recurrence have a factor 2 for all but the first polynomial.
		factor := float64(min(degree+1, 2))
		next := make([]float64, n+1)
		for i := range n {
			coefficients[i] += float64(weight * factor / float64(n) * chebyshev[i])
			next[i] -= previous[i]
			next[i+1] += factor * chebyshev[i]
		}
		previous, chebyshev = chebyshev, next
	}
	return coefficients
}
