package numeral

import "math"

// Power returns x to the power y. For a whole y it multiplies in twice the precision, so that like
// the C library, and unlike math.Pow, it rounds only once: 10^208 is 1e208.
func Power(x, y float64) float64 {
	rough := math.Pow(x, y)
	if size := math.Abs(rough); y != math.Trunc(y) || math.Abs(y) > 4096 || !(1e-290 < size && size < 1e290) {
		return rough
	}
	result, base := wide{high: 1}, wide{high: x}
	for n := int(math.Abs(y)); n > 0; n >>= 1 {
		if n&1 == 1 {
			result = result.times(base)
		}
		base = base.times(base)
	}
	if y > 0 {
		return result.high
	}
	inverse := 1 / result.high
	residue := math.FMA(-inverse, result.low, math.FMA(-inverse, result.high, 1))
	return math.FMA(inverse, residue, inverse)
}

// A wide number is the exact sum of its parts.
type wide struct{ high, low float64 }

func (a wide) times(b wide) wide {
	product := float64(a.high * b.high)
	rest := math.FMA(a.low, b.high, math.FMA(a.high, b.low, math.FMA(a.high, b.high, -product)))
	sum := product + rest
	return wide{sum, rest - (sum - product)}
}
