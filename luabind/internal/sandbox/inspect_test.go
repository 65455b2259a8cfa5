package sandbox

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"tallow/core/solve/moves"

	lua "github.com/yuin/gopher-lua"
)

// seven is a symbol whose value is 7. It notes each question.
type seven struct{ asked []string }

const symbolOfSeven = 1 << 52

func (s *seven) note(question string, symbol float64) float64 {
	s.asked = append(s.asked, question)
	return symbol - symbolOfSeven + 7
}

func (s *seven) IsSymbol(n float64) bool       { return math.Abs(n-symbolOfSeven) < 1000 }
func (s *seven) Shifts(_, by float64) bool     { return by == math.Floor(by) }
func (s *seven) Equals(symbol, n float64) bool { return s.note("equals", symbol) == n }
func (s *seven) Settle(symbol float64) float64 { return s.note("settle", symbol) }
func (s *seven) Blank(float64) string          { return moves.AnyItems[:1] }

func (s *seven) Below(symbol, limit float64, orEqual bool) bool {
	value := s.note("below", symbol)
	return value < limit || orEqual && value == limit
}

func (s *seven) Spell(text string) {
	if strings.Contains(text, s.Blank(0)) {
		s.asked = append(s.asked, "spell")
	}
}

func TestWhatIsAskedOfASymbol(t *testing.T) {
	for body, want := range map[string]string{
		`print(n < 7, n <= 7, n > 7, n >= 7)`:                    "false\ttrue\tfalse\ttrue [below below below below]",
		`print(6 < n, 8 <= n, n + 1 == 8, n - 1 ~= 6)`:           "true\tfalse\ttrue\tfalse [below below equals equals]",
		`local t = { n } t.x = t[1] print(1 + t.x > 7)`:          "true [below]",
		`print(n == "7", type(n), n and 1)`:                      "false\tnumber\t1 []",
		`print(n * 2)`:                                           "14 [settle]",
		`print(10 - n)`:                                          "3 [settle]",
		`print(n + 0.5)`:                                         "7.5 [settle]",
		`print(n % 4)`:                                           "3 [settle]",
		`print(n < n + 1)`:                                       "true [settle settle]",
		`print(({ [7] = "a" })[n])`:                              "a [settle]",
		`print(math.max(unpack { 1, n }))`:                       "7 [settle]",
		`print(table.concat { n })`:                              "7 [settle]",
		`print((("a"):gsub("a", function() return n end)))`:      "7 [settle]",
		`local c = 0 for _ = 1, n do c = c + 1 end print(c)`:     "7 [settle]",
		`say("n is " .. n .. tostring(n) .. ("%d"):format(n))`:   " []",
		`print(#("" .. n) > 0)`:                                  "true [spell]",
		`print(("%d"):format(n) == "7" or true)`:                 "true [spell]",
		`local t = {} t["k" .. n] = 1`:                           " [spell]",
		`print(setmetatable({}, { __call = math.floor }) and 1)`: "1 []",
	} {
		g, symbols := newGame(t, handlerWith("", "local n = ... "+body)), &seven{}
		g.Shows(g.State().GetField(g.env, "speak"))
		g.Inspect(symbols)
		err := g.play(lua.LNumber(symbolOfSeven))
		if got := fmt.Sprint(strings.Join(g.printed, "|"), " ", symbols.asked); err != nil || got != want {
			t.Errorf("%s: %q, %v; want %q", body, got, err, want)
		}
	}
}
