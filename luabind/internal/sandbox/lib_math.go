package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"tallow/luabind/internal/numeral"
)

const radiansPerDegree = math.Pi / 180

var mathLibrary = []entry{
	{"abs", unary(math.Abs)}, {"acos", unary(math.Acos)}, {"asin", unary(math.Asin)}, {"atan", unary(math.Atan)},
	{"atan2", binary(math.Atan2)}, {"ceil", unary(math.Ceil)}, {"cos", unary(math.Cos)}, {"cosh", unary(math.Cosh)},
	{"deg", unary(func(x float64) float64 { return x / radiansPerDegree })},
	{"exp", unary(math.Exp)}, {"floor", unary(math.Floor)}, {"fmod", remainder}, {"frexp", splitExponent},
	{"ldexp", joinExponent}, {"log", logarithm}, {"log10", unary(log10)},
	{"max", extreme(func(a, b float64) bool { return a > b })},
	{"min", extreme(func(a, b float64) bool { return a < b })},
	{"mod", remainder}, {"modf", splitFraction}, {"pow", binary(numeral.Power)},
	{"rad", unary(func(x float64) float64 { return x * radiansPerDegree })},
	{"random", random}, {"randomseed", randomSeed}, {"sin", unary(math.Sin)}, {"sinh", unary(math.Sinh)},
	{"sqrt", unary(math.Sqrt)}, {"tan", unary(math.Tan)}, {"tanh", unary(math.Tanh)},
}

func unary(f func(float64) float64) lua.LGFunction {
	return func(L *lua.LState) int { return push(L, lua.LNumber(f(threadOf(L).number(1)))) }
}

func binary(f func(a, b float64) float64) lua.LGFunction {
	return func(L *lua.LState) int {
		t := threadOf(L)
		t.charge(powerCost)
		return push(L, lua.LNumber(f(t.number(1), t.number(2))))
	}
}

func remainder(L *lua.LState) int {
	t := threadOf(L)
	a, b := t.number(1), t.number(2)
	_, high := math.Frexp(a)
	_, low := math.Frexp(b)
	t.charge(max(high-low, 0)) // math.Mod works a bit at a time
	return push(L, lua.LNumber(math.Mod(a, b)))
}

func splitExponent(L *lua.LState) int {
	fraction, exponent := math.Frexp(threadOf(L).number(1))
	return push(L, lua.LNumber(fraction), lua.LNumber(exponent))
}

func joinExponent(L *lua.LState) int {
	t := threadOf(L)
	return push(L, lua.LNumber(math.Ldexp(t.number(1), t.int(2))))
}

func splitFraction(L *lua.LState) int {
	x := threadOf(L).number(1)
	whole, fraction := math.Modf(x)
	if math.IsInf(x, 0) {
		fraction = math.Copysign(0, x)
	}
	return push(L, lua.LNumber(whole), lua.LNumber(fraction))
}

// log10 is exact for powers of ten, as C's is, so that math.floor(math.log10(1000)) is 3.
func log10(x float64) float64 {
	result := math.Log10(x)
	if whole := math.Round(result); math.Abs(whole) < 300 && numeral.Power(10, whole) == x {
		return whole
	}
	return result
}

// logarithm takes a base, as in newer Lua.
func logarithm(L *lua.LState) int {
	t := threadOf(L)
	x := t.number(1)
	if L.Get(2) == lua.LNil {
		return push(L, lua.LNumber(math.Log(x)))
	}
	switch base := t.number(2); base {
	case 2:
		return push(L, lua.LNumber(math.Log2(x)))
	case 10:
		return push(L, lua.LNumber(log10(x)))
	default:
		return push(L, lua.LNumber(math.Log(x)/math.Log(base)))
	}
}

func extreme(beats func(a, b float64) bool) lua.LGFunction {
	return func(L *lua.LState) int {
		t := threadOf(L)
		best := t.number(1)
		for i := 2; i <= L.GetTop(); i++ {
			if n := t.number(i); beats(n, best) {
				best = n
			}
		}
		return push(L, lua.LNumber(best))
	}
}

func random(L *lua.LState) int {
	t := threadOf(L)
	low, count := 0, 0
	switch L.GetTop() {
	case 0:
	case 1:
		low, count = 1, t.int(1)
	case 2:
		low = t.int(1)
		count = t.int(2) - low + 1
	default:
		t.fail("", "wrong number of arguments")
	}
	if L.GetTop() > 0 && count < 1 {
		t.badArgument(L.GetTop(), "interval is empty")
	}
	t.charge(4)
	var roll float64
	switch {
	case t.vm.options.Random != nil:
		roll = t.vm.options.Random(L, count)
	case count == 0:
		roll = rand.New(t.vm.random).Float64()
	default:
		roll = float64(rand.New(t.vm.random).IntN(count))
	}
	return push(L, lua.LNumber(float64(low)+roll))
}

func randomSeed(L *lua.LState) int {
	t := threadOf(L)
	seed := t.number(1)
	t.vm.random.Seed(math.Float64bits(seed), 0)
	if t.vm.options.Seed != nil {
		t.vm.options.Seed(L, seed)
	}
	return 0
}
